"""The booking site records each extension as a new booking. This module puts the pieces together."""

from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from carclub.models import BookingError


def join_bookings(bookings):
    """Return one booking for each hire."""
    in_order = sorted(bookings, key=attrgetter("car", "start"))
    hires = []
    for _, of_one_car in groupby(in_order, key=attrgetter("car")):
        hires.extend(join_for_car(of_one_car))
    return hires


def join_for_car(bookings):
    hires = []
    for booking in bookings:
        last = hires[-1] if hires else None
        if last and booking.start < last.end:
            raise BookingError(f"{booking.car} is booked twice at {booking.start}")
        if last and extends(last, booking):
            hires[-1] = replace(last, end=booking.end, km=last.km + booking.km)
        else:
            hires.append(booking)
    return hires


def extends(hire, booking):
    return booking.member_id == hire.member_id and booking.start == hire.end
