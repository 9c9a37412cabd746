# Ordinary uses of the standard library. Each prints a line, which must be the same with and without the sandbox.
import sys


def files():
    import os, pathlib

    p = pathlib.Path("d/e")
    p.mkdir(parents=True)
    (p / "a").write_text("x")
    (p / "a").rename("d/b")
    return os.listdir("d/e"), os.path.getsize("d/b"), sorted(map(str, pathlib.Path("d").rglob("*")))


def touch():
    import pathlib

    pathlib.Path("t").touch()
    return pathlib.Path("t").exists()


def copying():
    import shutil

    shutil.copyfile("d/b", "c")
    shutil.move("c", "m")
    shutil.rmtree("d")
    return open("m").read()


def temporary():
    import tempfile

    with tempfile.TemporaryFile() as f, tempfile.NamedTemporaryFile(), tempfile.TemporaryDirectory():
        f.write(b"x")
        f.seek(0)
        return f.read()


def stdin():
    import fileinput, mmap, os, select

    return (
        open("/dev/stdin").read(),
        mmap.mmap(0, 0, access=mmap.ACCESS_READ)[:],
        os.fstat(0).st_size,
        len(select.select([0], [], [], 0)[0]),
        list(fileinput.input()),
    )


def streams():
    import os

    with open("/dev/stderr", "w") as f, open(os.devnull, "w") as null:
        f.write("")
        null.write("x")
    return sys.stdout.isatty(), open("/dev/zero", "rb").read(2), len(open("/dev/urandom", "rb").read(2))


def threads():
    import threading, queue
    from concurrent.futures import ThreadPoolExecutor

    threading.stack_size(1 << 26)
    q = queue.Queue()
    t = threading.Thread(target=q.put, args=(1,))
    t.start()
    t.join()
    with ThreadPoolExecutor(4) as pool:
        return q.get(), sum(pool.map(abs, range(9)))


def coroutines():
    import asyncio

    async def main():
        await asyncio.sleep(0.001)
        return await asyncio.get_running_loop().run_in_executor(None, abs, -2)

    return asyncio.run(main())


def limits():
    import resource

    resource.setrlimit(resource.RLIMIT_STACK, resource.getrlimit(resource.RLIMIT_STACK))
    sys.setrecursionlimit(10**6)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > 0


def signals():
    import signal, os, faulthandler

    got = []
    signal.signal(signal.SIGUSR1, lambda *_: got.append(1))
    signal.alarm(0)
    os.kill(os.getpid(), signal.SIGUSR1)
    faulthandler.enable()
    return got


def clocks():
    import time, datetime, zoneinfo, calendar

    time.sleep(0.001)
    time.process_time()
    time.localtime()
    return str(datetime.datetime(2020, 1, 1, tzinfo=zoneinfo.ZoneInfo("Asia/Seoul"))), calendar.month_name[1]


def chance():
    import random, secrets, uuid

    random.random()
    random.SystemRandom().random()
    return len(secrets.token_hex(2)), len(str(uuid.uuid4()))


def machine():
    import os, platform, shutil, socket

    return (
        os.cpu_count(),
        platform.system(),
        platform.machine(),
        socket.gethostname(),
        shutil.get_terminal_size(),
        len(os.getloadavg()),
        os.path.expanduser("~") == os.getcwd(),
        os.nice(0),
        os.getpgid(0) > 0,
    )


def numbers():
    import decimal, fractions, statistics, cmath, array, bisect, heapq, struct, ctypes

    return decimal.Decimal(2).sqrt(), fractions.Fraction(2, 4), statistics.mean([1, 2]), ctypes.c_int(1 << 32).value


def text():
    import locale, unicodedata, json, csv, re, xml.etree.ElementTree as tree, logging, gettext

    locale.setlocale(locale.LC_ALL, "")
    logging.debug("x")
    return "가".encode("cp949"), unicodedata.name("가"), tree.fromstring("<a/>").tag


def packing():
    import gzip, hashlib, zipfile, pickle, zlib

    with zipfile.ZipFile("z.zip", "w") as z:
        z.writestr("a", "b")
    return zipfile.ZipFile("z.zip").read("a"), gzip.decompress(gzip.compress(b"x")), hashlib.sha256(b"").hexdigest()[:8]


def database():
    import sqlite3

    db = sqlite3.connect("a.db")
    db.execute("create table t(a)")
    db.execute("insert into t values (1)")
    db.commit()
    return db.execute("select * from t").fetchall()


def introspection():
    import inspect, traceback, dataclasses, typing, unittest, doctest, argparse, gc

    gc.collect()
    traceback.format_stack()
    return inspect.getsource(touch)[:9]


for use in [
    files,
    touch,
    copying,
    temporary,
    stdin,
    streams,
    threads,
    coroutines,
    limits,
    signals,
    clocks,
    chance,
    machine,
    numbers,
    text,
    packing,
    database,
    introspection,
]:
    try:
        print(use.__name__, use())
    except Exception as error:
        print(use.__name__, "FAILED", repr(error))
