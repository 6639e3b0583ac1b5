"""Reads the sheet that the volunteers fill in."""

import csv
from datetime import datetime

from garden.models import Harvest
from garden.weights import parse_weight


def read_rows(path):
    """Yield each row's line number, and its cells by column name, just as they were typed."""
    with open(path, newline="", encoding="utf-8") as file:
        reader = csv.DictReader(file, restval="")
        for row in reader:
            yield reader.line_num, row


def read_harvests(path, catalogue):
    """Return the harvests, and the line numbers of the rejected rows."""
    by_ticket, rejected = {}, []
    last_date = ""
    for line, row in read_rows(path):
        cells = {column: cell.strip() for column, cell in row.items()}
        if not any(cells.values()):
            continue
        last_date = cells["date"] = cells["date"] or last_date
        try:
            by_ticket[cells["ticket"]] = parse_harvest(cells, catalogue)
        except ValueError:
            rejected.append(line)
    return list(by_ticket.values()), rejected


def parse_harvest(cells, catalogue):
    crop = catalogue.find(cells["crop"])
    if crop is None:
        raise ValueError(f"Unknown crop: {cells['crop']!r}")
    return Harvest(cells["ticket"], parse_date(cells["date"]), crop, parse_weight(cells["weight"]))


def parse_date(text):
    return datetime.strptime(text, "%d/%m/%Y" if "/" in text else "%Y-%m-%d").date()
