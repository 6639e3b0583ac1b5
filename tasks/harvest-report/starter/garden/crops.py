import csv


class Catalogue:
    """The crops that the garden grows, and the other names that people use for them."""

    def __init__(self, other_names):
        self._crops = {
            simplify(name): crop for crop, others in other_names.items() for name in [crop, *others]
        }

    def find(self, name):
        """The catalogue's name for a crop, or None if it is unknown."""
        return self._crops.get(simplify(name))


def simplify(name):
    return " ".join(name.lower().split())


def load_catalogue(path):
    with open(path, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return Catalogue({row["crop"]: [name for name in row["other_names"].split(";") if name] for row in rows})
