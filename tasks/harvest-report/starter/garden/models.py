from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Harvest:
    """One picking of one crop."""

    ticket: str
    day: date
    crop: str
    grams: int
