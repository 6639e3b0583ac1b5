TALLEST_BAR = 120


def write_chart(harvests, path):
    """Write an SVG bar chart of the weight picked in each month."""
    raise NotImplementedError("write_chart")
