"""Puts back what a run changes in the interpreter."""

import _thread
import builtins
import gc
import sys
import warnings
from os import urandom

from tsjudge_guard import RELOADED_MODULES
from tsjudge_recursion import RecursionLimit

STREAMS = {"stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"}
# The judge's own module that calls a function. It lies among the program's, but is kept as a library is.
CALLER = "__caller__"
SYS, BUILTINS, MODULES = vars(sys), vars(builtins), sys.modules


def put_back(names, usual, others=frozenset()):
    names.update(usual)
    if len(names) != len(usual) + len(others):
        for name in names.keys() - usual.keys() - others:
            del names[name]


class State:
    def __init__(self, guard, main_folder):
        self.guard = guard
        self.recursion = RecursionLimit()
        self.has_new_libraries = False
        self.libraries = set(MODULES) - {"__main__"}
        # The host's own module must outlive its entry in sys.modules.
        self.host = MODULES["__main__"]
        self.path = [main_folder, *sys.path[1:]]
        self.filters = warnings.filters[:]
        self.threshold = gc.get_threshold()
        self.digits = sys.get_int_max_str_digits() if hasattr(sys, "get_int_max_str_digits") else None
        self.sys = {name: value for name, value in SYS.items() if name not in STREAMS}
        self.builtins = dict(BUILTINS)
        self.freeze_libraries()

    def begin(self, main, argv):
        MODULES["__main__"] = main
        sys.argv = argv
        sys.path = self.path[:]
        self.recursion.reset()
        self.guard.is_running = True

    def freeze_libraries(self):
        """What is frozen is never looked at again, which makes the collections after each run cheap."""
        self.has_new_libraries = False
        gc.freeze()

    def join_threads(self):
        threading = MODULES.get("threading")
        while threading and (others := [thread for thread in threading.enumerate()[1:] if not thread.daemon]):
            others[0].join()
        if _thread._count():
            self.guard.give_up("it leaves a thread running")

    def drop_modules(self):
        """Lets go of the program's own modules, and of whatever it has left in sys and builtins."""
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        put_back(BUILTINS, self.builtins)
        put_back(SYS, self.sys, STREAMS)
        del MODULES["__main__"]
        if len(MODULES) == len(self.libraries):
            return
        for name in set(MODULES) - self.libraries:
            if name in RELOADED_MODULES or (name != CALLER and self.guard.is_own(MODULES[name])):
                del MODULES[name]
            else:
                self.libraries.add(name)
                self.has_new_libraries = True

    def clear_caches(self):
        """typing remembers the likes of Optional[Node], and through that class all of the run's globals."""
        for clear in getattr(MODULES.get("typing"), "_cleanups", ()):
            clear()

    def restore(self):
        self.guard.is_running = False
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
        if "random" in self.guard.names:
            for name in "random", "numpy.random":
                if name in MODULES:
                    MODULES[name].seed(int.from_bytes(urandom(4 if "." in name else 8), "little"))
        if self.has_new_libraries:
            self.freeze_libraries()
