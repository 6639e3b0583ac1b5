from datetime import date

import pytest
from garden.models import Harvest


@pytest.fixture
def harvests():
    """Makes harvests from (date, crop, grams)."""

    def make(*pickings):
        return [
            Harvest(f"T{number}", date.fromisoformat(day), crop, grams)
            for number, (day, crop, grams) in enumerate(pickings)
        ]

    return make
