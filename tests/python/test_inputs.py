"""Corpora as they come from other people's disks: each input is used, or its fault is named."""

import json
import os
import subprocess
import unicodedata
import xml.etree.ElementTree as ET
from pathlib import Path

import pandas as pd
import pytest

import facetier
from support import PROGRAM, SOURCE, cli, edit, ffmpeg, linguists_eaf, place


@pytest.mark.parametrize(
    ("link", "file"),
    [
        ("STORY.MP4", "story.mp4"),
        ("Zoë.mp4", unicodedata.normalize("NFD", "Zoë.mp4")),
        ("my%20story.mp4", "my story.mp4"),
        ("100% #1.mp4", "100% #1.mp4"),
        ("story.mp4", "films/2019/story.mp4"),
    ],
)
def test_a_video_and_its_eaf_are_one_job_however_it_is_spelt(clips, link, file):
    place(clips[0], f"corpus/{file}")
    linguists_eaf("corpus/notes.eaf", [link])
    assert "1 of 1 inputs annotated" in cli("annotate", "corpus", "-o", "out")
    assert [eaf.name for eaf in Path("out").rglob("*.eaf")] == ["notes.eaf"]


def test_nothing_in_a_folder_is_passed_over_in_silence(clips):
    place(clips[0], "corpus/a.mp4")
    place(clips[1], "elsewhere/b.mp4")
    Path("corpus/linked").symlink_to(Path("elsewhere").resolve())
    Path("corpus/loop").symlink_to(Path("corpus").resolve())
    Path("corpus/faces.csv").write_text("frame,timestamp,x_0\n", encoding="utf-16")
    Path("corpus/a.pose").write_bytes(bytes(100))
    ffmpeg("-i", clips[0], "-frames:v", 2, "corpus/%d.png")
    text = cli("annotate", "corpus", "-o", "out")
    assert list(pd.read_csv("out/quality.csv")["source"].sort_values()) == [
        os.path.normpath("corpus/a.mp4"),
        os.path.normpath("corpus/linked/b.mp4"),
    ]
    for name in "faces.csv", "a.pose", "1.png":
        assert name in text
    assert "damaged" not in cli("annotate", "corpus/a.pose", status=1)


def test_a_table_names_only_the_columns_that_it_lacks():
    points = [f"{axis}_{n}" for axis in "xy" for n in range(68)]
    Path("t.csv").write_text(",".join(["frame", *points]) + "\n" + ",".join(["1"] * 137))
    text = cli("annotate", "t.csv", status=1)
    assert "timestamp" in text
    assert "x_0" not in text


def test_names_are_never_garbled_or_split(clips):
    for number in 0, 1:
        place(clips[number], f"{number}.mp4")

    def run(first, second, encoding="utf-8", status=0):
        Path("t.csv").write_text(f"file,signer\n0.mp4,{first}\n1.mp4,{second}", encoding=encoding)
        return cli("annotate", "t.csv", "-o", "out", status=status)

    assert "UTF-8" in run("Zoé", "Zoë", "cp1252", status=1)
    assert "line 3" in run("Émile", "émile", status=1)
    run("Zoë", unicodedata.normalize("NFD", "Zoë"))
    assert set(pd.read_csv("out/quality.csv")["signer"]) == {"Zoë"}


def test_no_command_analyses_an_amplified_video(cameras):
    cli("amplify", "anna.mp4", "-o", "big.mp4", "--range", "0-600")
    place("big.mp4", "big.f4v")
    for command in "annotate", "live", "review", "amplify":
        assert "amplified" in cli(command, "big.f4v", status=1)


def test_a_model_that_would_do_nothing_is_refused(clips):
    pose = SOURCE / "tests/released/0.3.0/pose.json"
    text = cli("annotate", clips[0], "--tracker", "classic", "--model", pose, status=None)
    assert "pose.json" in text
    assert not list(Path().rglob("*.eaf"))


def test_amplify_judges_the_pose_by_the_model_that_was_asked_for(clips):
    model = json.loads((SOURCE / "tests/released/0.3.0/pose.json").read_text())
    # To this model, every face is raised to the ceiling.
    model["pitch"]["svr"]["bias"] += 70
    Path("pose.json").write_text(json.dumps(model))
    cli("amplify", clips[0])
    assert "turned away" in cli("amplify", clips[0], "--model", "pose.json", status=1)


def test_elans_sliced_export_gives_whole_annotations(cameras):
    cli("annotate", "anna.mp4", "-o", "out")
    rows = [
        "Begin Time - msec\tEnd Time - msec\tsentence\tgloss",
        "0\t500\tpolar [a1]\tYOU [a3]",
        "500\t1200\tpolar [a1]\tGO [a4]",
        "1200\t2000\tpolar [a2]\t",
    ]
    Path("anna.txt").write_text("\n".join(rows))
    cli("measure", "out", "--spans", "anna.txt", "--tier", "sentence", "--signal", "yaw")
    table = pd.read_csv("facetier-out/sentence.measures.csv")
    assert table[["start_ms", "end_ms", "label", "gloss"]].fillna("").values.tolist() == [
        [0, 1200, "polar", "YOU|GO"],
        [1200, 2000, "polar", ""],
    ]


def test_tiers_follow_the_time_order_wherever_the_types_stand(clips):
    place(clips[0], "a.mp4")
    linguists_eaf("a.eaf", ["a.mp4"])
    kind = '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="t" TIME_ALIGNABLE="true"/>'
    edit("a.eaf", kind, "")
    edit("a.eaf", "<TIME_ORDER", kind + "<TIME_ORDER")
    cli("annotate", "a.eaf", "--in-place")
    text = Path("a.eaf").read_text(encoding="utf-8")
    assert text.index("<TIME_ORDER") < text.index("<TIER ")


def test_output_that_cannot_be_written_is_a_failure(cameras):
    linguists_eaf("a.eaf", [], [("gloss", "", [(0, 400, "A")])])
    for command in ["annotators"], ["agree", "a.eaf", "a.eaf"], ["live", "anna.mp4"]:
        with Path("a.eaf").open("rb") as unwritable:
            assert subprocess.run([PROGRAM, *command], stdout=unwritable).returncode == 1


def test_a_run_ends_with_what_was_done_what_needs_attention_and_what_to_open(clips):
    for number, clip in enumerate(clips):
        place(clip, f"corpus/{number}.mp4")
    Path("corpus/a.pose").write_bytes(bytes(100))
    lines = facetier.annotate("corpus", "out").text.splitlines()
    assert len(lines) <= len(clips) + 6
    assert any(line.startswith("warning: passed over") for line in lines[len(clips) :])
    assert lines[-3] == "6 of 6 inputs annotated; the results are in out"
    assert "quality.html" in lines[-2]
    assert lines[-1].endswith("in ELAN")


def test_elans_first_window_has_room_for_the_main_tiers(clips):
    cli("annotate", clips[0], "-o", "out")
    lists = {
        element.get("key"): [item.text for item in element]
        for element in ET.parse("out/0.pfsx").getroot()
    }
    assert lists["MultiTierViewer.TierOrder"][:3] == ["head_move@S1", "brows@S1", "eyes@S1"]
    assert lists["TimeSeriesViewer.NumberOfPanels"] == ["3"]
    assert int(lists["LayoutManager.SplitPaneDividerLocation"][0]) < 200
