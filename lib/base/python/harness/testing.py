"""Drives pytest a step at a time, so that the grader can limit and undo each test."""

import contextlib
import importlib
import importlib.metadata
import io
import os
import sys
import types

import pytest
from _pytest import config as configuration
from environment import modules, reseed

project = modules["project"]

OPTIONS = [
    *("-p", "no:cacheprovider", "-p", "no:faulthandler", "-p", "no:unraisableexception"),
    *("--capture=sys", "--tb=native", "--basetemp=/tmp/pytest", "--override-ini=addopts="),
    "--override-ini=verbosity_assertions=2",
    f"--rootdir={project.HOME}",
]
JUDGES = ("pytest", "_pytest", "pluggy", "unittest")
TAMPERED = "The code changes pytest, unittest or the hidden tests."
MAX_DETAILS = 4000

state = types.SimpleNamespace(errors=[], reports=[], sources={})


class Listener:
    def pytest_exception_interact(self, call):
        state.errors.append(call.excinfo.value)

    def pytest_runtest_logreport(self, report):
        state.reports.append(report)

    pytest_collectreport = pytest_runtest_logreport


def configure():
    # Only the task's own wheels may bring plugins.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    wheels = importlib.metadata.distributions(path=[project.PACKAGES])
    points = [point for wheel in wheels for point in wheel.entry_points.select(group="pytest11")]
    plugins = [f"-p{point.module}" for point in points]
    with contextlib.redirect_stdout(io.StringIO()):
        state.config = configuration._prepareconfig([*OPTIONS, *plugins], [Listener()])
        state.session = pytest.Session.from_config(state.config)
        state.config._do_configure()
        state.config.hook.pytest_sessionstart(session=state.session)


def attempt(work):
    """Do some of pytest's work, and return the outcome, with the reason if it is not a pass."""
    state.errors, state.reports = [], []
    try:
        work()
    except BaseException as error:
        state.errors.append(error)
    failed = next((report for report in state.reports if report.failed), None)
    if state.errors:
        error = state.errors[0]
        is_wrapper = isinstance(error, pytest.Collector.CollectError | configuration.ConftestImportFailure)
        return {"outcome": "failed", **project.explain(error.__cause__ or error if is_wrapper else error)}
    if failed:
        return failure(failed.longreprtext)
    # Sub-tests count too, or code that skips each of them would pass.
    skipped = any(report.skipped for report in state.reports)
    return {"outcome": "skipped" if skipped else "passed"}


def failure(message):
    error = {"type": "Failed", "message": message[:MAX_DETAILS], "line": None}
    return {"outcome": "failed", "error": error, "traceback": f"{message}\n", "stack": ""}


def collect(paths):
    state.items = []

    def work():
        state.items = list(state.session.perform_collect(paths))

    return {**attempt(work), "tests": [item.nodeid for item in state.items]}


def run_item(item, next_item=None):
    return attempt(lambda: item.config.hook.pytest_runtest_protocol(item=item, nextitem=next_item))


# The grader's steps.


def open_hidden(own_modules):
    reseed()
    paths = [f"{folder}/{name}" for folder, _, names in os.walk(f"{project.HOME}/tests") for name in names]
    state.sources = {path: read(path) for path in paths if path.endswith(".py")}
    # As in plain pytest, a helper in a package is not importable by its bare name.
    folders = {os.path.dirname(path) for path in state.sources}
    project.enter(own_modules, sorted(each for each in folders if f"{each}/__init__.py" not in state.sources))
    # Their cost is not the participant's doing, and the check of the task reports one that fails.
    for name in project.installed_modules():
        with contextlib.suppress(Exception):
            importlib.import_module(name)


def start():
    return attempt(configure)


def collect_hidden(path):
    if any(read(source) != text for source, text in state.sources.items()):
        return {**failure(TAMPERED), "tests": []}
    return collect([f"{project.HOME}/{path}"])


