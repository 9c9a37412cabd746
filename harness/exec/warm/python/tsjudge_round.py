"""One run of the program, from the interpreter's start to its end."""

import builtins
import os
import sys
from _thread import _count as count_threads
from atexit import _run_exitfuncs as run_exit_functions
from gc import collect, isenabled
from importlib.machinery import SourceFileLoader
from types import FunctionType, ModuleType
from weakref import ref

from tsjudge_guard import Guard
from tsjudge_source import needs_files
from tsjudge_state import State
from tsjudge_streams import FileStreams, MemoryStreams


def status_of(code):
    return 0 if code is None else code & 255 if isinstance(code, int) else 1


def flush(stream):
    """Whether that went well."""
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    except Exception:
        return False
    return True


def called_code(main):
    """That of the solution, where the main program only calls its function."""
    file = os.path.join(os.path.dirname(main), "__solution__.py")
    return SourceFileLoader("__solution__", file).get_code("__solution__")


class Program:
    def __init__(self, path, input_file, output_bytes, folder):
        self.path = path
        self.output_bytes = output_bytes
        self.code = SourceFileLoader("__main__", path).get_code("__main__")
        # __annotations__ is there from the start in some versions.
        self.names = {"__annotations__"} & vars(sys.modules["__main__"]).keys()
        uses_files = needs_files(self.code) or ("__caller__" in self.code.co_names and needs_files(called_code(path)))
        self.streams = FileStreams(output_bytes, input_file) if uses_files else MemoryStreams(output_bytes)
        # The status and the length of the output, once the program has called os._exit.
        self.cut = None
        os._exit = self.exit_at_once
        self.guard = Guard(folder, path, self.code)
        self.state = State(self.guard, os.path.dirname(path))

    def run(self, given, arguments):
        """Gives the exit status, the output (None if there is too much), its writes and an uncaught error's name."""
        streams = self.streams
        self.cut = None
        stdout = streams.open(given)
        status, error, loader = self.execute(arguments)
        is_flushed = self.shut_down(stdout, loader)
        streams.check_stderr()
        status, length = self.cut or (status, streams.count_written())
        if length > self.output_bytes:
            return status, None, 0, error
        if not is_flushed and not self.cut:
            self.guard.give_up("its output cannot be flushed at its end")
        return (status, *streams.take_output(length), b"" if self.cut else error)

    def execute(self, arguments):
        """Also gives a weak reference to the run's __loader__, which lives for as long as its globals do."""
        main = ModuleType("__main__")
        main.__loader__ = SourceFileLoader("__main__", self.path)
        if self.names:
            main.__annotations__ = {}
        main.__builtins__ = builtins
        main.__file__ = self.path
        main.__cached__ = None
        loader = ref(main.__loader__)
        # Unlike exec, a call adds the same to the depth of recursion every time.
        start = FunctionType(self.code, vars(main))
        self.state.begin(main, [self.path, *arguments])
        try:
            start()
        except SystemExit as ending:
            return status_of(ending.code), b"", loader
        except BaseException as failure:
            if sys.excepthook is not sys.__excepthook__:
                self.guard.give_up("it has its own hook for uncaught errors")
            return 1, f"{type(failure).__name__[:200]}:".encode(), loader
        return 0, b"", loader

    def shut_down(self, stdout, loader):
        """Goes in Python's own order, as any of these steps can still write. Gives whether all was flushed."""
        state = self.state
        flush(sys.stdout)
        if count_threads():
            state.join_threads()
        run_exit_functions()
        is_flushed = flush(sys.stdout)
        # This finds little, but it orders the objects, so that a file that is left open is flushed before it is closed.
        if isenabled():
            collect()
        state.drop_modules()
        collect()
        if loader():
            state.clear_caches()
            collect()
        if loader():
            self.guard.give_up("a library keeps its objects after it ends")
        # This fails if the program has detached it, and then there is nothing to flush.
        flush(stdout)
        state.restore()
        return is_flushed

    def exit_at_once(self, status):
        self.cut = self.cut or (status & 255, self.streams.count_written())
        raise SystemExit
