import csv
from xml.etree import ElementTree

import pytest
from garden.chart import write_chart
from garden.report import write_report

HEADER = ["crop", "pickings", "kg", "best_month"]


@pytest.fixture
def report(tmp_path, harvests):
    """The rows of the report on the given pickings."""

    def rows(*pickings):
        path = tmp_path / "report.csv"
        write_report(harvests(*pickings), path)
        return [row for row in csv.reader(path.read_text().splitlines()) if row]

    return rows


@pytest.fixture
def chart(tmp_path, harvests):
    """The bars of the chart of the given pickings, from left to right."""

    def bars(*pickings):
        path = tmp_path / "chart.svg"
        write_chart(harvests(*pickings), path)
        root = ElementTree.parse(path).getroot()
        assert root.tag.endswith("svg")
        found = [
            {"tooltip": title.strip(), **{key: float(rect.get(key, 0)) for key in ("x", "y", "height")}}
            for rect in root.findall(".//{*}rect")
            if (title := rect.findtext("{*}title"))
        ]
        assert len({bar["x"] for bar in found}) == len(found), "Bars are on top of each other"
        return sorted(found, key=lambda bar: bar["x"])

    return bars


def test_report_totals_each_crop(report):
    assert report(("2025-06-03", "kale", 750), ("2025-06-20", "kale", 1250)) == [
        HEADER,
        ["kale", "2", "2.00", "2025-06"],
    ]


def test_report_order(report):
    rows = report(
        ("2025-06-01", "tomato", 900),
        ("2025-06-01", "kale", 900),
        ("2025-06-01", "potato", 10500),
        ("2025-06-01", "beetroot", 2000),
    )
    assert [row[0] for row in rows[1:]] == ["potato", "beetroot", "kale", "tomato"]


def test_report_best_month(report):
    rows = report(
        ("2025-06-01", "kale", 900),
        ("2025-07-01", "kale", 500),
        ("2025-07-15", "kale", 500),
        ("2025-09-01", "tomato", 400),
        ("2025-08-01", "tomato", 400),
        ("2025-10-01", "tomato", 400),
    )
    assert {row[0]: row[3] for row in rows[1:]} == {"kale": "2025-07", "tomato": "2025-08"}


def test_report_with_a_comma_in_a_name(report):
    assert report(("2025-08-09", "beans, runner", 4500))[1:] == [["beans, runner", "1", "4.50", "2025-08"]]


def test_chart_has_a_bar_for_each_month(chart):
    bars = chart(("2025-07-01", "kale", 400), ("2025-06-30", "kale", 1500), ("2025-07-31", "potato", 12000))
    assert [bar["tooltip"] for bar in bars] == ["2025-06: 1.50 kg", "2025-07: 12.40 kg"]


def test_chart_bars_are_in_proportion_on_one_baseline(chart):
    bars = chart(("2025-06-01", "kale", 1000), ("2025-07-01", "kale", 4000), ("2025-08-01", "kale", 3000))
    assert [bar["height"] for bar in bars] == pytest.approx([30, 120, 90], abs=1)
    bottoms = [bar["y"] + bar["height"] for bar in bars]
    assert max(bottoms) - min(bottoms) <= 1


def test_chart_includes_months_with_no_harvest(chart):
    bars = chart(("2026-02-01", "kale", 500), ("2025-11-20", "kale", 500))
    assert [bar["tooltip"] for bar in bars] == [
        "2025-11: 0.50 kg",
        "2025-12: 0.00 kg",
        "2026-01: 0.00 kg",
        "2026-02: 0.50 kg",
    ]
    assert [bar["height"] for bar in bars] == pytest.approx([120, 0, 0, 120], abs=0.5)


def test_chart_of_no_harvests(chart):
    assert chart() == []
