from pathlib import Path

from carclub.billing import statements_for
from carclub.printing import format_statement

DATA = Path(__file__).parent / "data"
MONTH = "2025-05"


def main():
    for statement in statements_for(DATA, MONTH).values():
        print(format_statement(statement), end="\n\n")


if __name__ == "__main__":
    main()
