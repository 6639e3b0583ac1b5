import re
from fractions import Fraction

AMOUNT = r"\d+ \d+/\d+|\d+/\d+|\d+"


def parse_amount(text):
    return sum(Fraction(part) for part in text.split())


def format_amount(amount):
    whole, rest = divmod(amount, 1)
    return " ".join(str(part) for part in (whole, rest) if part) or "0"


def scale_line(line, factor):
    match = re.match(rf"({AMOUNT})(?:-({AMOUNT}))? ", line)
    if not match:
        return line
    amounts = [format_amount(parse_amount(text) * factor) for text in match.groups() if text]
    return f"{'-'.join(amounts)} {line[match.end() :]}"
