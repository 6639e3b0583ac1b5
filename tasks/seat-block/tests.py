import main


def check(row, size, expected):
    call = f"choose_seats({row!r}, {size!r})"
    result = main.choose_seats(row, size)
    assert result == expected, f"{call} returned {result!r}, expected {expected!r}"


def test_the_middle_of_an_empty_row():
    check("........", 2, 3)
    check(".......", 3, 2)


def test_a_tie_goes_to_the_left():
    check(".......", 2, 2)
    check("..###..", 2, 0)


def test_no_lone_seat_beside_a_taken_one():
    check("##....##", 2, 2)
    check("..#...####", 2, 0)


def test_no_lone_seat_at_an_end_of_the_row():
    check(".....", 3, 0)
    check("....", 3, -1)


def test_lone_seats_elsewhere_do_not_matter():
    check(".#.#...", 3, 4)


def test_no_room():
    check("..#..", 3, -1)
    check("..", 3, -1)
