"""What an earlier release wrote for the sample clip still opens whole."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import facetier
from support import SAMPLE, SOURCE, cli, place

RELEASES = sorted((SOURCE / "tests/released").iterdir())


@pytest.fixture(autouse=True, params=RELEASES, ids=lambda p: p.name)
def released(request, in_folder):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)
    place(SAMPLE, "carphone.mp4")


def assert_alike(now, before):
    """Since those releases the pose is steadied, and pitch moves 1.3 times as far."""
    for name in before.columns.drop(["signer", "time_ms"]):
        old, new = before[name], now[name]
        if name == "pitch":
            old = old.median() + 1.3 * (old - old.median())
        share = 0.08 if name in ("yaw", "pitch", "roll") or name.startswith("head_") else 0.03
        assert (new - old).abs().mean() <= share * old.std(), name


def test_its_tracks_and_ledger_serve_and_give_the_same_signals():
    before = pd.read_csv("out/carphone.signals.csv")
    cli("annotate", "out/carphone.tracks", "-o", "alone", "--participant", "anna")
    assert_alike(pd.read_csv("alone/carphone.signals.csv"), before)

    assert "(tracks reused)" in cli(
        "annotate", "carphone.mp4", "-o", "out", "--participant", "anna"
    )
    after = pd.read_csv("out/carphone.signals.csv")
    # With the video at hand, times are rounded up.
    assert (after["time_ms"] - before["time_ms"]).between(0, 1).all()
    assert_alike(after, before)


def test_its_profile_model_and_settings_are_used():
    (signer,) = facetier.analyse("carphone.mp4", "out", model="states.json")
    assert "open" in {event.value for event in signer.tiers["jaw"]}

    settings = Path("settings.toml")
    settings.write_text(settings.read_text().replace('brows = "brows"', 'brows = "Brauen"'))
    assert "Brauen" in facetier.analyse("carphone.mp4", "out", settings=settings)[0].tiers

    profile = json.loads(Path("profile.json").read_text())
    profile["measures"]["mouth_width"]["neutral"] /= 2
    Path("narrow.json").write_text(json.dumps(profile))
    for name, width in ("profile.json", 1), ("narrow.json", 2):
        (signer,) = facetier.analyse("carphone.mp4", "out", profile=name)
        assert signer.signals["mouth_width"].mean() == pytest.approx(width, rel=0.1)
    facetier.amplify("carphone.mp4", "big.mp4", profile="profile.json", tracks="out")


@pytest.mark.parametrize("released", RELEASES[1:], ids=lambda p: p.name, indirect=True)
def test_its_mouthing_and_prominence_models_are_used():
    (signer,) = facetier.analyse("carphone.mp4", "out", model="mouthing.json")
    assert "".join(event.value for event in signer.tiers["mouthing"]) == "abababab"
    report = facetier.amplify("carphone.mp4", "out", tier="eyes", prominence="prominence.json")
    assert "3 span(s) in focus" in report.text


@pytest.mark.parametrize("released", RELEASES[2:], ids=lambda p: p.name, indirect=True)
def test_its_pose_model_is_used():
    # It was taught that each picture is turned 20 degrees further.
    (usual,) = facetier.analyse("carphone.mp4", "out")
    (taught,) = facetier.analyse("carphone.mp4", "out", model="pose.json")
    assert (taught.signals["yaw"] - usual.signals["yaw"]).mean() == pytest.approx(20, abs=4)


@pytest.mark.parametrize("released", RELEASES[2:], ids=lambda p: p.name, indirect=True)
def test_its_signals_are_found_from_an_eaf_that_was_annotated_in_place():
    facetier.measure("own/story.eaf", "study", tier="gloss")
    rows = pd.read_csv("study/gloss.measures.csv")
    assert set(rows["signer"]) == {"Anna"}
    assert "Blinzeln" in rows["Augen"][0]


def test_its_eaf_keeps_a_correction_and_renews_the_rest():
    eaf = Path("out/carphone.eaf")
    eaf.write_bytes(eaf.read_bytes().replace(b">blink</ANNOTATION_V", b">closed</ANNOTATION_V", 1))
    text = cli("annotate", eaf, "--in-place", "-o", "out", "--participant", "anna")
    assert text.count("kept ") == text.count("kept eyes@anna") == 1
    assert not [name for name in facetier.read_eaf(eaf) if name.endswith("-auto")]
