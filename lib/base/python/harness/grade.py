"""The steps of grading. The grader calls each under a CPU limit."""

import __future__

import ast
import linecache
import sys
import types

from environment import FILE, begin, compile_program, modules, open_streams, report, reseed

TESTS = "tests.py"

state = types.SimpleNamespace()


def open_program(source):
    """Get ready for `run_statement` to run the top-level statements one at a time."""
    top_level = modules["top_level"]
    state.module = sys.modules["main"] = begin(source)
    state.flags = compile_program(source).co_flags & __future__.annotations.compiler_flag
    state.statements = [node for node, _ in top_level.statements_of(source)]
    state.defined = top_level.defined_names(state.statements)


def run_statement(index):
    """Run one statement and carry on whatever it raises: it may be one of the participant's own tests."""
    names = vars(state.module)
    before = {name: names[name] for name in state.defined if callable(names.get(name))}
    try:
        body = ast.Module([state.statements[index]], [])
        exec(compile(body, FILE, "exec", state.flags, dont_inherit=True), names)
    except MemoryError:
        # The grader undoes a statement that does not finish, which gives the tests their memory back.
        raise
    except BaseException:
        pass
    open_streams()
    # `total = total(data)` tries a function out. It is not meant to replace it.
    names.update({name: value for name, value in before.items() if not callable(names.get(name))})


def open_tests(source):
    """Run the top level of tests.py, and return what it raised."""
    reseed()
    linecache.cache[TESTS] = (len(source), None, source.splitlines(keepends=True), TESTS)
    state.tests = sys.modules["tests"] = types.ModuleType("tests")
    names = vars(state.tests)
    try:
        tree = ast.parse(source, TESTS)
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and node.module == "main":
                node.names = [alias for alias in node.names if alias.name in ("*", *vars(state.module))]
        tree.body = [node for node in tree.body if not isinstance(node, ast.ImportFrom) or node.names]
        exec(compile(tree, TESTS, "exec", dont_inherit=True), names)
        call_hook("setup_module", state.tests)
        call_hook("setUpModule", state.tests)
    except BaseException as error:
        return explain(error)
    return None


def run_test(name):
    """Return why the test failed, or None."""
    try:
        test = getattr(state.tests, name)
        call_hook("setup_function", test)
        result = test()
        call_hook("teardown_function", test)
        if isinstance(result, types.GeneratorType | types.CoroutineType):
            raise TypeError("a test must be a plain function")
        if is_false(result):
            raise AssertionError(f"{name} returned False")
    except BaseException as error:
        return explain(error)
    return None


def call_hook(name, argument):
    """As in pytest, a hook may take its argument or leave it out."""
    hook = vars(state.tests).get(name)
    if isinstance(hook, types.FunctionType) and hook.__code__.co_filename == TESTS:
        hook(*[argument][: hook.__code__.co_argcount])


def is_false(result):
    """Whether a test returned a comparison that failed, of plain values or of arrays."""
    return result is False or (getattr(result, "dtype", None) == "bool" and not result.all(axis=None))


def explain(error):
    summary = report(error, (FILE, TESTS))
    frame = summary.stack[-1] if summary.stack else None
    message = " ".join(str(summary).split()) or (frame.line if frame else "")
    place = f" ({frame.filename}, line {frame.lineno})" if frame else ""
    return f"{type(error).__name__}: {message[:400]}{place}"
