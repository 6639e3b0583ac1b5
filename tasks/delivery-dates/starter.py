from datetime import date, timedelta


def due_dates(first, every):
    day = first
    while True:
        yield day
        day += timedelta(days=every)


def delivery_dates(first, every, count):
    deliveries = []
    for due in due_dates(first, every):
        if len(deliveries) == count:
            return deliveries
        deliveries.append(due)


for delivery in delivery_dates(date(2025, 3, 1), 7, 3):
    print(f"{delivery:%A %d %B}")
