class Tour:
    def __init__(self, places):
        self.places = places
        self.parties = {}
        self.queue = {}

    def places_left(self):
        return self.places - sum(self.parties.values())

    def book(self, name, size):
        if size > self.places:
            return "refused"
        if size > self.places_left():
            self.queue[name] = size
            return "waiting"
        self.parties[name] = size
        return "booked"

    def waiting(self):
        return list(self.queue)

    def cancel(self, name):
        if name in self.queue:
            del self.queue[name]
        else:
            del self.parties[name]
        booked = []
        for other in self.waiting():
            if self.queue[other] <= self.places_left():
                self.parties[other] = self.queue.pop(other)
                booked.append(other)
        return booked
