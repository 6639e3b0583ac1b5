from pathlib import Path

import pytest
from carclub.billing import statements_for
from carclub.models import BookingError

# The casual plan.
FEE, DAY, NIGHT, KM = 300, 800, 200, 30


def line_totals(statement):
    return sorted(line.total for line in statement.lines)


def totals(statements):
    return {member: statement.total for member, statement in statements.items()}


def same_trip(*members):
    """Each member has an hour of day, an hour of night and 10 km, on a day of their own."""
    return [
        f"{member},van,2025-05-{day} 21:00,2025-05-{day} 23:00,10" for day, member in enumerate(members, 10)
    ]


@pytest.mark.parametrize(
    ("start", "end", "day_hours", "night_hours"),
    [
        ("2025-05-06 06:45", "2025-05-06 07:30", 0.5, 0.25),
        ("2025-05-06 00:00", "2025-05-06 12:00", 5, 7),
        ("2025-05-06 03:00", "2025-05-08 09:00", 32, 22),
    ],
    ids=["short", "half a day", "several days"],
)
def test_time_is_charged_at_the_right_rates(bill, start, end, day_hours, night_hours):
    assert bill(f"A,van,{start},{end},0")["A"].total == FEE + day_hours * DAY + night_hours * NIGHT


def test_time_of_several_hires(bill):
    statements = bill(
        "A,van,2025-05-02 02:00,2025-05-02 07:00,0",
        "A,van,2025-05-04 06:00,2025-05-04 08:00,0",
        "A,van,2025-05-06 07:00,2025-05-06 22:00,0",
        "A,van,2025-05-31 22:00,2025-06-01 08:00,0",
    )
    times = [5 * NIGHT, NIGHT + DAY, 15 * DAY, 9 * NIGHT + DAY]
    assert line_totals(statements["A"]) == sorted(FEE + time for time in times)


@pytest.mark.parametrize("step", [1, -1], ids=["in order", "in reverse"])
def test_hires_pay_one_fee_each(bill, step):
    bookings = [
        "A,van,2025-05-06 09:00,2025-05-06 11:00,10",
        "B,hatch,2025-05-06 10:00,2025-05-06 12:00,0",
        "A,van,2025-05-06 11:00,2025-05-06 13:00,5",
        "B,hatch,2025-05-06 12:00,2025-05-06 14:00,0",
        "A,van,2025-05-06 13:00,2025-05-06 14:00,1",
    ]
    statements = bill(*bookings[::step])
    assert line_totals(statements["A"]) == [FEE + 5 * DAY + 16 * KM]
    assert line_totals(statements["B"]) == [FEE + 4 * DAY]


def test_hires_on_a_busy_day(bill):
    statements = bill(
        "A,van,2025-05-06 08:00,2025-05-06 10:00,0",
        "A,hatch,2025-05-06 09:00,2025-05-06 12:00,0",
        "A,van,2025-05-06 10:00,2025-05-06 12:00,0",
        "B,van,2025-05-06 12:00,2025-05-06 13:00,0",
        "B,estate,2025-05-06 13:00,2025-05-06 15:00,0",
        "B,estate,2025-05-06 15:15,2025-05-06 18:15,0",
    )
    assert line_totals(statements["A"]) == [FEE + 3 * DAY, FEE + 4 * DAY]
    assert line_totals(statements["B"]) == [FEE + DAY, FEE + 2 * DAY, FEE + 3 * DAY]


def test_hires_belong_to_the_month_in_which_they_start(bill):
    bookings = [
        "A,van,2025-05-31 20:00,2025-06-01 08:00,0",
        "B,hatch,2025-05-31 21:00,2025-05-31 22:00,0",
        "A,van,2025-06-01 08:00,2025-06-01 10:00,0",
    ]
    assert bill(*bookings)["A"].total == FEE + 5 * DAY + 9 * NIGHT
    assert bill(*bookings, month="2025-06")["A"].total == 0


def test_hires_that_overlap_are_refused(bill):
    with pytest.raises(BookingError):
        bill(
            "A,van,2025-05-06 09:00,2025-05-06 15:00,0",
            "A,hatch,2025-05-06 10:00,2025-05-06 11:00,0",
            "B,van,2025-05-06 14:00,2025-05-06 16:00,0",
        )


@pytest.mark.parametrize(
    ("agreed", "cents"),
    [
        ("day=500", FEE + 500 + NIGHT + 10 * KM),
        ("night=0 fee=100 km=10", 100 + DAY + 0 + 10 * 10),
    ],
    ids=["one rate", "several rates"],
)
def test_rates_are_right_for_each_member(bill, agreed, cents):
    statements = bill(*same_trip("A", "B", "C"), members=["A,casual,", f"B,casual,{agreed}", "C,casual,"])
    listed = FEE + DAY + NIGHT + 10 * KM
    assert totals(statements) == {"A": listed, "B": cents, "C": listed}


def test_rates_of_two_members_with_agreements(bill):
    statements = bill(*same_trip("A", "B"), members=["A,regular,day=400", "B,regular,night=60"])
    assert totals(statements) == {"A": 150 + 400 + 120 + 250, "B": 150 + 600 + 60 + 250}


def test_rates_follow_the_members_file(bill):
    assert bill(*same_trip("A"), members=["A,casual,day=500"])["A"].total == FEE + 500 + NIGHT + 10 * KM
    assert bill(*same_trip("A"), members=["A,casual,"])["A"].total == FEE + DAY + NIGHT + 10 * KM


def test_month_of_may():
    statements = statements_for(Path(__file__).parent.parent / "data", "2025-05")
    expected = {"M01": 27930, "M02": 12930, "M03": 13910, "M04": 4785, "M05": 9250, "M06": 8680}
    assert totals(statements) == expected


def test_month_with_other_members_and_bookings(bill):
    statements = bill(
        "B,van,2025-09-09 08:00,2025-09-09 10:00,20",
        "A,hatch,2025-09-09 06:00,2025-09-09 09:00,30",
        "B,van,2025-09-09 05:00,2025-09-09 08:00,40",
        members=["A,casual,night=100", "B,casual,", "C,regular,"],
        month="2025-09",
    )
    assert totals(statements) == {
        "A": FEE + 100 + 2 * DAY + 30 * KM,
        "B": FEE + 2 * NIGHT + 3 * DAY + 60 * KM,
        "C": 0,
    }
