import main
import numpy as np

nan = np.nan


def check(fridges, limits, hours, expected):
    """`fridges` has a list of readings for each fridge."""
    readings = np.array(fridges, dtype=float).T
    call = f"count_alarms({readings.tolist()}, {limits}, {hours})"
    result = np.asarray(main.count_alarms(readings, np.array(limits), hours)).tolist()
    assert result == expected, f"{call} returned {result}, expected {expected}"


def test_each_fridge_has_its_own_limit():
    check([[6, 6, 4], [6, 6, 4], [-10, -10, -20]], [5, 8, -15], 2, [1, 0, 1])


def test_the_limit_itself_is_safe():
    check([[5, 5, 5], [5.1, 5.1, 5]], [5, 5], 2, [0, 1])


def test_a_long_spell_is_one_alarm():
    check([[9, 9, 9, 9, 9, 9]], [5], 2, [1])


def test_separate_spells():
    check([[9, 9, 9, 2, 9, 9, 2, 9, 9, 9]], [5], 3, [2])


def test_missing_readings_repeat_the_last_known_one():
    check([[9, nan, nan, 2], [2, nan, nan, 9]], [5, 5], 3, [1, 0])


def test_missing_readings_at_the_start():
    check([[nan, nan, -9], [nan, nan, nan]], [-15, -15], 2, [0, 0])
    check([[nan, nan, -9]], [-15], 1, [1])
