import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import facetier
from support import SAMPLE, cli, ffmpeg


def declared(function, **outputs):
    outputs = outputs or {"tiers": [facetier.TierInfo("own", {"yes": "So"})]}
    return facetier.annotator(needs=["eye_opening"], **outputs)(function)


def test_a_function_marks_frames_and_never_those_without_a_face():
    ffmpeg("-i", SAMPLE, "-vf", "drawbox=t=fill:enable='between(n,50,69)'", "gap.mp4")

    def late(signals, after):
        return {"own": signals["time_ms"] >= after, "twice": 2 * signals["eye_opening"]}

    annotator = declared(
        late,
        tiers=[facetier.TierInfo("own", {"yes": "So"})],
        signals=[facetier.SignalInfo("twice")],
        parameters=[facetier.Parameter("after", 0, 0, 4000)],
    )
    facetier.annotate("gap.mp4", "out", plugin=annotator, set={"late.after": 1000}, format="json")
    events = [(e.start_ms, e.end_ms, e.value) for e in facetier.read_eaf("out/gap.eaf")["own@S1"]]
    assert events[:3] == [(1001, 1669, "yes"), (1669, 2336, "unknown"), (2336, 4004, "yes")]
    signals = pd.read_csv("out/gap.signals.csv")
    np.testing.assert_allclose(signals["twice"], 2 * signals["eye_opening"], atol=2e-3)
    assert "twice@S1" in Path("out/gap.S1.curves.xml").read_text()
    assert "--set late.after=0" in facetier.annotators(plugin=annotator).text


def test_a_function_gives_events_with_measures(clips):
    def spans(signals):
        return {"own": [facetier.Event(90, 300, "yes", 0.5, {"size": 3})]}

    tier = facetier.TierInfo("own", {"yes": "So"}, measures={"size": "How much"})
    (signer,) = facetier.analyse(clips[0], plugin=declared(spans, tiers=[tier]))
    assert signer.tiers["own"].events == [facetier.Event(101, 301, "yes", 0.5, {"size": 3})]


def test_a_changed_function_is_never_taken_for_finished_work(clips):
    for value, count in (True, 1), (False, 0):

        def constant(signals, value=value):
            return {"own": np.full(len(signals["time_ms"]), value)}

        facetier.annotate(clips[0], "out", plugin=declared(constant))
        assert len(facetier.read_eaf("out/0.eaf")["own@S1"]) == count


@pytest.mark.parametrize(
    ("give", "message"),
    [
        (lambda frames: 1 / 0, "ZeroDivisionError"),
        (lambda frames: {}, r"keys \['own'\]"),
        (lambda frames: {"own": ["yes"]}, r"shape \(1,\)"),
        (lambda frames: {"own": ["no"] * frames}, "a value that it does not declare"),
        (lambda frames: {"own": [facetier.Event(0, 300, "yes")] * 2}, "overlaps"),
        (lambda frames: {"own": [facetier.Event(600, 400, "yes")]}, "is empty"),
    ],
)
def test_a_function_that_strays_fails_the_input(clips, give, message):
    def stray(signals):
        return give(len(signals["time_ms"]))

    with pytest.raises(facetier.InputsFailed, match=message):
        facetier.annotate(clips[0], "out", plugin=declared(stray))
    assert not Path("out/0.eaf").exists()


@pytest.mark.parametrize("name", ["yaw", "time_ms", "a,b"])
def test_a_name_that_would_spoil_a_table_is_refused(name):
    def own(signals):
        return {}

    with pytest.raises(facetier.UsageError, match=name):
        facetier.annotators(plugin=declared(own, signals=[facetier.SignalInfo(name)]))


def test_a_plugins_tier_is_in_every_format_and_in_the_help(installed, plugin):
    program = installed / "bin/facetier"
    options = ["--plugin", plugin, "--set", "smile.least=1"]
    cli("annotate", SAMPLE, *options, "--format", "textgrid,tab,webvtt,json", program=program)
    tier = facetier.read_eaf("facetier-out/carphone.eaf")["corners@S1"]
    assert {event.value for event in tier} & {"up", "down"}
    for ending in "events.csv", "TextGrid", "txt", "vtt", "json":
        assert "corners" in Path(f"facetier-out/carphone.{ending}").read_text()
    json.loads(Path("facetier-out/carphone.json").read_text())
    assert "tier corners" in cli("annotators", *options, program=program)
    assert "corners" in cli("annotate", "--plugin", plugin, "--help", program=program)
    assert "corners" not in cli("annotate", "--help", program=program)

    (signer,) = facetier.analyse(SAMPLE, plugin=plugin, set="smile.least=1")
    assert [e.start_ms for e in signer.tiers["corners"]] == [e.start_ms for e in tier]


def test_a_plugin_runs_in_elans_recognizer(plugin, monkeypatch):
    Path("extensions").mkdir()
    Path("it's $HOME.so").write_bytes(plugin.read_bytes())
    facetier.elan_install(dir="extensions", plugin="it's $HOME.so")
    assert "smile.least" in Path("extensions/facetier/facetier.cmdi").read_text()
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").absolute()))
    values = {"video": SAMPLE, "tiers": Path("tiers.xml").absolute(), "smile.least": 1.0}
    call = "".join(f'<param name="{name}">{value}</param>' for name, value in values.items())
    call = f"<PARAM>{call.replace('&', '&amp;')}</PARAM>".encode()
    done = subprocess.run(
        ["./facetier.sh"], cwd="extensions/facetier", input=call, capture_output=True
    )
    assert b"RESULT: DONE." in done.stdout
    assert "corners" in Path("tiers.xml").read_text()


def test_a_plugin_for_another_version_is_refused_by_name(plugin):
    ours = facetier.__version__.encode() + b"+"
    Path("old.so").write_bytes(plugin.read_bytes().replace(ours, b"x" + ours[1:]))
    message = cli("annotators", "--plugin", "old.so", status=1)
    assert "old.so: was built for facetier x." in message
    assert "is not a facetier plugin" in cli("annotators", "--plugin", SAMPLE, status=1)
