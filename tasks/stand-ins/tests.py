import main


def check(requests, away, expected):
    call = f"route_requests({requests!r}, {away!r})"
    result = main.route_requests(requests, away)
    assert result == expected, f"{call} returned {result!r}, expected {expected!r}"


def test_everyone_is_present():
    check(["A", "B", "A"], {}, {"A": 2, "B": 1})


def test_a_chain_of_stand_ins():
    check(["A", "C", "A", "E"], {"C": "D", "A": "B", "B": "C"}, {"D": 3, "E": 1})


def test_a_chain_that_ends_with_nobody():
    check(["A", "B", "C"], {"A": "B", "B": None}, {"front desk": 2, "C": 1})


def test_people_who_name_each_other():
    check(["A", "B", "C"], {"A": "B", "B": "A", "C": "C"}, {"front desk": 3})


def test_a_chain_that_leads_into_a_circle():
    check(["A", "E"], {"A": "B", "B": "C", "C": "D", "D": "B", "E": "F"}, {"front desk": 1, "F": 1})


def test_no_requests():
    check([], {"A": "B"}, {})
