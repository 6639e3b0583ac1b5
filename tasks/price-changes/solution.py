def item_prices(packs):
    prices = {}
    for code, size, price in packs:
        code = code.upper().replace("-", "")
        if code not in prices or price / size < prices[code]:
            prices[code] = price / size
    return prices


def price_rises(old, new, threshold):
    before, after = item_prices(old), item_prices(new)
    rises = [(code, round(100 * (after[code] / before[code] - 1))) for code in before if code in after]
    return sorted([pair for pair in rises if pair[1] >= threshold], key=lambda pair: (-pair[1], pair[0]))
