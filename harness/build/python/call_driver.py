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


def main(imported):
    """An import of the driver's that nothing else answers is the submission. With no such import, it sees its names."""
    aliases = [name for name in imported if name == "solution" or not (name in sys.modules or find_spec(name))]
    solution, driver = ModuleType("solution"), ModuleType("__main__")
    sys.modules.update(dict.fromkeys(["solution", *aliases], solution))
    run("__solution__", solution)
    if not aliases:
        vars(driver).update({name: value for name, value in vars(solution).items() if not name.startswith("__")})
    run("__driver__", driver)
