def choose_seats(row, size):
    allowed = []
    for start in range(len(row) - size + 1):
        left, block, right = "#" + row[:start], row[start : start + size], row[start + size :] + "#"
        if "#" not in block and not left.endswith("#.") and not right.startswith(".#"):
            allowed.append(start)
    return min(allowed, key=lambda start: abs(2 * start + size - len(row)), default=-1)
