"""Annotators that ask for measures and pixels, and models that learn from their vectors."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import facetier
from support import SAMPLE, SOURCE, cli, ffmpeg, linguists_eaf, page_tiers, place


def reader(seen, **needs):
    """An annotator that only keeps what it is given."""

    @facetier.annotator(tiers=[facetier.TierInfo("own", {"yes": "So"})], **needs)
    def keeping(given):
        seen.update(given)
        return {"own": np.ones(len(given["time_ms"]), bool)}

    return keeping


def test_a_patch_is_upright_and_of_the_signers_own_side():
    patches = {side: facetier.Patch(f"{side}_eye", 18, 12, True) for side in ("right", "left")}
    ffmpeg("-i", SAMPLE, "-vf", "scale=384:288,setsar=1", "-crf", 10, "usual.mp4")
    ffmpeg("-i", "usual.mp4", "-vf", "hflip,rotate=0.35", "-crf", 10, "odd.mp4")
    usual, odd = {}, {}
    facetier.analyse("usual.mp4", plugin=reader(usual, patches=patches))
    facetier.analyse("odd.mp4", plugin=reader(odd, patches=patches), mirrored=True)
    assert usual["left"].shape == (120, 12, 18, 3)
    assert abs(usual["left"] - odd["left"]).mean() < abs(usual["left"] - odd["right"]).mean() / 2


def test_a_measure_is_given_against_the_neutral_face():
    given = {}
    (signer,) = facetier.analyse(SAMPLE, plugin=reader(given, measures=["mouth_corners"]))
    assert 100 * given["mouth_corners"] == pytest.approx(signer.signals["mouth_corners"], abs=1.5)


@pytest.mark.parametrize(
    ("needs", "message"),
    [
        ({"measures": ["brow_gapp"]}, "did you mean 'brow_gap'"),
        ({"patches": {"p": facetier.Patch("muoth")}}, "did you mean 'mouth'"),
        ({"patches": {"p": facetier.Patch("mouth", 500)}}, "between 2 and 96"),
    ],
)
def test_what_cannot_be_given_is_refused(needs, message):
    with pytest.raises(facetier.UsageError, match=message):
        facetier.analyse(SAMPLE, plugin=reader({}, **needs))


def test_old_tracks_gain_a_stream_from_the_video_or_leave_its_tiers_unknown():
    shutil.copytree(SOURCE / "tests/released/0.3.0/out", "out")
    old = place("out/carphone.tracks", "alone.tracks")
    plugin = reader({}, patches={"mouth": facetier.Patch("mouth")})
    with pytest.warns(UserWarning, match="needs the video's pixels"):
        (alone,) = facetier.analyse(old, plugin=plugin)
    assert [event.value for event in alone.tiers["own"]] == ["unknown"]
    assert Path(old).read_bytes() == Path("out/carphone.tracks").read_bytes()

    sizes = []
    for plugins in [], [plugin]:
        assert "tracks reused" in facetier.annotate(SAMPLE, "out", plugin=plugins).text
        sizes.append(Path("out/carphone.tracks").stat().st_size)
    assert sizes[0] < 1.05 * Path(old).stat().st_size < 0.8 * sizes[1]
    tiers = facetier.read_eaf("out/carphone.eaf")
    assert [event.value for event in tiers["own@S1"]] == ["yes"]
    assert [e.value for e in tiers["eyes@S1"]] == [e.value for e in alone.tiers["eyes"]]


@pytest.fixture
def lesson():
    """An EAF whose tier `teeth` marks where the mouth is open."""
    (signer,) = facetier.analyse(place(SAMPLE, "talk.mp4"))
    spans = [(e.start_ms, e.end_ms, "bared") for e in signer.tiers["mouth_open"]]
    return linguists_eaf("talk.eaf", ["talk.mp4"], [("teeth", "", spans)])


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_model_learns_from_a_vector_of_pixels(lesson, kernel):
    patches = {"mouth": facetier.Patch("mouth", 12, 8)}

    @facetier.annotator(patches=patches, vectors=[facetier.VectorInfo("lips", 96)])
    def flat(given):
        return {"lips": given["mouth"].reshape(-1, 96)}

    facetier.train_states(lesson, "m.json", tier="teeth", signal="lips", kernel=kernel, plugin=flat)
    (model,) = json.loads(Path("m.json").read_text())["tiers"]
    assert (model["classifier"]["contests"][0]["machine"]["gamma"] > 0) == (kernel == "rbf")
    facetier.annotate("talk.mp4", "out", model="m.json", plugin=flat)
    assert facetier.agree(lesson, "out/talk.eaf").details["tiers"][0]["mcc"] > 0.7
    assert "needs a signal" in cli("annotate", "talk.mp4", "--model", "m.json", status=2)


def test_the_pixel_plugin_serves_every_command(installed, pixel_plugin, lesson):
    assert len((SOURCE / "examples/pixel_plugin/teeth.cpp").read_text().splitlines()) < 80

    def run(*arguments):
        return cli(*arguments, "--plugin", pixel_plugin, program=installed / "bin/facetier")

    run("annotate", "talk.mp4", "-o", "out", "--save-profile", "own.json")
    assert "paleness" in json.loads(Path("own.json").read_text())["measures"]
    own = pd.read_csv("out/talk.signals.csv")
    assert own["teeth_shown"].corr(own["mouth_opening"]) > 0.5
    cli("measure", "out", "--tier", "teeth", "--signal", "teeth_shown", "-o", "study")
    assert pd.read_csv("study/teeth.measures.csv")["max"].min() > 5
    run("review", "out/talk.eaf", "-o", "out", "--gain", "2")
    assert page_tiers("out/talk.review.html")["teeth@S1"]

    # A profile that lacks the measure takes it from the recording.
    run(
        "annotate",
        "talk.mp4",
        "-o",
        "old",
        "--profile",
        SOURCE / "tests/released/0.3.0/profile.json",
    )
    assert pd.read_csv("old/talk.signals.csv")["teeth_shown"].corr(own["teeth_shown"]) > 0.99

    assert "before" in run("train", "states", lesson, "--signal", "mouth_pixels", "-o", "m.json")
    run("annotate", "talk.mp4", "-o", "taught", "--model", "m.json")
    scores = [
        facetier.agree(lesson, f"{f}/talk.eaf").details["tiers"][0] for f in ("out", "taught")
    ]
    assert scores[1]["mcc"] > max(scores[0]["mcc"], 0.6)
