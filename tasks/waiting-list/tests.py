import main


def tour_with(places, **parties):
    """A tour, and a check whose message says how the tour began."""
    tour = main.Tour(places)
    for name, size in parties.items():
        tour.book(name, size)

    def check(call, result, expected):
        start = f"Tour({places}) after booking {parties}"
        assert result == expected, f"{start}: {call} returned {result!r}, expected {expected!r}"

    return tour, check


def test_a_party_waits_only_if_it_does_not_fit():
    tour, check = tour_with(4, A=3)
    check("book('B', 4)", tour.book("B", 4), "waiting")
    check("then book('C', 1)", tour.book("C", 1), "booked")
    check("then waiting()", tour.waiting(), ["B"])


def test_a_party_larger_than_the_tour_does_not_wait():
    tour, check = tour_with(4)
    check("book('A', 5)", tour.book("A", 5), "refused")
    check("then waiting()", tour.waiting(), [])


def test_cancelling_books_several_parties_in_order():
    tour, check = tour_with(5, A=5, D=2, C=1, B=1)
    check("cancel('A')", tour.cancel("A"), ["D", "C", "B"])
    check("then places_left()", tour.places_left(), 1)


def test_parties_that_do_not_fit_keep_their_turn():
    tour, check = tour_with(6, A=3, B=3, E=4, D=2, C=2)
    check("cancel('A')", tour.cancel("A"), ["D"])
    check("then waiting()", tour.waiting(), ["E", "C"])


def test_a_waiting_party_cancels():
    tour, check = tour_with(2, A=2, B=1, C=1)
    check("cancel('B')", tour.cancel("B"), [])
    check("then waiting()", tour.waiting(), ["C"])


def test_a_party_cannot_cancel_twice():
    tour, check = tour_with(2, A=2)
    check("cancel('A')", tour.cancel("A"), [])
    try:
        tour.cancel("A")
    except KeyError:
        return
    raise AssertionError("cancel with an unknown name did not raise KeyError")
