from datetime import date

import main


def march(days):
    """The Sundays of March 2025 are 2, 9, 16, 23 and 30."""
    return [date(2025, 3, day) for day in days]


def check(first, every, expected, **options):
    arguments = {name: march(days) for name, days in options.items()}
    result = list(main.delivery_dates(date(2025, 3, first), every, len(expected), **arguments))
    case = f"From {first} March 2025, every={every}, options {options}"
    assert result == march(expected), f"{case}: got {[str(day) for day in result]}, expected days {expected}"


def test_a_sunday_box_comes_on_monday():
    check(4, 5, [4, 10, 14])


def test_a_closed_day_moves_only_its_own_box():
    check(4, 7, [5, 11, 18], closed=[4])


def test_closed_days_around_a_sunday():
    check(7, 7, [11, 14], closed=[7, 8, 10])


def test_skipped_boxes_do_not_count():
    check(3, 7, [3, 17, 24], skip=[10])


def test_skip_refers_to_due_dates():
    check(3, 7, [11, 17], closed=[3, 10], skip=[3, 11])


def test_boxes_on_the_same_day_are_one_delivery():
    check(7, 1, [7, 10, 11, 12], closed=[8])
