import re
from fractions import Fraction

AMOUNT = r"\d+"


def parse_amount(text):
    return Fraction(int(text))


def format_amount(amount):
    return str(int(amount))


def scale_line(line, factor):
    match = re.match(rf"({AMOUNT}) ", line)
    if not match:
        return line
    amount = format_amount(parse_amount(match[1]) * factor)
    return f"{amount} {line[match.end() :]}"


for example in ["4 eggs", "1 1/2 cups flour", "2-3 apples", "salt to taste"]:
    print(scale_line(example, Fraction(3, 2)))
