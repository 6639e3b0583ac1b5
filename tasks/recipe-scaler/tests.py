from fractions import Fraction

import main


def check(line, factor, expected):
    call = f"scale_line({line!r}, {factor!r})"
    result = main.scale_line(line, factor)
    assert result == expected, f"{call} returned {result!r}, expected {expected!r}"


def test_results_are_exact():
    check("3 eggs", Fraction(1, 4), "3/4 eggs")
    check("10 figs", Fraction(1, 4), "2 1/2 figs")


def test_fractions():
    check("3/4 cup milk", 4, "3 cup milk")
    check("1/12 tsp salt", 2, "1/6 tsp salt")


def test_mixed_numbers():
    check("2 2/3 cups oats", 2, "5 1/3 cups oats")


def test_ranges():
    check("4-6 plums", 2, "8-12 plums")
    check("1/2-1 1/4 tsp chilli", 3, "1 1/2-3 3/4 tsp chilli")


def test_only_the_amount_at_the_start_changes():
    check("1/2 leek, in 1-2 cm rings", 2, "1 leek, in 1-2 cm rings")
    check("2 400 g tins", 2, "4 400 g tins")
    check("juice of 1/2 lemon", 2, "juice of 1/2 lemon")
