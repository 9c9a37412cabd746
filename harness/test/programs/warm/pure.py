# The first argument picks a habit. None of them could tell streams in memory from files.
import gc
import random
import sys
import threading
from decimal import Decimal, getcontext
from functools import lru_cache
from typing import Optional

habit = sys.argv[1]
calls = []


def deepest(depth=1):
    try:
        return deepest(depth + 1)
    except RecursionError:
        return depth


@lru_cache(None)
def paths(n):
    calls.append(n)
    return 1 if n < 2 else (paths(n - 1) + paths(n - 2)) % 1000003


class Node:
    def __del__(self):
        print("finalized")


if habit == "input" and __name__ == "__main__":
    print(input("count? "), sum(map(int, input().split())))
if habit == "lines":
    print(repr(sys.stdin.readline()), [len(line) for line in sys.stdin], repr(sys.stdin.read()))
if habit == "buffer":
    print("text, which is written later")
    sys.stdout.buffer.write(sys.stdin.buffer.readline() + sys.stdin.buffer.read())
if habit == "long-text":
    for width in 3000, 6000, 9000:
        print("x" * width)
        sys.stdout.buffer.write(b"!")
if habit == "mixed-reads":
    print(sys.stdin.readline(), len(sys.stdin.buffer.read()))
if habit == "describes":
    for stream in sys.stdin, sys.stdout:
        print(stream.name, stream.mode, stream.encoding, stream.errors, stream.isatty(), stream.line_buffering)
    print(list(globals())[:9], __file__ == sys.argv[0])
if habit == "exit":
    print("before")
    exit(len(sys.stdin.read()) % 2)
if habit == "exit-message":
    sys.exit("wrong")
if habit == "raises":
    print([][0])
if habit == "depth":
    print(sys.getrecursionlimit(), deepest())
    sys.setrecursionlimit(3000)
    print(sys.getrecursionlimit(), deepest())
if habit == "thread":
    sys.setrecursionlimit(20000)
    threading.stack_size(1 << 26)
    threading.Thread(target=lambda: print(deepest(), paths(400), input())).start()
if habit == "cache":
    print(paths(50), len(calls))
if habit == "settings":
    print(Decimal(1) / 3, gc.isenabled(), hasattr(sys, "mark"), sys.path[-1])
    getcontext().prec = 5
    gc.disable()
    sys.mark = 1
    sys.path.append("more")
if habit == "streams":
    print("before")
    print("unseen", file=sys.stderr)
    sys.stdout.write = len
    sys.stderr.close()
    sys.stdin = sys.stdout = None
if habit == "finalizer":
    node: Optional[Node] = Node()
if habit == "seeded":
    print(random.random() == random.Random(1).random())
    random.seed(1)
if habit == "hang":
    while True:
        pass
if habit == "flood":
    while True:
        print("x" * 100000)
if habit == "memory":
    print(len(b"x" * (80 << 20)))
