def minutes_inside(lines, closing):
    pass


print(minutes_inside(["09:15 B7 in", "09:45 B7 out", "17:00 C2 in", "17:20 C2 in"], "18:00"))
