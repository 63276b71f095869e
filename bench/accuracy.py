"""The figures of docs/accuracy.md: accuracy [--check] [--quick] [REPORT...]

`--check` compares each figure with accuracy.csv, and fails on a drop. `--quick` runs the reports
that between them cover every tier.
"""

import csv
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

TABLE = Path(__file__).with_name("accuracy.csv")
QUICK = ["tracking", "states", "blinks", "movements", "mouthing", "acted"]

#: By report and name.
Figures = dict[tuple[str, str], float]


@dataclass(frozen=True)
class Expected:
    value: float
    #: "higher", "lower", or "nearer 1" for a ratio of measured to true.
    better: str
    #: What another processor's rounding may cost.
    slack: float

    def drop(self, value: float) -> float:
        return {
            "higher": self.value - value,
            "lower": value - self.value,
            "nearer 1": abs(value - 1) - abs(self.value - 1),
        }[self.better]


def read_table(file: Path = TABLE) -> dict[tuple[str, str], Expected]:
    with file.open(encoding="utf-8", newline="") as table:
        return {
            (row["report"], row["figure"]): Expected(
                float(row["value"]), row["better"], float(row["slack"])
            )
            for row in csv.DictReader(table)
        }


def figures_in(lines: Iterable[str]) -> Figures:
    figures = {}
    report = ""
    for line in lines:
        if line.startswith("== "):
            report = line[3:].strip()
        elif " = " in line:
            name, value = line.split(" = ")
            figures[report, name.strip()] = float(value)
    return figures


def faults(measured: Figures, table: dict[tuple[str, str], Expected]) -> Iterator[str]:
    for key in measured.keys() - table.keys():
        yield f"{': '.join(key)} is {measured[key]}, and has no row in {TABLE.name}"
    for key, expected in table.items():
        if key not in measured:
            yield f"{': '.join(key)} was not measured"
        # Written so that NaN fails too.
        elif not expected.drop(measured[key]) <= expected.slack:
            yield f"{': '.join(key)} went from {expected.value} to {measured[key]}"


def main(build: Path, data: Path, choices: list[str]) -> None:
    reports = [choice for choice in choices if choice not in ("--check", "--quick")]
    if "--quick" in choices:
        reports += QUICK
    command = [str(build / "bin/facetier_bench"), str(data), str(build / "training"), *reports]
    lines = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as bench:
        for line in bench.stdout or ():
            print(line, end="", flush=True)
            lines.append(line)
    if bench.returncode != 0:
        sys.exit(bench.returncode)
    if "--check" in choices:
        table = {key: row for key, row in read_table().items() if not reports or key[0] in reports}
        if found := sorted(faults(figures_in(lines), table)):
            sys.exit("\nThe accuracy check fails:\n  " + "\n  ".join(found))
        print(f"\nAll {len(table)} figures hold.")
