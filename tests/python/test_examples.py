import os
import subprocess
import sys
from pathlib import Path

import pandas as pd

import facetier
from support import SAMPLE, SOURCE, cli, place


def run(*command, **environment):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, env={**os.environ, **environment}
    ).stdout


def test_the_first_annotation_runs_on_the_installed_module(installed):
    (package,) = installed.rglob("site-packages")
    example = SOURCE / "examples/first_annotation.py"
    assert run(sys.executable, example, SAMPLE, PYTHONPATH=str(package)).count("blink from") == 2
    where = run(
        sys.executable,
        "-c",
        "import facetier as f; print(f.cmake_prefix_path)",
        PYTHONPATH=str(package),
    )
    assert Path(where.strip()) == installed.resolve()


def test_the_python_annotator_follows_the_mouth():
    run(sys.executable, SOURCE / "examples/python_annotator.py", SAMPLE)
    opening = pd.read_csv("out/carphone.signals.csv", index_col="time_ms")["mouth_opening"]
    events = facetier.read_eaf("out/carphone.eaf")["jaw@S1"].events
    assert {event.value for event in events} == {"opening", "closing"}
    for event in events:
        change = opening.loc[event.start_ms - 40 : event.end_ms].diff().sum()
        assert (change > 0) == (event.value == "opening")


def test_the_study_finds_polar_questions_above_statements(data):
    labels = pd.read_csv(data / "krsl/labels.csv")
    labels = labels[labels["clip"].str.contains("dev_upala|dom_post|mal_chit")]
    labels.to_csv("spans.csv", index=False)
    for clip in labels["clip"].unique():
        place(data / f"krsl/{clip}.gz", f"corpus/{clip}.gz")
    printed = run(sys.executable, SOURCE / "examples/contour_study.py", "corpus", "spans.csv")
    means = {line.split()[0]: float(line.split()[1]) for line in printed.splitlines()[2:]}
    assert means["polar"] > means["statement"] + 1
    assert "polar" in Path("study/sentence.contours.svg").read_text(encoding="utf-8")


def test_r_reads_the_tables():
    cli("annotate", SAMPLE, "-o", "out")
    cli("measure", "out", "--tier", "eyes", "-o", "study")
    printed = run("Rscript", SOURCE / "examples/read_tables.R", "study", "eyes", "eye_opening")
    (row,) = (line.split() for line in printed.splitlines() if "blink" in line)
    measures = pd.read_csv("study/eyes.measures.csv").query("signal == 'eye_opening'")
    assert float(row[2]) == measures.query("label == 'blink'")["duration_ms"].mean()
    assert Path("study/contours.pdf").read_bytes().startswith(b"%PDF")
