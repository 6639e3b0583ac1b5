import pytest
from carclub.billing import statements_for


@pytest.fixture
def bill(tmp_path):
    """Statements for the given rows of bookings.csv and members.csv."""

    def statements(*bookings, members=("A,casual,", "B,casual,"), month="2025-05"):
        (tmp_path / "members.csv").write_text("\n".join(["id,plan,agreed_rates", *members]) + "\n")
        (tmp_path / "bookings.csv").write_text("\n".join(["member,car,start,end,km", *bookings]) + "\n")
        return statements_for(tmp_path, month)

    return statements
