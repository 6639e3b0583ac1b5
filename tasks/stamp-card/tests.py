import main


def check(visits, needed, expected):
    call = f"free_days({visits!r}, {needed!r})"
    result = main.free_days(visits, needed)
    assert result == expected, f"{call} returned {result!r}, expected {expected!r}"


def test_a_free_drink_earns_no_stamp():
    check([1, 2, 3, 4, 5, 6, 7, 8], 3, [4, 8])


def test_one_visit_a_day_counts():
    check([1, 1, 1, 2, 2, 3, 3], 2, [3])


def test_the_last_day_of_a_stamp():
    check([1, 15], 1, [15])
    check([1, 16], 1, [])


def test_stamps_expire_one_by_one():
    check([1, 10, 12, 20, 22], 3, [22])


def test_visits_in_any_order():
    check([40, 3, 41, 1, 42, 2], 2, [3, 42])


def test_no_visits():
    check([], 2, [])
