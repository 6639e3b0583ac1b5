"""Makes a project in the working folder importable, alike for Run, Run tests and grading."""

import os
import sys
from importlib.machinery import BuiltinImporter, FrozenImporter, PathFinder

from environment import describe, report

HOME = os.getcwd()
PACKAGES = "/tmp/site-packages"
LIBRARY_PATH = [folder for folder in sys.path if folder not in ("", HOME)]


class Precedence:
    """Keeps a file that a participant adds from replacing a library, which the hidden tests may rely on."""

    def __init__(self, modules, helpers):
        self.modules, self.helpers = modules, helpers

    def find_spec(self, name, path=None, target=None):
        if path is not None or BuiltinImporter.find_spec(name) or FrozenImporter.find_spec(name):
            return None
        libraries = [] if name in self.modules else [PACKAGES, *LIBRARY_PATH]
        spec = PathFinder.find_spec(name, [*libraries, *(self.helpers or [])])
        if name == "tests" and self.helpers is not None:
            return PathFinder.find_spec(name, [HOME])
        return spec if spec and spec.origin else None


def enter(modules, helpers=None):
    """`modules` are the starter's own. In grading, `helpers` are folders that come before their files."""
    sys.dont_write_bytecode = True
    sys.path[:] = [HOME, f"{HOME}/src", PACKAGES, *LIBRARY_PATH]
    for folder in [folder for folder in sys.path_importer_cache if not folder.startswith("/lib")]:
        del sys.path_importer_cache[folder]
    # An image has imported more than a fresh Python would have.
    replaced = {*modules, *installed_modules()}
    for name in [name for name in sys.modules if name.partition(".")[0] in replaced]:
        del sys.modules[name]
    sys.meta_path.insert(0, Precedence(set(modules), helpers))


def installed_modules():
    return [name for entry in os.listdir(PACKAGES) if (name := entry.removesuffix(".py")).isidentifier()]


def enter_at(entry, modules):
    """Get ready to run a file as a script, and return its full path and its package."""
    enter(modules)
    folder = os.path.dirname(entry)
    if os.path.exists(f"{HOME}/{folder}/__init__.py"):
        return f"{HOME}/{entry}", folder.removeprefix("src/").replace("/", ".")
    sys.path.insert(0, os.path.normpath(f"{HOME}/{folder}"))
    return f"{HOME}/{entry}", None


class OwnFiles:
    def __contains__(self, filename):
        return str(filename).startswith(f"{HOME}/")


def relative(text):
    return text.replace(f"{HOME}/", "")


def explain(error):
    """The error, where it is in the project, and a traceback of the project's own lines."""
    summary = report(error, OwnFiles())
    described = describe(error, OwnFiles())
    described["message"] = relative(described["message"])
    if isinstance(error, SyntaxError) and error.filename in OwnFiles():
        described["path"] = relative(error.filename)
    elif summary.stack:
        described["path"] = relative(summary.stack[-1].filename)
    return {
        "error": described,
        "traceback": relative("".join(summary.format())),
        "stack": relative("".join(summary.stack.format())),
    }
