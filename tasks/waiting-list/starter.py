class Tour:
    def __init__(self, places):
        self.places = places
        self.parties = {}

    def places_left(self):
        return self.places - sum(self.parties.values())

    def book(self, name, size):
        if size > self.places_left():
            return "refused"
        self.parties[name] = size
        return "booked"

    def cancel(self, name):
        del self.parties[name]


tour = Tour(4)
print(tour.book("Ana", 3))
print(tour.book("Ben", 2))
print(tour.cancel("Ana"))
