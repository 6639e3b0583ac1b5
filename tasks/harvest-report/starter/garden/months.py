"""Months are strings such as "2025-06", which sort in calendar order."""


def month_of(day):
    return f"{day:%Y-%m}"


def months_between(first, last):
    """Every month from `first` to `last`, both included."""
    return [f"{index // 12}-{index % 12 + 1:02}" for index in range(_index(first), _index(last) + 1)]


def _index(month):
    year, number = month.split("-")
    return int(year) * 12 + int(number) - 1
