def price_rises(old, new, threshold):
    pass


print(price_rises([("ab-1", 10, 200), ("C2", 1, 50)], [("AB1", 8, 200), ("C2", 1, 51)], 5))
