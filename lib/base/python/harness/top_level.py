"""Sorts a program's top-level statements into definitions, set-up and trial code, without running them."""

import ast
import builtins

from environment import compile_program

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
SCOPES = (*FUNCTIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
IMPORTS = (ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")


def statements_of(source):
    """Each top-level statement, and whether it is under the main guard."""
    return list(unguarded(compile_program(source, ast.PyCF_ONLY_AST).body, guarded=False))


def unguarded(statements, guarded):
    for node in statements:
        if isinstance(node, ast.If) and isinstance(node.test, ast.Compare) and is_main_guard(node.test):
            yield from unguarded(node.body, guarded=True)
        else:
            yield node, guarded


def is_main_guard(test):
    sides = [test.left, *test.comparators]
    return (
        all(isinstance(side, ast.Name | ast.Constant) for side in sides) and ast.unparse(test) in MAIN_GUARDS
    )


def defined_names(statements):
    return {node.name for node in statements if isinstance(node, DEFINITIONS)}


def outline(source, tests):
    """Describe each statement. load-program.ts says what the kinds and roles mean."""
    return describe_statements(statements_of(source), names_in_tests(tests))


def added_actions(source, starter, wanted):
    """In a project's module, the lines of each statement that a participant may have added to try it out."""
    statements = statements_of(source)
    lines, given = source.split("\n"), set(starter.split("\n"))
    descriptions = describe_statements(statements, wanted)
    return [
        {**described, "lines": [node.lineno, node.end_lineno]}
        for (node, guarded), described in zip(statements, descriptions, strict=True)
        if is_action(node)
        and not guarded
        and described["role"] != "essential"
        and not isinstance(getattr(node, "value", None), ast.Constant)
        and not given.issuperset(lines[node.lineno - 1 : node.end_lineno])
    ]


def describe_statements(statements, wanted):
    nodes = [node for node, _ in statements]
    uses = [Names(node) for node in nodes]
    defined = defined_names(nodes)
    needed = needed_names(nodes, uses, wanted)
    variables = {
        name for node, names in zip(nodes, uses, strict=True) if is_action(node) for name in names.bound
    }
    trial_variables = variables - needed
    # The names in use so far, each with the text of its import if it has one.
    taken = dict.fromkeys(vars(builtins), "builtins")
    result = []
    for (node, guarded), names in zip(statements, uses, strict=True):
        origin = ast.unparse(node) if isinstance(node, IMPORTS) else None
        is_new = not names.bound & taken.keys()
        if isinstance(node, IMPORTS):
            kind = "import"
            is_essential = "*" not in names.bound and all(
                taken.get(name, origin) == origin for name in names.bound
            )
        elif not is_action(node):
            kind = "definition"
            # The later of two definitions is the one that counts, even if the earlier one was right.
            is_essential = is_new or not (guarded or any(taken.get(name) for name in names.bound))
        else:
            is_data = isinstance(node, ASSIGNMENTS) and not names.read & defined
            is_needed = isinstance(node, ASSIGNMENTS) and is_new and bool(names.bound & needed)
            kind = "needed" if is_needed else "definition" if is_data else "action"
            is_essential = is_needed and is_data
        role = "essential" if is_essential else "trial" if is_trial(node, trial_variables) else "unsure"
        result.append({"kind": kind, "role": role})
        taken.update(dict.fromkeys(names.bound, origin))
    return result


def is_action(node):
    is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    return not (
        isinstance(node, DEFINITIONS + IMPORTS) or (is_lambda and isinstance(node.targets[0], ast.Name))
    )


def needed_names(nodes, uses, wanted):
    """The names that the hidden tests, the definitions, or statements that may set those up, depend on."""
    needed = set(wanted)
    unneeded = {
        name for node, names in zip(nodes, uses, strict=True) if is_action(node) for name in names.bound
    }
    pending = [(node, names) for node, names in zip(nodes, uses, strict=True) if not is_own_test(node)]
    while True:
        unneeded -= needed
        found = {name for node, names in pending if not is_trial(node, unneeded) for name in names.read}
        if found <= needed:
            return needed
        needed |= found


def is_own_test(node):
    return isinstance(node, DEFINITIONS) and node.name.lower().startswith("test")


def is_trial(node, variables):
    """Whether the statement only prints, asserts, or works on the given variables."""
    if isinstance(node, ast.Assert | ast.Pass):
        return True
    if isinstance(node, ASSIGNMENTS) and is_action(node):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return all(root_name(target) in variables for target in targets)
    if isinstance(node, ast.Expr):
        name = root_name(node.value)
        return isinstance(node.value, ast.Constant) or name == "print" or name in variables
    if isinstance(node, ast.For | ast.If):
        names = Names(node.target).bound if isinstance(node, ast.For) else set()
        parts = node.body + node.orelse
        # A loop's variable may stand for something that the definitions use, so calls on it could be set-up.
        return names <= variables and all(is_trial(part, variables - names) for part in parts)
    return False


def root_name(node):
    """The `a` of `a.b[c](d)`."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else None


def names_in_tests(source):
    tree = ast.parse(source)
    attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return Names(tree).read | {node.attr for node in attributes if root_name(node) == "main"}


class Names:
    """The names of the enclosing scope that some code reads and binds."""

    def __init__(self, *nodes):
        self.read, self.bound, self.declared_global = set(), set(), set()
        pending = list(nodes)
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Name):
                (self.read if isinstance(node.ctx, ast.Load) else self.bound).add(node.id)
            elif isinstance(node, ast.arg):
                self.bound.add(node.arg)
            elif isinstance(node, ast.alias):
                self.bound.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.Global):
                self.declared_global.update(node.names)
            elif isinstance(node, DEFINITIONS + SCOPES):
                inner = Names(*ast.iter_child_nodes(node))
                self.read |= inner.declared_global | (
                    inner.read - inner.bound if isinstance(node, SCOPES) else inner.read
                )
                if isinstance(node, DEFINITIONS):
                    self.bound.add(node.name)
            else:
                pending += ast.iter_child_nodes(node)
