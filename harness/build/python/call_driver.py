"""The main program where a problem has a driver. The build adds the call to `main`."""

import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType


def run(file, module):
    module.__file__ = os.path.join(os.path.dirname(__file__), f"{file}.py")
    module.__spec__ = ModuleSpec(module.__name__, None, origin=module.__file__)
    exec(SourceFileLoader(file, module.__file__).get_code(file), vars(module))


def no_input(prompt=""):
    raise EOFError


def load(solution):
    """A main program of its own, with no `__main__` guard, neither takes the input nor adds to the output."""
    quiet = {"input": no_input, "print": lambda *values, **_: print(*values, file=sys.stderr)}
    vars(solution).update(quiet)
    try:
        run("__solution__", solution)
    except (EOFError, SystemExit):
        pass
    for name, value in quiet.items():
        if vars(solution).get(name) is value:
            del vars(solution)[name]


def main(imported):
    """An import of the driver's that nothing else answers is the submission. With no such import, it sees its names."""
    aliases = [name for name in imported if name == "solution" or not (name in sys.modules or find_spec(name))]
    solution, driver = ModuleType("solution"), ModuleType("__main__")
    sys.modules.update(dict.fromkeys(["solution", *aliases], solution))
    load(solution)
    if not aliases:
        vars(driver).update({name: value for name, value in vars(solution).items() if not name.startswith("__")})
    run("__driver__", driver)
