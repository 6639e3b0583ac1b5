from dataclasses import dataclass, field
from datetime import datetime


class BookingError(Exception):
    """The bookings cannot be billed as they stand."""


@dataclass(frozen=True)
class Member:
    id: str
    plan: str
    agreed_rates: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Booking:
    member_id: str
    car: str
    start: datetime
    end: datetime
    km: int


@dataclass(frozen=True)
class Line:
    hire: Booking
    fee: int
    time: int
    distance: int

    @property
    def total(self):
        return self.fee + self.time + self.distance


@dataclass(frozen=True)
class Statement:
    member: Member
    month: str
    lines: list[Line]

    @property
    def total(self):
        return sum(line.total for line in self.lines)
