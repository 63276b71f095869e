"""A later run loses nothing of an earlier one, or of a person's work."""

import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import facetier
from support import PROGRAM, cli, edit, linguists_eaf, place, starts, tables

MODES = pytest.mark.parametrize(
    ("mode", "eaf"), [([], "facetier-out/story.eaf"), (["--in-place"], "story.eaf")]
)


@MODES
def test_two_ranges_add_up_to_a_whole_run(cameras, mode, eaf):
    linguists_eaf("story.eaf", ["anna.mp4"])
    cli("annotate", "story.eaf", "-o", "whole")
    cli("annotate", "story.eaf", "--range", "0-2000", *mode)
    cli("annotate", "story.eaf", "--range", "2000-9000", *mode)
    assert len(starts(eaf, "eyes@S1", "blink")) == 2
    assert facetier.read_eaf(eaf) == facetier.read_eaf("whole/story.eaf")
    assert tables("facetier-out") == tables("whole")


@MODES
def test_a_run_on_one_video_or_tier_keeps_the_others(cameras, mode, eaf):
    linguists_eaf("story.eaf", cameras)
    cli("annotate", "story.eaf", *mode)
    tiers, rows = facetier.read_eaf(eaf), tables("facetier-out")
    for part in ["--video", "2"], ["--only", "eyes"], ["--signer", "S1"]:
        cli("annotate", "story.eaf", *part, *mode)
        assert facetier.read_eaf(eaf) == tiers
        assert tables("facetier-out") == rows


def test_a_rerun_renews_only_what_nobody_has_judged(cameras):
    linguists_eaf("story.eaf", ["anna.mp4"])
    cli("annotate", "story.eaf", "--in-place", "--range", "0-2000")
    (first,) = starts("story.eaf", "eyes@S1", "blink")
    edit("story.eaf", "VALUE>blink", "VALUE>closed")
    assert "kept eyes@S1's 1 correction" in cli("annotate", "story.eaf", "--in-place")
    events = facetier.read_eaf("story.eaf")["eyes@S1"]
    judged = [(e.start_ms, e.value, e.provenance) for e in events if e.provenance != "machine"]
    assert judged == [(first, "closed", "changed")]
    assert [start > 2000 for start in starts("story.eaf", "eyes@S1", "blink")] == [True]


def test_exports_never_outlive_their_tables(cameras):
    cli("annotate", "anna.mp4", "-o", "out", "--format", "tab")
    cli("measure", "out", "--tier", "eyes", "--plot", "-o", "study")
    place("ben.mp4", "anna.mp4")
    cli("annotate", "anna.mp4", "-o", "out")
    cli("annotate", "anna.mp4", "-o", "fresh", "--format", "tab")
    assert Path("out/anna.txt").read_bytes() == Path("fresh/anna.txt").read_bytes()
    assert "eyes.contours.svg" in cli("measure", "out", "--tier", "eyes", "-o", "study")
    assert not Path("study/eyes.contours.svg").exists()


def test_runs_at_once_never_take_one_name(cameras):
    inputs = [place(video, f"{video[:-4]}/story.mp4") for video in cameras]
    runs = [subprocess.Popen([PROGRAM, "annotate", file, "-o", "out"]) for file in inputs]
    for file, run in zip(inputs, runs, strict=True):
        failed = run.wait() != 0
        linked = [file in eaf.read_text(encoding="utf-8") for eaf in Path("out").glob("*.eaf")]
        assert failed != any(linked)


def test_a_file_of_another_kind_is_never_replaced(cameras):
    cli("annotate", "anna.mp4", "--save-profile", "anna.json")
    profile = Path("anna.json").read_bytes()
    linguists_eaf("story.eaf", ["anna.mp4"], [("mouth_open", "", [(300, 900, "open")])])
    assert "profile" in cli("train", "states", "story.eaf", "-o", "anna.json", status=1)
    assert Path("anna.json").read_bytes() == profile


@pytest.mark.parametrize("kind", ["tracks", "ledger"])
def test_a_newer_releases_files_are_named_as_such_and_kept(cameras, kind):
    cli("annotate", "anna.mp4", "-o", "out")
    (ledger,) = Path("out/.facetier").glob("*.json")
    file = Path("out/anna.tracks") if kind == "tracks" else ledger
    data = file.read_bytes()
    newer = (
        data[:16] + b"c" + data[17:]
        if kind == "tracks"
        else data.replace(b'"version":1', b'"version":9')
    )
    assert newer != data
    file.write_bytes(newer)
    assert "a newer facetier" in cli("annotate", "anna.mp4", "-o", "out", "--mirrored", status=1)
    assert file.read_bytes() == newer


def test_a_replaced_eaf_and_its_backup_keep_who_may_use_them(cameras):
    eaf = Path(linguists_eaf("story.eaf", ["anna.mp4"]))
    if os.name == "posix":
        # Only root may give a file to any group.
        os.chown(eaf, -1, 4321 if os.geteuid() == 0 else (os.getgroups() or [-1])[-1])
    eaf.chmod(0o660)
    before = eaf.stat()
    cli("annotate", eaf, "--in-place")
    for after in eaf.stat(), Path("story.eaf.bak").stat():
        assert (after.st_mode, after.st_gid) == (before.st_mode, before.st_gid)


def test_an_offset_moves_a_plugins_moments_and_not_its_lengths(cameras):
    measures = {"top_ms": "A moment", "hold_ms": "A length"}

    @facetier.annotator(
        needs=["yaw"], tiers=[facetier.TierInfo("own", {"yes": "So"}, measures=measures)]
    )
    def marks(signals):
        return {"own": [facetier.Event(2002, 3003, "yes", 1, {"top_ms": 2500, "hold_ms": 300})]}

    linguists_eaf("story.eaf", [("anna.mp4", 1000)])
    cli("annotate", "story.eaf")
    facetier.annotate("story.eaf", plugin=marks)
    row = pd.read_csv("facetier-out/story.events.csv").query("value == 'yes'").iloc[0]
    assert (row["start_ms"], row["top_ms"], row["hold_ms"]) == (1002, 1500, 300)
