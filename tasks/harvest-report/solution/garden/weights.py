import re

WEIGHT = re.compile(r"(?:(\d+)\s*x\s*)?(\d+(?:[.,]\d+)?)\s*(kg|g)")
GRAMS = {"g": 1, "kg": 1000}


def format_kg(grams):
    """1500 becomes "1.50"."""
    return f"{grams / 1000:.2f}"


def parse_weight(text):
    """The grams in a weight as a volunteer wrote it. Raises ValueError if it cannot be read."""
    match = WEIGHT.fullmatch(text.strip().lower())
    if not match:
        raise ValueError(f"Not a weight: {text!r}")
    bags, number, unit = match.groups()
    grams = round(int(bags or 1) * float(number.replace(",", ".")) * GRAMS[unit])
    if grams == 0:
        raise ValueError(f"The weight is zero: {text!r}")
    return grams
