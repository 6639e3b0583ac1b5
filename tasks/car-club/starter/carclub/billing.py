from collections import defaultdict

from carclub.clock import month_of
from carclub.hires import join_bookings
from carclub.models import Statement
from carclub.pricing import price_hire
from carclub.records import load_bookings, load_members
from carclub.tariffs import tariff_for


def statements_for(folder, month):
    """Map each member's id to their Statement for a month such as "2025-05"."""
    hires_by_member = defaultdict(list)
    for hire in join_bookings(load_bookings(folder)):
        if month_of(hire.start) == month:
            hires_by_member[hire.member_id].append(hire)

    return {
        member.id: make_statement(member, month, hires_by_member[member.id])
        for member in load_members(folder)
    }


def make_statement(member, month, hires):
    tariff = tariff_for(member)
    in_order = sorted(hires, key=lambda hire: hire.start)
    return Statement(member, month, [price_hire(hire, tariff) for hire in in_order])
