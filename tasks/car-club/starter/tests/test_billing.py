from pathlib import Path

import pytest
from carclub.billing import statements_for
from carclub.models import BookingError

DATA = Path(__file__).parent.parent / "data"


@pytest.fixture
def bill(tmp_path):
    """May's statement for one member on the casual plan, given rows of bookings.csv."""

    def statement(*bookings):
        (tmp_path / "members.csv").write_text("id,plan,agreed_rates\nA,casual,\n")
        (tmp_path / "bookings.csv").write_text("\n".join(["member,car,start,end,km", *bookings]))
        return statements_for(tmp_path, "2025-05")["A"]

    return statement


def test_a_hire_costs_a_fee_plus_time_plus_distance(bill):
    assert bill("A,van,2025-05-02 09:00,2025-05-02 11:00,10").total == 300 + 2 * 800 + 10 * 30


def test_an_evening_hire_is_charged_at_both_rates(bill):
    assert bill("A,van,2025-05-02 21:00,2025-05-02 23:00,0").total == 300 + 800 + 200


def test_an_extension_has_no_fee(bill):
    statement = bill(
        "A,van,2025-05-02 09:00,2025-05-02 10:00,0",
        "A,van,2025-05-02 10:00,2025-05-02 11:00,0",
    )
    assert statement.total == 300 + 2 * 800


def test_overlapping_bookings_are_refused(bill):
    with pytest.raises(BookingError):
        bill("A,van,2025-05-02 09:00,2025-05-02 11:00,0", "A,van,2025-05-02 10:00,2025-05-02 12:00,0")


@pytest.mark.parametrize(("member", "cents"), [("M02", 12930), ("M04", 4785), ("M05", 9250)])
def test_may_agrees_with_the_treasurer(member, cents):
    assert statements_for(DATA, "2025-05")[member].total == cents