def run_hidden(index):
    reseed()
    result = run_item(state.items[index])
    is_changed = any(
        names.get(name) is not value or getattr(value, "__code__", None) is not code
        for names, name, value, code in originals
    )
    return failure(TAMPERED) if is_changed else result


def read(path):
    with contextlib.suppress(OSError), open(path, "rb") as file:
        return file.read()


def judging_functions():
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] not in JUDGES:
            continue
        classes = [each for each in vars(module).values() if isinstance(each, type)]
        for owner in [module, *(each for each in classes if each.__module__ == module_name)]:
            for name, value in vars(owner).items():
                is_code = isinstance(value, types.FunctionType | type | classmethod | staticmethod | property)
                # pytest replaces this one itself.
                if is_code and name != "_getini_unknown_type":
                    yield vars(owner), name, value, getattr(value, "__code__", None)


# Run tests, in the browser.


def run_visible(own_modules, paths, hidden):
    """Run the given test files, print each failure, and return the results in order."""
    modules["run"].hide_modules(hidden)
    reseed()
    project.enter(own_modules)
    output = open(2, "w", encoding="utf-8", errors="backslashreplace", closefd=False)
    results = []

    def note(name, result, printed=""):
        """Return whether the time is up."""
        results.append({"name": name, "outcome": result["outcome"], "error": result.get("error")})
        if result["outcome"] != "failed":
            return False
        is_interrupted = result["error"]["type"] == "KeyboardInterrupt"
        details = result["stack"] if is_interrupted else result["traceback"]
        printed = printed and f"It printed:\n{modules['run'].shorten(printed).rstrip()}\n"
        output.write(f"FAILED {name}\n{modules['run'].shorten(details)}{printed}\n")
        output.flush()
        return is_interrupted

    if (started := start())["outcome"] == "failed":
        note("conftest.py", started)
        return results
    for path in paths:
        collected = collect([f"{project.HOME}/{path}"])
        if collected["outcome"] != "passed" and note(path, collected):
            break
        for item, next_item in zip(state.items, [*state.items[1:], None], strict=False):
            result = run_item(item, next_item)
            if note(item.nodeid, result, state.reports[-1].capstdout if state.reports else ""):
                return results
    return results


def review_wheels(available, only):
    """Say why each wheel that cannot run here cannot. `available` names the task's other packages.

    `only` is the name of the one wheel to review, or empty for all.
    """
    from packaging.requirements import Requirement
    from packaging.specifiers import SpecifierSet
    from packaging.utils import canonicalize_name

    project.enter([])
    python = ".".join(map(str, sys.version_info[:3]))
    versions = {canonicalize_name(each.name): each.version for each in importlib.metadata.distributions()}
    wheels = list(importlib.metadata.distributions(path=[project.PACKAGES]))
    versions.update({canonicalize_name(wheel.name): wheel.version for wheel in wheels})

    def problems_of(wheel):
        if python not in SpecifierSet(needed := wheel.metadata.get("Requires-Python", "")):
            yield f"it needs Python {needed}, and this is {python}."
        for requirement in map(Requirement, wheel.requires or []):
            name = canonicalize_name(requirement.name)
            if name in available or (requirement.marker and not requirement.marker.evaluate({"extra": ""})):
                continue
            if name not in versions or not requirement.specifier.contains(versions[name], prereleases=True):
                yield f"it needs {name}{requirement.specifier}. Add that to packages, with an exact version."
        files = [file.parts for file in wheel.files or []]
        for name in sorted({parts[0].removesuffix(".py") for parts in files if parts[-1].endswith(".py")}):
            try:
                if name in project.installed_modules() and name != "tests":
                    importlib.import_module(name)
            except BaseException as error:
                yield f"importing {name} raises {type(error).__name__}: {error}"

    chosen = [wheel for wheel in wheels if canonicalize_name(only) in ("", canonicalize_name(wheel.name))]
    found = [(wheel, next(problems_of(wheel), None)) for wheel in chosen]
    return [f"{wheel.name} {wheel.version} cannot run here: {problem}" for wheel, problem in found if problem]


originals = list(judging_functions())
