def plan_batches(trays, capacity):
    batches = []
    while trays:
        setting = trays[0][1]
        batch, waiting = [], []
        for name, temperature in trays:
            if len(batch) < capacity and abs(temperature - setting) <= 10:
                batch.append(name)
            else:
                waiting.append((name, temperature))
        batches.append(batch)
        trays = waiting
    return batches
