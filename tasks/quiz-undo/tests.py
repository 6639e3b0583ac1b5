import main


def check(steps, scores, returns):
    """Play steps such as "correct A, undo", then compare the scores and what undo and redo returned."""
    board = main.Scoreboard(["A", "B"])
    returned = []
    for step in steps.split(", "):
        method, *team = step.split()
        result = getattr(board, method)(*team)
        if not team:
            returned.append(result)
    found = (board.score("A"), board.score("B"))
    assert found == scores, f"After {steps}: A and B have {found}, expected {scores}"
    assert returned == returns, f"In {steps}: undo and redo returned {returned}, expected {returns}"


def test_undo_several_answers():
    check("correct A, correct A, correct B, undo, undo", (10, 0), [True, True])


def test_undo_a_penalty_that_stopped_at_zero():
    check("correct A, wrong A, undo", (10, 0), [True])


def test_undo_restores_streaks():
    check("correct A, correct B, undo, correct A", (25, 0), [True])
    check("correct A, wrong A, undo, correct A", (25, 0), [True])


def test_nothing_to_undo_or_redo():
    check("undo, redo, correct B, undo, undo", (0, 0), [False, False, True, False])


def test_redo_several_answers():
    check("correct A, correct A, undo, undo, redo, redo, correct A", (45, 0), [True] * 4)


def test_undo_after_redo():
    check("correct A, correct B, undo, redo, undo", (10, 0), [True] * 3)


def test_a_new_answer_leaves_nothing_to_redo():
    check("correct A, undo, correct B, redo", (0, 10), [True, False])
    check("correct A, undo, wrong B, redo", (0, 0), [True, False])
