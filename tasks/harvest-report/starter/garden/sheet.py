"""Reads the sheet that the volunteers fill in."""

import csv


def read_rows(path):
    """Yield each row's line number, and its cells by column name, just as they were typed."""
    with open(path, newline="", encoding="utf-8") as file:
        reader = csv.DictReader(file, restval="")
        for row in reader:
            yield reader.line_num, row


def read_harvests(path, catalogue):
    """Return the harvests, and the line numbers of the rejected rows."""
    raise NotImplementedError("read_harvests")
