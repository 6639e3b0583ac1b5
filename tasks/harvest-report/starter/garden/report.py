COLUMNS = ["crop", "pickings", "kg", "best_month"]


def write_report(harvests, path):
    """Write a CSV file with a row for each crop."""
    raise NotImplementedError("write_report")
