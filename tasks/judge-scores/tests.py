import main
import numpy as np

nan = np.nan


def check(rows, expected):
    marks = np.array(rows, dtype=float)
    result = main.fair_scores(marks)
    is_right = np.shape(result) == np.shape(expected) and np.allclose(result, expected)
    assert is_right, f"fair_scores({rows}) returned {result}, expected {expected}"
    return marks


def test_every_judge_tasted_every_jam():
    check([[9, 3], [7, 5], [5, 1]], [1, 1, -2])


def test_missing_marks():
    check([[8, nan], [6, 0], [nan, 5]], [1, -1.75, 2.5])


def test_judges_with_fewer_than_two_marks():
    check([[8, 10, nan], [4, nan, nan]], [2, -2])


def test_jams_with_no_adjusted_marks():
    check([[8, nan], [nan, nan], [5, nan], [nan, 9]], [1.5, 0, -1.5, 0])
    check([[7, 3]], [0])


def test_the_marks_are_unchanged():
    rows = [[8, 1], [4, nan]]
    assert np.array_equal(check(rows, [2, -2]), rows, equal_nan=True), "fair_scores changed its argument"
