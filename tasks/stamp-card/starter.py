def free_days(visits, needed):
    pass


print(free_days([1, 2, 2, 5, 6, 30, 31, 32], 2))
