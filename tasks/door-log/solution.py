def to_minutes(time):
    hours, minutes = time.split(":")
    return int(hours) * 60 + int(minutes)


def minutes_inside(lines, closing):
    totals, entered = {}, {}
    for line in lines:
        time, badge, direction = line.split()
        totals.setdefault(badge, 0)
        if direction == "in":
            entered.setdefault(badge, to_minutes(time))
        elif badge in entered:
            totals[badge] += to_minutes(time) - entered.pop(badge)
    for badge, since in entered.items():
        totals[badge] += to_minutes(closing) - since
    return totals
