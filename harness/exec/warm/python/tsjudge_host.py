"""Runs one Python program on many inputs, in one process. ../wire.ts describes its messages.

The program is compiled once. Each run executes it as a new __main__ (tsjudge_round), with new standard streams
(tsjudge_streams). Libraries stay loaded. What a run changes in the interpreter is put back (tsjudge_state), and a
program whose changes cannot be put back is given up (tsjudge_guard).
"""

import os
import sys
from os import pwrite
from resource import RUSAGE_SELF, getrusage
from struct import Struct
from time import perf_counter

from tsjudge_round import Program

CHANNEL = 6
IDLE = -1
TOO_MUCH_OUTPUT, NEAR_MEMORY_LIMIT, GIVEN_UP = 1, 2, 4
LONG_REPLY = 8 << 20
# A shorter run cannot have filled much memory.
LONG_RUN_SECONDS = 0.001
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
NUMBER, BATCH, GIVEN, RESULT = Struct("<i"), Struct("<3I"), Struct("<2I"), Struct("<6i")


def serve(request, program, progress, warn_bytes):
    """Gives the reply. The harness watches the file `progress` to notice a hang."""
    count, first, budget_ms = BATCH.unpack_from(request)
    at = BATCH.size
    reply = bytearray()
    guard = program.guard
    deadline = perf_counter() + budget_ms / 1000
    for number in range(first, first + count):
        if guard.reason:
            break
        argument_bytes, input_bytes = GIVEN.unpack_from(request, at)
        start = at + GIVEN.size + argument_bytes
        at = start + input_bytes
        arguments = request[start - argument_bytes : start - 1].decode().split("\0") if argument_bytes else []
        pwrite(progress, NUMBER.pack(number), 0)
        started = perf_counter()
        status, output, writes, error = program.run(request[start:at], arguments)
        now = perf_counter()
        flags = TOO_MUCH_OUTPUT if output is None else 0
        if now - started > LONG_RUN_SECONDS and PEAK_UNIT * getrusage(RUSAGE_SELF).ru_maxrss > warn_bytes:
            flags |= NEAR_MEMORY_LIMIT
        output = output or b""
        reply += RESULT.pack(status, flags, int((now - started) * 1e6), writes, len(output), len(error))
        reply += output + error
        if flags or now > deadline or len(reply) > LONG_REPLY:
            break
    guard.check_libraries()
    pwrite(progress, NUMBER.pack(IDLE), 0)
    if not guard.reason:
        return reply
    reason = guard.reason.encode()
    return RESULT.pack(0, GIVEN_UP, 0, 0, 0, len(reason)) + reason


def main():
    path, input_file, output_bytes, warn_bytes, folder = sys.argv[1:]
    progress = os.dup(1)
    with open(CHANNEL, "rb") as requests, open(CHANNEL, "wb", closefd=False) as replies:
        program = Program(path, input_file, int(output_bytes), folder)
        while length := requests.read(NUMBER.size):
            reply = serve(requests.read(*NUMBER.unpack(length)), program, progress, int(warn_bytes))
            replies.write(NUMBER.pack(len(reply)) + reply)
            replies.flush()


main()
