from pathlib import Path

import pytest
from garden.crops import Catalogue, load_catalogue
from garden.sheet import read_harvests
from garden.weights import parse_weight

DATA = Path(__file__).parent.parent / "data"


@pytest.fixture
def read(tmp_path):
    """Reads the given rows, and returns the harvests as sorted tuples, with the rejected lines."""

    def read_sheet(*rows):
        path = tmp_path / "sheet.csv"
        path.write_text("\n".join(["ticket,date,bed,crop,weight", *rows]) + "\n")
        harvests, rejected = read_harvests(path, Catalogue({"kale": [], "beans, runner": ["runners"]}))
        found = [(each.ticket, f"{each.day:%Y-%m-%d}", each.crop, each.grams) for each in harvests]
        return sorted(found), list(rejected)

    return read_sheet


@pytest.mark.parametrize(
    "expected",
    [
        {"640 g": 640, "3 kg": 3000, "2KG": 2000, " 80G ": 80},
        {"1.25 kg": 1250, "0,5 kg": 500, "2.01 kg": 2010, "99.7 g": 100},
        {"4 x 125 g": 500, "2x1,5kg": 3000, "12 x 50 g": 600},
    ],
    ids=["units", "decimals", "bags"],
)
def test_weights_in_grams(expected):
    assert {text: parse_weight(text) for text in expected} == expected


@pytest.mark.parametrize(
    "texts",
    [["", "40", "kg", "two bags", "3 lb", "2 kg or so", "2 x"], ["0 g", "0,0 kg", "0 x 250 g", "-3 kg"]],
    ids=["not a weight", "zero or less"],
)
def test_weights_that_are_refused(texts):
    for text in texts:
        with pytest.raises(ValueError):
            parse_weight(text)


def test_sheet_with_both_date_forms_and_other_crop_names(read):
    assert read(" T1 , 2025-06-03 ,north, KALE ,200 g", "T2,04/07/2025,east,Runners,1 kg") == (
        [("T1", "2025-06-03", "kale", 200), ("T2", "2025-07-04", "beans, runner", 1000)],
        [],
    )


def test_sheet_skips_empty_rows_and_rejects_unreadable_ones(read):
    assert read(
        "T1,30/02/2025,north,kale,200 g",
        ",,,,",
        "T2,2025-06-03,north,mango,200 g",
        "",
        " , ,,, ",
        "T3,2025-06-03,north,kale,lots",
        "T4,2025-06-03,north,kale,200 g",
    ) == ([("T4", "2025-06-03", "kale", 200)], [2, 4, 7])


def test_sheet_with_empty_dates(read):
    assert read(
        "T1,,north,kale,100 g",
        "T2,2025-06-03,north,mango,200 g",
        "T3,,north,kale,300 g",
        ",,,,",
        "T4, ,north,kale,400 g",
        "T5,last week,north,kale,500 g",
        "T6,,north,kale,600 g",
    ) == ([("T3", "2025-06-03", "kale", 300), ("T4", "2025-06-03", "kale", 400)], [2, 3, 7, 8])


def test_sheet_with_corrections(read):
    assert read(
        "T1,2025-06-03,north,kale,20 kg",
        "T2,2025-06-04,north,kale,300 g",
        "T1 ,2025-06-02,north,runners,2 kg",
        "T2,2025-06-04,north,kale,?",
    ) == ([("T1", "2025-06-02", "beans, runner", 2000), ("T2", "2025-06-04", "kale", 300)], [5])


def test_sheet_of_the_garden():
    harvests, rejected = read_harvests(DATA / "harvest.csv", load_catalogue(DATA / "crops.csv"))
    assert list(rejected) == [9, 11, 12, 20, 26, 34, 35]
    assert len(harvests) == 22
    assert sum(harvest.grams for harvest in harvests) == 52380
