"""The price list, and what each member pays."""

from dataclasses import dataclass, replace


@dataclass
class Tariff:
    fee: int
    hourly: dict[str, int]
    km: int


PLANS = {
    "casual": Tariff(fee=300, hourly={"day": 800, "night": 200}, km=30),
    "regular": Tariff(fee=150, hourly={"day": 600, "night": 120}, km=25),
}


def tariff_for(member):
    """The member's plan, with their agreed rates in place of the listed ones."""
    tariff = replace(PLANS[member.plan])
    for name, cents in member.agreed_rates.items():
        if name in tariff.hourly:
            tariff.hourly[name] = cents
        elif name in ("fee", "km"):
            setattr(tariff, name, cents)
        else:
            raise ValueError(f"{member.id} has an unknown rate: {name}")
    return tariff
