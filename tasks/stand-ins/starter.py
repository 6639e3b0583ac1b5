def route_requests(requests, away):
    pass


print(route_requests(["Ana", "Ben", "Cy", "Di"], {"Ana": "Ben", "Ben": "Cy", "Di": None}))
