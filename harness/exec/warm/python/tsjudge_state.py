"""Puts back what a run changes in the interpreter, and notices what cannot be put back."""

import _thread
import builtins
import gc
import os
import sys
import warnings
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from resource import RLIMIT_STACK
from types import ModuleType

# Libraries that keep the program's state, or run it elsewhere.
UNCOVERED_MODULES = set(
    """asyncio concurrent ctypes doctest logging multiprocessing pdb select signal socket subprocess tempfile
    tracemalloc unittest""".split()
)
# Quick to load, and it remembers how far it has read.
RELOADED_MODULES = ["fileinput"]
# Audit events, by the part before the dot, of changes that would outlast the run.
UNCOVERED_EVENTS = {"os", "subprocess", "socket", "ctypes", "shutil", "signal", "fcntl"}
TRACING_EVENTS = {"sys.settrace", "sys.setprofile", "sys.addaudithook"}
# It grows, so that the commonest events cost only this look-up.
HARMLESS_EVENTS = {"os.listdir", "os.scandir", "os.walk"}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
STREAMS = ["stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"]
# The calls that lie beneath the program's own, and count towards its recursion limit.
HOST_DEPTH = 6
USUAL_RECURSION_LIMIT = sys.getrecursionlimit()

SYS, BUILTINS, MODULES = vars(sys), vars(builtins), sys.modules
real_import, get_recursion_limit, set_recursion_limit = builtins.__import__, sys.getrecursionlimit, sys.setrecursionlimit


def has_changed(names, before):
    """Libraries fill in private names and submodules as they go, so those do not count."""
    missing = object()
    return any(
        names.get(name, missing) is not before.get(name, missing)
        and (name[0] != "_" or name.endswith("__") and callable(names.get(name)))
        and not isinstance(names.get(name), ModuleType)
        for name in {*names, *before}
    )


class State:
    def __init__(self, folder, main_folder):
        self.folder = folder
        # Why only a real process will do.
        self.uncovered = None
        self.is_running = False
        self.watched = {}
        self.imported = set()
        self.has_new_libraries = True
        self.path = [main_folder, *sys.path[1:]]
        self.filters = warnings.filters[:]
        self.threshold = gc.get_threshold()
        self.digits = getattr(sys, "get_int_max_str_digits", lambda: None)()
        self.libraries = set(MODULES) - {"__main__"}
        # The host's own module must outlive its entry in sys.modules.
        self.host = MODULES["__main__"]
        builtins.__import__ = self.import_module
        sys.getrecursionlimit = lambda: get_recursion_limit() - HOST_DEPTH
        sys.setrecursionlimit = lambda limit: set_recursion_limit(
            limit + HOST_DEPTH if 0 < limit < 2**31 - HOST_DEPTH else limit
        )
        # The program's own modules are loaded anew in each run, but compiled only once.
        SourceFileLoader.get_code = self.keeping_own_code(SourceFileLoader.get_code)
        self.sys = {name: value for name, value in SYS.items() if name not in STREAMS}
        self.builtins = dict(BUILTINS)
        sys.addaudithook(self.audit)

    def give_up(self, reason):
        self.uncovered = self.uncovered or reason

    def begin(self, main, argv):
        if self.has_new_libraries:
            # What is frozen is never looked at again, which makes a collection after each run cheap.
            self.has_new_libraries = False
            gc.freeze()
        MODULES["__main__"] = main
        main.__builtins__ = builtins
        sys.argv = argv
        sys.path = self.path[:]
        set_recursion_limit(USUAL_RECURSION_LIMIT + HOST_DEPTH)
        self.is_running = True

    def join_threads(self):
        threading = MODULES.get("threading")
        while threading and (others := [t for t in threading.enumerate()[1:] if not t.daemon]):
            others[0].join()
        if _thread._count():
            self.give_up("it leaves a thread running")

    def drop_modules(self):
        sys.stdout = sys.__stdout__
        del MODULES["__main__"]
        if len(MODULES) == len(self.libraries):
            return
        for name in set(MODULES) - self.libraries:
            if name in RELOADED_MODULES or self.is_own(MODULES[name]):
                del MODULES[name]
            else:
                self.libraries.add(name)
                self.has_new_libraries = True

    def restore(self):
        self.is_running = False
        BUILTINS.update(self.builtins)
        SYS.update(self.sys)
        for names, usual, more in (BUILTINS, self.builtins, ()), (SYS, self.sys, STREAMS):
            if len(names) != len(usual) + len(more):
                for name in names.keys() - usual.keys() - {*more}:
                    del names[name]
                # What was kept there may be the last hold on the run's objects.
                gc.collect()
        gc.enable()
        gc.set_threshold(*self.threshold)
        _thread.stack_size(0)
        if self.digits is not None:
            sys.set_int_max_str_digits(self.digits)
        if warnings.filters != self.filters:
            warnings.resetwarnings()
            warnings.filters[:] = self.filters
        if "decimal" in MODULES:
            MODULES["decimal"].setcontext(MODULES["decimal"].DefaultContext)
        if "random" in MODULES:
            MODULES["random"].seed(int.from_bytes(os.urandom(8), "little"))

    def find_obstacle(self):
        for name, thing, before in self.watched.values():
            if has_changed(vars(thing), before):
                self.give_up(f"it changes {name}")
        return self.uncovered

    def is_own(self, module):
        """A folder of modules need not have a file."""
        spec = getattr(module, "__spec__", None)
        places = spec and (spec.submodule_search_locations or [spec.origin or ""])
        return bool(places) and all(self.holds(place) for place in places)

    def holds(self, path):
        return os.path.normpath(path).startswith(self.folder + os.sep)

    def keeping_own_code(self, get_code):
        kept = lru_cache(None)(get_code)
        return lambda loader, name: (kept if self.holds(loader.path) else get_code)(loader, name)

    def import_module(self, name, globals=None, locals=None, fromlist=(), level=0):
        if name in self.imported or not self.is_running or level or not self.holds((globals or {}).get("__file__") or ""):
            return real_import(name, globals, locals, fromlist, level)
        module = real_import(name, globals, locals, fromlist, level)
        library = MODULES.get(name)
        if library and not self.is_own(library):
            if name.partition(".")[0] in UNCOVERED_MODULES:
                self.give_up(f"it uses {name}")
            self.watch(name, library)
        self.imported.add(name)
        return module

    def watch(self, name, library):
        if name in ("sys", "builtins", "__main__", *RELOADED_MODULES):
            return
        classes = [(f"{name}.{key}", value) for key, value in vars(library).items() if isinstance(value, type)]
        for label, thing in (name, library), *classes:
            self.watched.setdefault(id(thing), (label, thing, dict(vars(thing))))

    def audit(self, event, arguments):
        if event in HARMLESS_EVENTS or not self.is_running:
            return
        if event == "open":
            if not isinstance(arguments[0], int) and arguments[2] & WRITING and arguments[0] != os.devnull:
                self.give_up("it opens a file to write to")
        elif event == "resource.setrlimit":
            if arguments[0] != RLIMIT_STACK:
                self.give_up("it changes its limits")
        elif event not in TRACING_EVENTS and event.partition(".")[0] not in UNCOVERED_EVENTS:
            HARMLESS_EVENTS.add(event)
        elif not self.is_loading_library():
            self.give_up(f"it uses {event}")

    def is_loading_library(self):
        """What a library does as it loads is the same in every run."""
        frame = sys._getframe()
        while frame.f_code.co_name != "<module>" and frame.f_back:
            frame = frame.f_back
        return frame.f_code.co_name == "<module>" and not self.holds(frame.f_code.co_filename)
