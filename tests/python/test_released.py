"""What an earlier release wrote for the sample clip still opens whole."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import facetier
from support import SAMPLE, SOURCE, cli, place


@pytest.fixture(
    autouse=True, params=sorted((SOURCE / "tests/released").iterdir()), ids=lambda p: p.name
)
def released(request, in_folder):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)
    place(SAMPLE, "carphone.mp4")


def test_its_tracks_and_ledger_serve_and_give_the_same_signals():
    before = pd.read_csv("out/carphone.signals.csv")
    assert "(tracks reused)" in cli(
        "annotate", "carphone.mp4", "-o", "out", "--participant", "anna"
    )
    after = pd.read_csv("out/carphone.signals.csv")
    pd.testing.assert_frame_equal(after[before.columns], before, atol=0.02)


def test_its_profile_model_and_settings_are_used():
    (signer,) = facetier.analyse("carphone.mp4", "out", profile="profile.json", model="states.json")
    assert "open" in {event.value for event in signer.tiers["jaw"]}
    assert len(facetier.analyse("carphone.mp4", "out", settings="settings.toml")[0].tiers) == 11
    facetier.amplify("carphone.mp4", "big.mp4", profile="profile.json", tracks="out")


def test_its_eaf_keeps_a_correction_and_renews_the_rest():
    eaf = Path("out/carphone.eaf")
    eaf.write_bytes(eaf.read_bytes().replace(b">blink</ANNOTATION_V", b">closed</ANNOTATION_V", 1))
    text = cli("annotate", eaf, "--in-place", "-o", "out", "--participant", "anna")
    assert text.count("kept ") == text.count("kept eyes@anna") == 1
    assert not [name for name in facetier.read_eaf(eaf) if name.endswith("-auto")]
