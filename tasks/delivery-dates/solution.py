from datetime import timedelta

SUNDAY = 6


def due_dates(first, every):
    day = first
    while True:
        yield day
        day += timedelta(days=every)


def next_open_day(day, closed):
    while day.weekday() == SUNDAY or day in closed:
        day += timedelta(days=1)
    return day


def delivery_dates(first, every, count, closed=(), skip=()):
    deliveries = []
    for due in due_dates(first, every):
        if len(deliveries) == count:
            return deliveries
        day = next_open_day(due, closed)
        if due not in skip and day not in deliveries:
            deliveries.append(day)
