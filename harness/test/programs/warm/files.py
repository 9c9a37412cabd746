# The first argument picks a habit. These need real descriptors, or cannot run warm at all.
import atexit
import builtins
import io
import os
import sys

habit = sys.argv[1]


class FastOutput(io.IOBase):
    def __init__(self, file):
        self.descriptor = file.fileno()
        self.buffer = io.BytesIO()
        self.write = lambda text: self.buffer.write(text.encode())

    def flush(self):
        os.write(self.descriptor, self.buffer.getvalue())
        self.buffer.truncate(0)
        self.buffer.seek(0)


if habit == "input":
    print(input(), sum(map(int, input().split())))
if habit == "open":
    print(open(0).read().split())
if habit == "dev-stdin":
    print(open("/dev/stdin").read().split(), os.path.exists("input.txt"))
if habit == "os.read":
    print(io.BytesIO(os.read(0, os.fstat(0).st_size)).readlines(), os.fstat(0).st_size)
if habit == "mmap":
    import mmap

    print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline())
if habit == "fileinput":
    import fileinput

    print(next(fileinput.input("-")))
if habit == "unclosed":
    out = open(1, "w")
    out.write(input())
if habit == "unclosed-and-print":
    print("first")
    out = open(1, "wb")
    out.write(b"second")
if habit == "two-routes":
    for width in 3000, 3000, 3000, 9000:
        print("x" * width)
        os.write(1, b"!")
if habit == "fast-output":
    sys.stdout = FastOutput(sys.stdout)
    print(input())
if habit == "rewrapped":
    sys.stdin = io.TextIOWrapper(sys.stdin.detach())
    sys.stdout = io.TextIOWrapper(sys.stdout.detach())
    print(input())
if habit == "atexit":
    sys.stdout = kept = io.StringIO()
    atexit.register(lambda: os.write(1, kept.getvalue().encode()))
    print(input())
if habit == "_exit":
    print("flushed", flush=True)
    print("lost")
    os._exit(0)
if habit == "builtins":
    print(hasattr(builtins, "mark"), abs(-1))
    builtins.mark = builtins.abs = lambda _: 0
if habit == "module":
    import counter

    counter.count += 1
    print(counter.count)
if habit == "flood":
    while True:
        os.write(1, b"x" * 100000)

if habit == "patches":
    import math

    print(math.pi)
    math.pi = 3
if habit == "private":
    import heapq

    print(hasattr(heapq, "_mark"))
    heapq._mark = 1
if habit == "environment":
    print(os.environ.get("MARK"))
    os.environ["MARK"] = "1"
if habit == "daemon":
    import threading

    threading.Thread(target=threading.Event().wait, daemon=True).start()
if habit == "signal":
    import signal

    signal.alarm(0)
if habit == "reads-path":
    print(open(input()).read())
if habit == "writes-path":
    open(input(), "w")
