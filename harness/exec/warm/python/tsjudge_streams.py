"""The standard streams of a run. They are Python's own classes, over real files or, where that will do, over memory."""

import os
import sys
from errno import EFBIG
from io import BufferedReader, BufferedWriter, BytesIO, FileIO, TextIOWrapper
from os import SEEK_CUR, SEEK_SET, dup2, ftruncate, lseek, pread, pwrite

LONG_OUTPUT = 1 << 16


def scratch_file(name, flags, is_visible=False):
    """Gives a descriptor for the host, and one with `flags` for the program."""
    descriptors = os.open(name, os.O_RDWR | os.O_CREAT), os.open(name, flags)
    if not is_visible:
        os.unlink(name)
    return descriptors


class Streams:
    def __init__(self, output_bytes):
        self.output_bytes = output_bytes
        # It decides when output is written, and so the order of what is written by different routes.
        self.buffer_bytes = sys.stdout.buffer.raw._blksize
        self.nowhere = os.open(os.devnull, os.O_WRONLY)
        self.stderr = None
        dup2(self.nowhere, 2)

    def install(self, reader, writer):
        """Gives the new stdout."""
        if self.stderr is None:
            self.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)
        stdin = TextIOWrapper(BufferedReader(reader, self.buffer_bytes), "utf-8", "surrogateescape", "\n")
        stdout = TextIOWrapper(BufferedWriter(writer, self.buffer_bytes), "utf-8", "surrogateescape", "\n")
        stdin.mode = "r"
        stdout.mode = "w"
        sys.stdin = sys.__stdin__ = stdin
        sys.stdout = sys.__stdout__ = stdout
        sys.stderr = sys.__stderr__ = self.stderr
        return stdout

    def check_stderr(self):
        """It is kept for the next run, unless this one has closed it, detached it or set a method of its own."""
        try:
            if not self.stderr.closed and len(vars(self.stderr)) == 1:
                return
        except ValueError:
            pass
        self.stderr = None


class FileStreams(Streams):
    """Descriptors 0 and 1 are files, as when the program is judged."""

    def __init__(self, output_bytes, input_file):
        super().__init__(output_bytes)
        self.input, self.reader = scratch_file(input_file or "input", os.O_RDONLY, is_visible=bool(input_file))
        self.output, self.writer = scratch_file("output", os.O_WRONLY)
        self.input_bytes = 0

    def open(self, given):
        pwrite(self.input, given, 0)
        if len(given) < self.input_bytes:
            ftruncate(self.input, len(given))
        self.input_bytes = len(given)
        # A long output would count against the sandbox's room for files in every later run.
        if self.count_written() > LONG_OUTPUT:
            ftruncate(self.output, 0)
        lseek(self.reader, 0, SEEK_SET)
        lseek(self.writer, 0, SEEK_SET)
        # The last run may have closed them.
        dup2(self.reader, 0)
        dup2(self.writer, 1)
        dup2(self.nowhere, 2)
        reader, writer = FileIO(0, "r", False), FileIO(1, "w", False)
        reader.name = "<stdin>"
        writer.name = "<stdout>"
        return self.install(reader, writer)

    def count_written(self):
        return lseek(self.writer, 0, SEEK_CUR)

    def take_output(self, length):
        """Also gives the count of writes that were spared, of which there are none."""
        return pread(self.output, length, 0), 0


class MemoryReader(BytesIO):
    name, mode = "<stdin>", "rb"
    # input() asks for this at every call. As it is not 0, input() does not go on to ask the kernel about a terminal.
    fileno = (-1).__int__


class MemoryWriter(BytesIO):
    name, mode = "<stdout>", "wb"

    def __init__(self, most_bytes):
        # Unlike the BytesIO's own contents, these outlast its closing.
        self.written = bytearray()
        self.writes = 0
        self.most_bytes = most_bytes

    def write(self, part):
        if len(self.written) > self.most_bytes:
            raise OSError(EFBIG, os.strerror(EFBIG))
        self.written += part
        self.writes += 1
        return len(part)


class MemoryStreams(Streams):
    """These make no system call, where input() alone would make two."""

    def open(self, given):
        self.writer = MemoryWriter(self.output_bytes)
        return self.install(MemoryReader(given), self.writer)

    def count_written(self):
        return len(self.writer.written)

    def take_output(self, length):
        return self.writer.written[:length], self.writer.writes
