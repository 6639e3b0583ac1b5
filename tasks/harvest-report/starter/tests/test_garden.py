from datetime import date

import pytest
from garden.chart import write_chart
from garden.crops import Catalogue
from garden.models import Harvest
from garden.months import months_between
from garden.report import write_report
from garden.sheet import read_harvests
from garden.weights import parse_weight

CATALOGUE = Catalogue({"kale": [], "potato": ["spuds"]})
KALE = Harvest("T1", date(2025, 6, 3), "kale", 750)


def test_the_catalogue_knows_other_names():
    assert CATALOGUE.find(" Spuds") == "potato"
    assert CATALOGUE.find("mango") is None


def test_months_run_into_the_next_year():
    assert months_between("2025-12", "2026-02") == ["2025-12", "2026-01", "2026-02"]


@pytest.mark.parametrize(("text", "grams"), [("750 g", 750), ("1,5 kg", 1500), ("3 x 250 g", 750)])
def test_a_weight(text, grams):
    assert parse_weight(text) == grams


def test_a_sheet(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text("ticket,date,bed,crop,weight\nT1,03/06/2025,north,Kale,750 g\nT2,,north,mango,1 kg\n")
    assert read_harvests(path, CATALOGUE) == ([KALE], [3])


def test_a_report(tmp_path):
    path = tmp_path / "report.csv"
    write_report([KALE], path)
    assert path.read_text().splitlines() == ["crop,pickings,kg,best_month", "kale,1,0.75,2025-06"]


def test_a_chart(tmp_path):
    path = tmp_path / "chart.svg"
    write_chart([KALE], path)
    assert "<title>2025-06: 0.75 kg</title>" in path.read_text()
