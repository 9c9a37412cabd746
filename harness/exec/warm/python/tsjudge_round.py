"""One run of the program, from the interpreter's start to its end. Its streams are real files, as when it is judged."""

import gc
import os
import sys
from _thread import _count as count_threads
from atexit import _run_exitfuncs as run_exit_functions
from importlib.machinery import SourceFileLoader
from io import BufferedReader, BufferedWriter, FileIO, TextIOWrapper
from os import SEEK_CUR, SEEK_SET, dup2, ftruncate, lseek, pread, pwrite
from types import ModuleType

from tsjudge_state import State

BUFFER_BYTES = 4096
KEPT_ERROR_BYTES = 512


def scratch_file(name, is_visible=False):
    descriptor = os.open(name, os.O_RDWR | os.O_CREAT)
    if not is_visible:
        os.unlink(name)
    return descriptor


def text_stream(name, buffered, file):
    stream = TextIOWrapper(buffered(file, BUFFER_BYTES), "utf-8", "surrogateescape", "\n")
    file.name = name
    return stream


def status_of(code):
    return 0 if code is None else code & 255 if isinstance(code, int) else 1


def flush(stream):
    if stream is not None and not getattr(stream, "closed", False):
        stream.flush()


class Program:
    def __init__(self, path, input_file, output_bytes, folder):
        self.path = path
        self.output_bytes = output_bytes
        self.runs = 0
        self.loader = SourceFileLoader("__main__", path)
        self.code = self.loader.get_code("__main__")
        self.input = scratch_file(input_file or "input", is_visible=bool(input_file))
        self.output = scratch_file("output")
        self.nowhere = os.open(os.devnull, os.O_WRONLY)
        self.stderr = None
        # The status and the length of the output, once the program has called os._exit.
        self.cut = None
        os._exit = self.exit_at_once
        self.state = State(folder, os.path.dirname(path))

    def run(self, given, arguments):
        """Gives the exit status, the output (None if there is too much) and the name of an uncaught error."""
        self.runs += 1
        self.cut = None
        stdout = self.open_streams(given)
        status, error = self.execute(arguments)
        self.shut_down(stdout)
        status, length = self.cut or (status, lseek(self.output, 0, SEEK_CUR))
        if length > self.output_bytes:
            return status, None, error
        return status, pread(self.output, length, 0), b"" if self.cut else error

    def open_streams(self, given):
        ftruncate(self.input, pwrite(self.input, given, 0))
        lseek(self.input, 0, SEEK_SET)
        lseek(self.output, 0, SEEK_SET)
        # The last run may have closed them.
        dup2(self.input, 0)
        dup2(self.output, 1)
        dup2(self.nowhere, 2)
        if not self.stderr or self.stderr.closed:
            self.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
        sys.stderr = sys.__stderr__ = self.stderr
        sys.stdin = sys.__stdin__ = text_stream("<stdin>", BufferedReader, FileIO(0, "r", False))
        sys.stdout = sys.__stdout__ = text_stream("<stdout>", BufferedWriter, FileIO(1, "w", False))
        return sys.stdout

    def execute(self, arguments):
        main = ModuleType("__main__")
        names = main.__dict__
        names.update(__file__=self.path, __loader__=self.loader, __cached__=None, __annotations__={})
        self.state.begin(main, [self.path, *arguments])
        try:
            exec(self.code, names)
        except SystemExit as ending:
            return status_of(ending.code), b""
        except BaseException as failure:
            return 1, type(failure).__name__.encode()[:KEPT_ERROR_BYTES]
        return 0, b""

    def shut_down(self, stdout):
        """In the order in which Python does it, as any of these steps can still write."""
        state = self.state
        if count_threads():
            state.join_threads()
        run_exit_functions()
        try:
            flush(sys.stdout)
            state.drop_modules()
            # Closes the files that the program left open, and calls its finalizers.
            gc.collect()
            flush(stdout)
        except Exception:
            state.give_up("its output cannot be flushed at its end")
        state.restore()

    def exit_at_once(self, status):
        self.cut = self.cut or (status & 255, lseek(self.output, 0, SEEK_CUR))
        raise SystemExit
