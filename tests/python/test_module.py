import _thread
import contextlib
import inspect
import pickle
import random
import re
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import facetier
from support import SAMPLE, cli, ffmpeg, place, tables


def test_a_function_writes_what_its_command_writes():
    shares = []
    report = facetier.annotate(
        SAMPLE,
        "python",
        set={"brows.sensitivity": 2},
        only=["brows", "eyes"],
        range=(500, 3500),
        participant="Ännä",
        progress=shares.append,
    )
    options = ["--set", "brows.sensitivity=2", "--only", "brows,eyes", "--range", "500-3500"]
    text = cli("annotate", SAMPLE, "-o", "shell", *options, "--participant", "Ännä")
    assert tables("python") == tables("shell")
    assert str(report) == text.replace(" shell", " python")
    assert Path("python/carphone.eaf") in report.files
    assert report.details["inputs"][0]["frames"] == 120
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_every_option_of_every_command_is_a_keyword():
    def commands(*group):
        listed = cli(*group, "--help").partition("SUBCOMMANDS:")[2]
        for name in re.findall(r"^  (\w+)", listed, re.MULTILINE):
            yield from list(commands(*group, name)) or [(*group, name)]

    found = set(commands()) - {("elan", "recognize")}
    assert {("annotate",), ("train", "states")} < found
    for command in found:
        keywords = inspect.signature(getattr(facetier, "_".join(command))).parameters
        options = re.findall(r"^ +(?:-\w, +)?--([\w-]+)", cli(*command, "--help"), re.MULTILINE)
        assert {option.replace("-", "_") for option in options} - {"help"} <= {
            keyword.rstrip("_") for keyword in keywords
        }


def test_arrays_and_tiers_are_those_of_the_tables():
    (signer,) = facetier.analyse(SAMPLE, "out")
    assert [file.name for file in Path("out").glob("[!.]*")] == ["carphone.tracks"]
    facetier.annotate(SAMPLE, "out")
    for frame, name in (signer.signals_frame(), "signals"), (signer.events_frame(), "events"):
        written = pd.read_csv(f"out/carphone.{name}.csv").dropna(axis=1, how="all")
        pd.testing.assert_frame_equal(frame[written.columns], written, check_dtype=False, atol=1e-3)
    blinks = [(e.start_ms, e.end_ms) for e in signer.tiers["eyes"] if e.value == "blink"]
    assert any(start <= signer.time_ms[42] < end for start, end in blinks)
    in_eaf = facetier.read_eaf("out/carphone.eaf")["eyes@S1"]
    assert in_eaf.participant == "S1"
    assert [(e.start_ms, e.end_ms) for e in in_eaf if e.value == "blink"] == blinks


def test_landmarks_lie_where_the_parts_are_and_are_unknown_without_the_face():
    ffmpeg("-i", SAMPLE, "-vf", "drawbox=t=fill:enable='between(n,50,69)'", "gap.mp4")
    (signer,) = pickle.loads(pickle.dumps(facetier.analyse("gap.mp4", "out")))
    with contextlib.chdir("out"):
        landmarks = signer.landmarks()
    assert landmarks.points.shape == (120, 144, 3)
    assert np.isnan(landmarks.points[50:70]).all()
    brow, left, right, lips = (
        landmarks.region(name)[10].mean(axis=0)
        for name in ("left_brow", "left_eye", "right_eye", "outer_lips")
    )
    assert brow[1] < left[1] < lips[1]
    assert right[0] < left[0]
    frame = facetier.read_landmarks("out/gap.tracks").to_frame()
    np.testing.assert_array_equal(frame["jaw_8_y"], landmarks.region("jaw")[:, 8, 1])


