import main


def check(lines, closing, expected):
    call = f"minutes_inside({lines!r}, {closing!r})"
    result = main.minutes_inside(lines, closing)
    assert result == expected, f"{call} returned {result!r}, expected {expected!r}"


def test_visits_add_up():
    check(["08:50 A in", "10:05 A out", "13:00 A in", "13:10 A out"], "18:00", {"A": 85})


def test_badges_are_counted_separately():
    check(["00:00 A in", "00:10 B12 in", "00:30 A out", "01:00 B12 out"], "18:00", {"A": 30, "B12": 50})


def test_repeated_swipes():
    check(["09:00 A in", "09:20 A in", "09:30 A out", "09:50 A out"], "18:00", {"A": 30})


def test_a_badge_that_never_went_in():
    check(["09:00 A out"], "18:00", {"A": 0})


def test_still_inside_at_closing_time():
    check(["09:00 A in", "09:10 A out", "16:45 A in"], "17:30", {"A": 55})


def test_an_empty_log():
    check([], "18:00", {})
