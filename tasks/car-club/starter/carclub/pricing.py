from carclub.clock import minutes_by_band
from carclub.models import Line


def price_hire(hire, tariff):
    return Line(hire, fee=tariff.fee, time=time_charge(hire, tariff), distance=hire.km * tariff.km)


def time_charge(hire, tariff):
    """Time is charged by the minute. A fraction of a cent is dropped, once for each hire."""
    bands = minutes_by_band(hire.start, hire.end)
    return sum(minutes * tariff.hourly[band] for band, minutes in bands.items()) // 60
