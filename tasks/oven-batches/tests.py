import main


def check(trays, capacity, expected):
    call = f"plan_batches({trays!r}, {capacity!r})"
    result = main.plan_batches(trays, capacity)
    assert result == expected, f"{call} returned {result!r}, expected {expected!r}"


def test_similar_trays_share_a_batch():
    check([("a", 200), ("b", 160), ("c", 205), ("d", 155)], 4, [["a", "c"], ["b", "d"]])


def test_ten_degrees_either_way():
    check([("a", 200), ("b", 211), ("c", 190), ("d", 210), ("e", 189)], 5, [["a", "c", "d"], ["b"], ["e"]])


def test_a_full_oven():
    check([("a", 180), ("b", 180), ("c", 220), ("d", 180)], 2, [["a", "b"], ["c"], ["d"]])


def test_the_first_tray_sets_the_temperature():
    check([("a", 180), ("b", 188), ("c", 196), ("d", 204)], 4, [["a", "b"], ["c", "d"]])


def test_identical_trays():
    check([("a", 180), ("a", 180), ("a", 180)], 2, [["a", "a"], ["a"]])


def test_no_trays():
    check([], 3, [])
