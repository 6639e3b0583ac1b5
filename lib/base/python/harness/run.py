"""Runs a program as `python main.py` would."""

import atexit
import contextlib
import functools
import importlib.util
import sys

from environment import FILE, begin, compile_program, describe, modules, report

MAX_TRACEBACK = 8000
# More than Python's default limit, and less than the grader's stack allows.
MAX_CACHED_DEPTH = 1500


def run(source, hidden, entry=None, own_modules=()):
    """With `entry`, the source is that file of the project in the working folder."""
    hide_modules(hidden)
    path, package = modules["project"].enter_at(entry, own_modules) if entry else (FILE, None)
    explain = modules["project"].explain if entry else explain_in_one_file
    module = begin(source, path)
    module.__package__ = package
    sys.argv = [entry or FILE]
    atexit._clear()
    try:
        exec(compile_program(source, path=path), vars(module))
        atexit._run_exitfuncs()
    except SystemExit as error:
        if error.code not in (None, 0):
            text = "" if isinstance(error.code, int) else f"{error.code}\n"
            return {"error": explain(error)["error"], "traceback": shorten(text), "stack": ""}
    except BaseException as error:
        # Whatever the program holds on to, there must be room to report on it.
        if isinstance(error, MemoryError):
            vars(module).clear()
        raised = explain(error)
        return {**raised, "traceback": shorten(raised["traceback"]), "stack": shorten(raised["stack"])}
    return None


def explain_in_one_file(error):
    summary = report(error)
    return {
        "error": describe(error),
        "traceback": "".join(summary.format()),
        "stack": "".join(summary.stack.format()),
    }


def hide_modules(hidden):
    class Refusal:
        def find_spec(self, name, path=None, target=None):
            if name in hidden:
                raise ModuleNotFoundError(f"No module named {name!r} in this task", name=name)

    if hidden:
        for name in [name for name in sys.modules if name.partition(".")[0] in hidden]:
            del sys.modules[name]
        sys.meta_path.insert(0, Refusal())


def cache_without_c():
    """Use the `lru_cache` written in Python: a browser has stack for only 400 calls through the C one."""
    accelerator, sys.modules["_functools"] = sys.modules["_functools"], None
    pure = importlib.util.module_from_spec(functools.__spec__)
    functools.__spec__.loader.exec_module(pure)
    sys.modules["_functools"] = accelerator
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    depth = 0

    def wrap(function, *settings):
        def on_miss(*args, **kwargs):
            nonlocal depth
            if depth >= MAX_CACHED_DEPTH:
                raise RecursionError("maximum recursion depth exceeded")
            # The cache's two frames must not count toward the program's limit.
            set_limit(get_limit() + 2)
            depth += 1
            try:
                return function(*args, **kwargs)
            finally:
                depth -= 1
                # At the limit itself, Python refuses to lower it.
                with contextlib.suppress(RecursionError):
                    set_limit(get_limit() - 2)

        return pure._lru_cache_wrapper(on_miss, *settings)

    functools._lru_cache_wrapper = wrap


cache_without_c()


def shorten(text):
    half = MAX_TRACEBACK // 2
    return text if len(text) <= MAX_TRACEBACK else f"{text[:half]}\n  [...]\n{text[-half:]}"