def test_errors_are_typed_and_name_the_cause(clips):
    Path("bad.mp4").write_text("no video")
    with pytest.raises(facetier.InputsFailed, match=r"bad.mp4: is not a video") as failure:
        facetier.annotate(["bad.mp4", clips[0]], "out")
    assert Path("out/0.eaf") in failure.value.result.files
    with pytest.raises(facetier.FileError, match=r"none.eaf: no such file"):
        facetier.read_eaf("none.eaf")
    with pytest.raises(facetier.UsageError, match=r"did you mean 'brows.sensitivity'"):
        facetier.annotate(clips[0], set={"brows.sensitivty": 2})
    with pytest.raises(TypeError, match="threads takes int, not 'two'"):
        facetier.annotate(clips[0], threads="two")
    with pytest.raises(TypeError, match="did you mean 'mirrored'"):
        facetier.analyse(clips[0], mirored=True)


@pytest.fixture
def long_video():
    ffmpeg("-stream_loop", 200, "-i", SAMPLE, "-c", "copy", "long.mp4")
    return "long.mp4"


def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_work(long_video):
    started = threading.Event()
    threading.Thread(target=lambda: started.wait(60) and _thread.interrupt_main()).start()
    with pytest.raises(KeyboardInterrupt):
        facetier.annotate(long_video, "out", progress=lambda share: share and started.set())
    assert not [file for file in Path("out").rglob("*") if file.is_file()]


def test_an_error_in_the_progress_function_stops_the_work(long_video):
    with pytest.raises(ZeroDivisionError):
        facetier.amplify(long_video, "out/long.mp4", progress=lambda share: 1 / 0)
    assert not list(Path("out").glob("*.mp4"))


def test_any_tiers_come_back_from_an_eaf_as_they_were():
    chance = random.Random(1)
    for _ in range(20):
        tiers = {}
        for name in chance.sample(["a", "<b>", "ü & é", "x@S1", '"q"'], 3):
            times = sorted(chance.sample(range(100_000), 2 * chance.randrange(8)))
            events = [
                facetier.Event(start, end, "".join(chance.choices("a<&>'\"]手", k=4)))
                for start, end in zip(times[::2], times[1::2], strict=True)
            ]
            tiers[name] = facetier.Tier(name, events, chance.choice(["", "Ö"]))
        facetier.write_eaf("own.eaf", tiers)
        assert facetier.read_eaf("own.eaf") == tiers


def test_written_tiers_are_a_persons_work(clips):
    place(clips[0], "a.mp4")
    mine = facetier.Tier("brows@S1", [facetier.Event(0, 100, "mine")])
    facetier.write_eaf("a.eaf", [mine], video="a.mp4")
    facetier.annotate("a.eaf", in_place=True)
    before = Path("a.eaf").read_bytes()
    tiers = facetier.read_eaf("a.eaf")
    assert tiers["brows@S1"] == mine
    assert "brows@S1-auto" in tiers

    gloss = facetier.Tier("gloss", [facetier.Event(5, 50, "HOUSE")])
    facetier.write_eaf("copy/b.eaf", [gloss], base="a.eaf")
    assert facetier.read_eaf("copy/b.eaf") == {**tiers, "gloss": gloss}
    with pytest.raises(facetier.FileError, match="not overwritten"):
        facetier.write_eaf("a.eaf", [gloss], base="a.eaf")
    with pytest.raises(facetier.UsageError, match="already a tier"):
        facetier.write_eaf("c.eaf", [mine], base="a.eaf")
    with pytest.raises(facetier.UsageError, match="overlaps"):
        facetier.write_eaf("c.eaf", [facetier.Tier("t", [*mine, *gloss])])
    assert Path("a.eaf").read_bytes() == before


def test_live_gives_each_event_to_a_function_which_can_stop_it():
    events = []
    facetier.live(str(SAMPLE), only="eyes", receive=events.append)
    assert [event["value"] for event in events].count("blink") == 2
    with pytest.raises(KeyError, match="no such key"):
        facetier.live(str(SAMPLE), receive=lambda event: event["no such key"])
