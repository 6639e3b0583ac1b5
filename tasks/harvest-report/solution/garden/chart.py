from collections import Counter

from garden import svg
from garden.months import month_of, months_between
from garden.weights import format_kg

TALLEST_BAR = 120
BAR_WIDTH = 40
GAP = 20
BASELINE = GAP + TALLEST_BAR


def write_chart(harvests, path):
    """Write an SVG bar chart of the weight picked in each month."""
    grams = Counter()
    for harvest in harvests:
        grams[month_of(harvest.day)] += harvest.grams
    months = months_between(min(grams), max(grams)) if grams else []

    pieces = []
    for index, month in enumerate(months):
        x = GAP + index * (BAR_WIDTH + GAP)
        height = TALLEST_BAR * grams[month] / max(grams.values())
        tooltip = f"{month}: {format_kg(grams[month])} kg"
        pieces.append(svg.bar(x, BASELINE - height, BAR_WIDTH, height, tooltip))
        pieces.append(svg.label(x + BAR_WIDTH / 2, BASELINE + 18, month))

    with open(path, "w", encoding="utf-8") as file:
        file.write(svg.document(GAP + len(months) * (BAR_WIDTH + GAP), BASELINE + 30, pieces))
