def format_kg(grams):
    """1500 becomes "1.50"."""
    return f"{grams / 1000:.2f}"


def parse_weight(text):
    """The grams in a weight as a volunteer wrote it. Raises ValueError if it cannot be read."""
    raise NotImplementedError("parse_weight")
