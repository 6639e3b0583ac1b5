from collections import Counter
from pathlib import Path

from garden.chart import write_chart
from garden.crops import load_catalogue
from garden.report import write_report
from garden.sheet import read_harvests, read_rows

HERE = Path(__file__).parent
SHEET = HERE / "data" / "harvest.csv"
OUT = HERE / "out"


def print_beds():
    beds = Counter(row["bed"].strip() for _, row in read_rows(SHEET) if row["bed"].strip())
    print("Rows for each bed:")
    for bed, count in sorted(beds.items()):
        print(f"  {bed:<12}{count:>3}")


def write_files():
    harvests, rejected = read_harvests(SHEET, load_catalogue(HERE / "data" / "crops.csv"))
    print(f"Read {len(harvests)} harvests. Rejected lines: {rejected}")
    OUT.mkdir(exist_ok=True)
    write_report(harvests, OUT / "report.csv")
    print("Wrote out/report.csv")
    write_chart(harvests, OUT / "chart.svg")
    print("Wrote out/chart.svg")


if __name__ == "__main__":
    print_beds()
    try:
        write_files()
    except NotImplementedError as error:
        print(f"Still to write: {error}")
