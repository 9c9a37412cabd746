"""What a program's compiled code shows about it, before it runs."""

from dis import get_instructions
from types import CodeType

# These give no way to a file or a descriptor, other than through the names below.
PURE_MODULES = set(
    """__caller__ __future__ abc array bisect cmath collections copy dataclasses datetime decimal enum
    fractions functools gc graphlib heapq itertools math numbers operator pprint queue random re statistics
    string sys textwrap threading time typing""".split()
)
# These reach beneath a stream, or run code that cannot be looked at.
FILE_NAMES = set(
    """open fileno raw detach seek seekable tell truncate modules eval exec __import__ __builtins__ __loader__
    breakpoint help""".split()
)


def codes_in(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def names_in(code):
    """Its globals, attributes and modules, and its strings, since getattr takes those."""
    return {name for part in codes_in(code) for name in part.co_names + part.co_consts if isinstance(name, str)}


def needs_files(code):
    """Whether it might be able to tell streams in memory from real files."""
    imports = {
        step.argval.partition(".")[0]
        for part in codes_in(code)
        for step in get_instructions(part)
        if step.opname == "IMPORT_NAME"
    }
    return bool(imports - PURE_MODULES or names_in(code) & FILE_NAMES)
