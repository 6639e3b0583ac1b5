def find_handler(person, away):
    asked = set()
    while person in away and person not in asked:
        asked.add(person)
        person = away[person]
    return "front desk" if person is None or person in away else person


def route_requests(requests, away):
    counts = {}
    for person in requests:
        handler = find_handler(person, away)
        counts[handler] = counts.get(handler, 0) + 1
    return counts
