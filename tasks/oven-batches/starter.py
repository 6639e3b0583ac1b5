def plan_batches(trays, capacity):
    pass


print(plan_batches([("rye", 220), ("buns", 180), ("pizza", 230), ("tart", 175)], 3))
