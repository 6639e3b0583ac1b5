"""Turns a script that fails by raising into a tests.py with one test for each of its checks."""

import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# Each test of a script that keeps state repeats the steps before it, so the file grows with the square.
MAX_STATEFUL_CHECKS = 40


def split_checks(source):
    """Return the new file, or None if the script does not come apart."""
    statements = [node for node in top_level(ast.parse(source).body) if not is_remark(node)]
    functions = {node.name: node for node in statements if isinstance(node, FUNCTIONS)}
    variables = {
        name for node in statements if not isinstance(node, FUNCTIONS) for name in names(node, ast.Store)
    }
    shared, steps, tests = [], [], {}

    def add_test(name, body):
        name = name if name not in tests else f"{name}_{len(tests) + 1}"
        tests[name] = ast.FunctionDef(name, ast.arguments(), body, lineno=0)

    unchecked = False
    for node in statements:
        called = functions.get(called_name(node))
        if isinstance(node, ast.Import | ast.ImportFrom):
            shared.append(node)
        elif isinstance(node, FUNCTIONS) and not names(node, ast.Load) & variables - names(node, ast.Store):
            shared.append(node)
        elif called in shared and called.name.startswith("test_") and not steps:
            shared.remove(called)
            add_test(called.name, called.body)
        elif not isinstance(node, FUNCTIONS) and has_assert(called or node):
            add_test(f"test_check_{len(tests) + 1}", [*steps, node])
            unchecked = False
            if steps:
                steps.append(ast.Expr(node.test) if isinstance(node, ast.Assert) else node)
                steps = [step for step in steps if not is_remark(step)]
        else:
            steps.append(node)
            unchecked = True
        if steps and len(tests) > MAX_STATEFUL_CHECKS:
            return None
    if unchecked:
        add_test("test_runs_to_the_end", steps)
    if not tests or any(isinstance(node, FUNCTIONS) and node.name.startswith("test_") for node in shared):
        return None
    return "\n\n\n".join(ast.unparse(node) for node in [*shared, *tests.values()]) + "\n"


def top_level(statements):
    for node in statements:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield from node.body
        else:
            yield node


def names(node, context):
    found = {
        child.id for child in ast.walk(node) if isinstance(child, ast.Name) and isinstance(child.ctx, context)
    }
    if context is ast.Store:
        found |= {child.arg for child in ast.walk(node) if isinstance(child, ast.arg)}
    return found


def has_assert(node):
    return any(isinstance(child, ast.Assert | ast.Raise) for child in ast.walk(node))


def called_name(node):
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return node.value.func.id if is_call and isinstance(node.value.func, ast.Name) else None


def is_remark(node):
    """Whether the statement is an expression that calls nothing but print."""
    calls = [child for child in ast.walk(node) if isinstance(child, ast.Call)]
    return isinstance(node, ast.Expr) and all(ast.unparse(call.func) == "print" for call in calls)
