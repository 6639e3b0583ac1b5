def free_days(visits, needed):
    stamps, free = [], []
    for day in sorted(set(visits)):
        stamps = [earned for earned in stamps if day - earned <= 14]
        if len(stamps) == needed:
            free.append(day)
            stamps = []
        else:
            stamps.append(day)
    return free
