"""The check of the accuracy figures can fail, and its quick part covers every tier."""

import sys
import tomllib

import pytest

import facetier
from support import SOURCE

sys.path.append(str(SOURCE / "bench"))
import accuracy

TABLE = {
    ("states", "brows MCC"): accuracy.Expected(0.7, "higher", 0.01),
    ("pose", "yaw error"): accuracy.Expected(3, "lower", 0.1),
    ("synthetic", "range ratio"): accuracy.Expected(0.9, "nearer 1", 0.02),
}
PRINTED = (
    "== states\n  brows MCC = 0.695\n== pose\n  yaw error = 2\n== synthetic\n  range ratio = 1"
)


def faults(printed):
    return list(accuracy.faults(accuracy.figures_in(printed.splitlines()), TABLE))


def test_gains_and_rounding_pass():
    assert faults(PRINTED) == []


@pytest.mark.parametrize(
    ("before", "after", "fault"),
    [
        ("0.695", "0.68", "brows MCC went from 0.7 to 0.68"),
        ("0.695", "nan", "brows MCC went from 0.7 to nan"),
        ("error = 2", "error = 3.2", "yaw error went"),
        ("ratio = 1", "ratio = 1.2", "range ratio went"),
        ("  yaw error = 2\n", "", "yaw error was not measured"),
        ("== pose", "  eyes MCC = 1\n== pose", "eyes MCC is 1.0, and has no row"),
    ],
)
def test_a_drop_or_a_missing_figure_fails(before, after, fault):
    (found,) = faults(PRINTED.replace(before, after))
    assert fault in found


def test_the_quick_part_has_a_figure_for_every_tier():
    names = [
        name
        for (report, name), expected in accuracy.read_table().items()
        if report in accuracy.QUICK and expected.value > expected.slack
    ]
    scored = {name.split()[0] for name in names}
    assert set(tomllib.loads(facetier.annotators(toml=True).text)["tiers"]) <= scored
