"""Notices what a run does that cannot be put back. The program then has to run in real processes."""

import builtins
import os
import sys
from builtins import __import__ as real_import
from functools import lru_cache
from importlib.machinery import SourceFileLoader
from resource import RLIMIT_STACK
from types import ModuleType

from tsjudge_source import names_in

# Libraries that keep the program's state, or run it elsewhere.
UNCOVERED_MODULES = set(
    """asyncio concurrent contextvars copyreg ctypes doctest locale logging multiprocessing pdb select signal socket
    subprocess tempfile tracemalloc unittest""".split()
)
# Functions that tell the age of the process, or change it for good without an audit event.
UNCOVERED_NAMES = set(
    """process_time process_time_ns thread_time thread_time_ns getrusage start_new_thread freeze seterr
    set_printoptions""".split()
)
# Quick to load, and it remembers how far it has read.
RELOADED_MODULES = {"fileinput"}
# Audit events, by the part before the dot, of changes that would outlast the run.
UNCOVERED_EVENTS = {"os", "subprocess", "socket", "ctypes", "shutil", "signal", "fcntl"}
TRACING_EVENTS = {"sys.settrace", "sys.setprofile", "sys.addaudithook"}
# It grows, so that the commonest events cost only this look-up.
HARMLESS_EVENTS = {"os.listdir", "os.scandir", "os.walk"}
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT
MISSING = object()


def contents_of(value):
    """Enough to tell later whether a library's table or settings were changed in place."""
    if type(value) in (list, dict, set):
        return value.copy()
    return repr(value) if type(value).__name__ == "Context" else None


class Watched:
    """A library, or a class of one, as it was when the program first imported it."""

    def __init__(self, label, thing):
        self.label = label
        self.thing = thing
        self.before = dict(vars(thing))
        self.contents = {name: contents_of(value) for name, value in self.before.items() if name[0] != "_"}

    def has_changed(self, names):
        """Only the `names` that the program uses count, as libraries fill in caches and submodules as they go."""
        now = vars(self.thing)
        for name in names & (now.keys() | self.before.keys()):
            value = now.get(name, MISSING)
            if value is not self.before.get(name, MISSING) and not isinstance(value, ModuleType):
                return True
            if name in self.contents and self.contents[name] != contents_of(value):
                return True
        return False


class Guard:
    def __init__(self, folder, path, code):
        self.folder = folder
        # Why only a real process will do.
        self.reason = None
        self.is_running = False
        # All that the program's own code names.
        self.names = set()
        self.imported = set()
        self.watched = {}
        self.learn_names(code)
        self.check_shadowing(os.path.dirname(path))
        builtins.__import__ = self.import_module
        SourceFileLoader.get_code = self.keeping_own_code(SourceFileLoader.get_code)
        sys.addaudithook(self.audit)

    def give_up(self, reason):
        self.reason = self.reason or reason

    def learn_names(self, code):
        self.names |= names_in(code)
        for name in sorted(self.names & UNCOVERED_NAMES):
            self.give_up(f"it uses {name}")
        return code

    def check_shadowing(self, main_folder):
        """The program would get the library that the host has loaded, rather than its own module of that name."""
        for name in os.listdir(main_folder):
            if name != "__main__.py" and os.path.splitext(name)[0] in sys.modules:
                self.give_up(f"its {name} has the name of a library")

    def holds(self, path):
        return os.path.normpath(path).startswith(self.folder + os.sep)

    def is_own(self, module):
        """A folder of modules need not have a file."""
        spec = getattr(module, "__spec__", None)
        places = spec and (spec.submodule_search_locations or [spec.origin or ""])
        return bool(places) and all(self.holds(place) for place in places)

    def keeping_own_code(self, get_code):
        """The program's own modules are loaded anew in each run, but compiled only once."""
        kept = lru_cache(None)(lambda name, path: self.learn_names(get_code(SourceFileLoader(name, path), name)))
        return lambda loader, name: kept(name, loader.path) if self.holds(loader.path) else get_code(loader, name)

    def import_module(self, name, globals=None, locals=None, fromlist=(), level=0):
        module = real_import(name, globals, locals, fromlist, level)
        if name in self.imported or not self.is_running or level:
            return module
        if self.holds(sys._getframe(1).f_code.co_filename):
            self.imported.add(name)
            package = name.partition(".")[0]
            for part in {name, package}:
                library = sys.modules.get(part)
                if library and not self.is_own(library):
                    if package in UNCOVERED_MODULES:
                        self.give_up(f"it uses {package}")
                    self.watch(part, library)
        return module

    def watch(self, name, library):
        """Watches its classes too, and those of its modules that the program names."""
        if id(library) in self.watched or library.__name__ in {"sys", "builtins", "__main__", *RELOADED_MODULES}:
            return
        self.watched[id(library)] = Watched(name, library)
        for key, value in list(vars(library).items()):
            if isinstance(value, type) and id(value) not in self.watched:
                self.watched[id(value)] = Watched(f"{name}.{key}", value)
            elif isinstance(value, ModuleType) and key in self.names:
                self.watch(f"{name}.{key}", value)

    def check_libraries(self):
        for watched in self.watched.values():
            if watched.has_changed(self.names):
                self.give_up(f"it changes {watched.label}")

    def audit(self, event, arguments):
        if event in HARMLESS_EVENTS or not self.is_running:
            return
        if event == "open":
            file, _, flags = arguments
            if not isinstance(file, int) and flags & WRITING and file != os.devnull:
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
