"""Hides the host's own calls from the limit on recursion, so that RecursionError comes where it would in a real run."""

import sys
import threading
from sys import getrecursionlimit, setrecursionlimit

USUAL_LIMIT = getrecursionlimit()
LARGEST_LIMIT = 2**31 - 1


def count_frames(frame):
    return frame and 1 + count_frames(frame.f_back) or 0


def call_deeper(depth, function, argument):
    """Calls it with `depth` more frames beneath it, this one included."""
    return call_deeper(depth - 1, function, argument) if depth > 1 else function(argument)


class RecursionLimit:
    def __init__(self):
        # How many frames lie beneath the program's.
        self.depth = None
        sys.getrecursionlimit = self.get
        sys.setrecursionlimit = self.set
        # The raised limit holds in every thread, so a new one starts just as deep.
        bootstrap = threading.Thread._bootstrap
        threading.Thread._bootstrap = lambda thread: call_deeper(self.depth - 1, bootstrap, thread)

    def reset(self):
        """The program is called by the caller of this one's caller."""
        self.depth = self.depth or count_frames(sys._getframe(2))
        setrecursionlimit(USUAL_LIMIT + self.depth)

    def get(self):
        return getrecursionlimit() - self.depth

    def set(self, limit):
        """A limit that Python would refuse is passed on as it is, for its error."""
        is_valid = isinstance(limit, int) and 0 < limit <= LARGEST_LIMIT
        setrecursionlimit(min(limit + self.depth, LARGEST_LIMIT) if is_valid else limit)
