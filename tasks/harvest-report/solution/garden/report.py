import csv
from collections import Counter, defaultdict

from garden.months import month_of
from garden.weights import format_kg

COLUMNS = ["crop", "pickings", "kg", "best_month"]


def write_report(harvests, path):
    """Write a CSV file with a row for each crop."""
    pickings = Counter()
    monthly = defaultdict(Counter)
    for harvest in harvests:
        pickings[harvest.crop] += 1
        monthly[harvest.crop][month_of(harvest.day)] += harvest.grams

    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for crop in sorted(monthly, key=lambda crop: (-monthly[crop].total(), crop)):
            grams = monthly[crop]
            best_month = max(sorted(grams), key=grams.get)
            writer.writerow([crop, pickings[crop], format_kg(grams.total()), best_month])
