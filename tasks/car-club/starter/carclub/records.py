"""Reads the files that the booking site exports."""

import csv
from datetime import datetime
from pathlib import Path

from carclub.models import Booking, BookingError, Member


def load_members(folder):
    return [
        Member(row["id"], row["plan"], parse_rates(row["agreed_rates"]))
        for row in read_rows(Path(folder) / "members.csv")
    ]


def load_bookings(folder):
    return [parse_booking(row) for row in read_rows(Path(folder) / "bookings.csv")]


def read_rows(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def parse_rates(text):
    """Turn "day=400 km=20" into {"day": 400, "km": 20}."""
    pairs = (item.split("=") for item in text.split())
    return {name: int(cents) for name, cents in pairs}


def parse_booking(row):
    start, end = datetime.fromisoformat(row["start"]), datetime.fromisoformat(row["end"])
    if end <= start:
        raise BookingError(f"The booking of {row['car']} at {start} must end after it starts")
    return Booking(row["member"], row["car"], start, end, int(row["km"]))
