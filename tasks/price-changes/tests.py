import main


def check(old, new, threshold, expected):
    call = f"price_rises({old!r}, {new!r}, {threshold!r})"
    result = main.price_rises(old, new, threshold)
    assert result == expected, f"{call} returned {result!r}, expected {expected!r}"


def test_a_smaller_pack_at_the_same_price():
    check([("A", 6, 300)], [("A", 5, 300)], 1, [("A", 20)])


def test_codes_ignore_case_and_hyphens():
    check([("x-y-1", 1, 100)], [("Xy-1", 1, 110)], 1, [("XY1", 10)])


def test_the_cheapest_pack_counts():
    check([("A", 1, 30), ("a", 10, 200), ("A", 2, 50)], [("A", 10, 300), ("A", 1, 40)], 1, [("A", 50)])


def test_falls_and_unmatched_products_are_left_out():
    check([("A", 1, 100), ("B", 1, 100)], [("A", 1, 50), ("C", 1, 500)], 1, [])


def test_the_threshold_applies_after_rounding():
    check([("A", 1, 1000), ("B", 1, 1000)], [("A", 1, 1047), ("B", 1, 1043)], 5, [("A", 5)])


def test_order():
    old = [("C", 1, 1000), ("B", 1, 1000), ("D", 1, 1000)]
    new = [("C", 1, 1102), ("B", 1, 1099), ("D", 1, 1300)]
    check(old, new, 1, [("D", 30), ("B", 10), ("C", 10)])
