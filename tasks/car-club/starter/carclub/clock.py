"""Divides time between the day and night bands."""

from collections import Counter
from datetime import datetime, time, timedelta

DAY_STARTS = time(7)
NIGHT_STARTS = time(22)


def band_at(moment):
    return "day" if DAY_STARTS <= moment.time() < NIGHT_STARTS else "night"


def next_change(moment):
    """When the band that is in force at `moment` ends."""
    if band_at(moment) == "day":
        return datetime.combine(moment.date(), NIGHT_STARTS)
    return datetime.combine(moment.date() + timedelta(days=1), DAY_STARTS)


def minutes_by_band(start, end):
    minutes = Counter()
    while start < end:
        stop = min(next_change(start), end)
        minutes[band_at(start)] += (stop - start) // timedelta(minutes=1)
        start = stop
    return minutes


def month_of(moment):
    return f"{moment:%Y-%m}"
