"""Finds what looks like a check in a tests.py but would never fail a submission."""

import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
AS_FUNCTION = 'Write each test as a top-level function, "def test_…():".'


def review_tests(source):
    tree = ast.parse(source)
    used = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    flaws = [flaw for node in tree.body for flaw in ignored_tests(node, used, top=True)]
    flaws += [
        (node, "This assert is always true, because it tests a tuple. Remove the outer parentheses.")
        for node in ast.walk(tree)
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple) and node.test.elts
    ]
    return [{"line": node.lineno, "message": message} for node, message in flaws]


def ignored_tests(node, used, top):
    if isinstance(node, ast.ClassDef):
        methods = [child.name for child in node.body if isinstance(child, FUNCTIONS)]
        is_suite = node.name.startswith("Test") or any("TestCase" in ast.unparse(base) for base in node.bases)
        prefix = "test" if is_suite else "test_"
        if node.name not in used and any(name.startswith(prefix) for name in methods):
            yield node, f"The tests in class {node.name} are never run. {AS_FUNCTION}"
    elif isinstance(node, FUNCTIONS):
        is_listed = top and node.name.startswith("test_")
        if is_listed or node.name in used:
            return
        if node.name.lower().startswith("test") or node.name.endswith("_test"):
            yield node, f"{node.name} is never run. {AS_FUNCTION}"
        elif node.name in ("setup", "setUp"):
            yield node, f"{node.name} is never run. Name it setup_function to run it before each test."
    elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        name = ast.unparse(node.targets[0])
        if name.startswith("test_") and name not in used:
            yield node, f"{name} is never run. {AS_FUNCTION}"
    else:
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from ignored_tests(child, used, top=False)
