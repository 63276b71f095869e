"""Every command takes a tier for the same person, and that person's camera and signals."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import facetier
from support import cli, edit, linguists_eaf, page_tiers, place, starts

ANNAS = ("gloss_Anna", "Anna", [(1000, 2000, "WHO")])
BENS = ("gloss_Ben", "Ben", [(200, 600, "YES")])
NAMES = ["--participant", "Anna", "--participant", "Ben"]


def mean_roll(folder, tier="gloss"):
    table = pd.read_csv(f"{folder}/{tier}.measures.csv").query("signal == 'roll'")
    return dict(table[["signer", "mean"]].values)


def test_a_tier_is_measured_on_its_participant_alone(cameras):
    linguists_eaf("talk.eaf", cameras, [ANNAS, BENS])
    cli("annotate", "talk.eaf", "--video", "ben.mp4", *NAMES)
    refusal = cli("measure", "talk.eaf", "--tier", "gloss_Anna", status=1)
    assert "is of Anna, and the signals are of Ben" in refusal
    assert not list(Path().rglob("*.measures.csv"))
    assert "left out" in cli("measure", "talk.eaf", "--tier", "gloss", "-o", "half")
    assert list(mean_roll("half")) == ["Ben"]

    cli("annotate", "talk.eaf", *NAMES)
    cli("measure", "talk.eaf", "--tier", "gloss", "-o", "both")
    signals = pd.read_csv("facetier-out/talk.signals.csv")
    for name, (start, end, _) in ("Anna", ANNAS[2][0]), ("Ben", BENS[2][0]):
        own = signals[(signals["signer"] == name) & signals["time_ms"].between(start, end - 1)]
        assert mean_roll("both")[name] == pytest.approx(own["roll"].mean(), abs=0.01)


def test_an_unplaced_participant_is_never_guessed_among_cameras(cameras):
    linguists_eaf("talk.eaf", cameras, [ANNAS, BENS])
    cli("annotate", "talk.eaf", "--video", "2")
    for command in ["measure"], ["amplify"], ["train", "states"]:
        text = cli(*command, "talk.eaf", "--tier", "gloss_Anna", status=None)
        assert "--participant" in text or "no tier" in text
    assert not list(Path().rglob("*.measures.csv")) + list(Path().rglob("*.amplified.mp4"))


def test_amplify_cuts_the_video_of_the_tiers_owner(cameras):
    linguists_eaf("talk.eaf", cameras, [ANNAS, BENS])
    cli("annotate", "talk.eaf", "--in-place", *NAMES)
    (file,) = facetier.amplify("talk.eaf", tier="gloss_Ben").files
    assert file.name == "ben.excerpt.amplified.mp4"
    (file,) = facetier.amplify("talk.eaf", tier="eyes@Anna", value="blink").files
    assert file.name == "anna.excerpt.amplified.mp4"
    text = cli("amplify", "anna.mp4", "--eaf", "talk.eaf", "--tier", "gloss_Ben", status=1)
    assert "is of Ben" in text
    linguists_eaf("half.eaf", ["anna.mp4"], [ANNAS, BENS])
    for names in [], ["--participant", "Anna"]:
        assert "is of Ben" in cli("amplify", "half.eaf", "--tier", "gloss_Ben", *names, status=1)
    cli("amplify", "half.eaf", "--tier", "gloss_Anna", "--participant", "Anna")


def test_review_shows_each_camera_with_its_own_signer(cameras):
    linguists_eaf("talk.eaf", ["anna.mp4", ("ben.mp4", 200)], [ANNAS, BENS])
    cli("annotate", "talk.eaf", "--in-place", *NAMES)
    cli("review", "talk.eaf", "--signer", "Ben", "--gain", "2")
    assert not Path("facetier-out/anna.review.html").exists()
    tiers = page_tiers("facetier-out/ben.review.html")
    assert {"eyes@Ben", "gloss_Ben"} <= tiers.keys()
    assert not [name for name in tiers if "Anna" in name or "@S" in name]
    assert tiers["gloss_Ben"][0][:3] == [400, 800, "YES"]


def test_review_shows_the_pooled_run_under_the_projects_names(cameras):
    for video in cameras:
        place(video, f"zoe/{video}")
    Path("p.toml").write_text("[tiers]\neyes = 'Lids'\n[labels.eyes]\nblink = 'BL'\n")
    cli("annotate", "zoe", "--signer-folders", "--settings", "p.toml", "-o", "out")
    cli("review", "out/anna.eaf", "-o", "out", "--gain", "2")
    tiers = page_tiers("out/anna.review.html")
    assert not [name for name in tiers if "@S1" in name or name.startswith("eyes")]
    events = pd.read_csv("out/anna.events.csv").dropna(subset="confidence")
    assert "BL" in set(events["value"])
    for row in events.itertuples():
        shown = {event[0]: event[3] for event in tiers[f"{row.tier}@zoe"]}
        assert shown[row.start_ms] == pytest.approx(100 * row.confidence, abs=1.1)


def test_agree_pairs_people_across_link_orders_and_offsets(cameras):
    linguists_eaf("a.eaf", cameras)
    linguists_eaf("b.eaf", [("ben.mp4", 200), ("anna.mp4", 200)])
    cli("annotate", "a.eaf", "b.eaf", "--in-place", "--only", "eyes")
    tiers = facetier.agree("a.eaf", "b.eaf", range=(400, 3400)).details["tiers"]
    assert [(t["a"], t["b"], t["f1"]) for t in tiers] == [
        ("eyes@S1", "eyes@S2", 1),
        ("eyes@S2", "eyes@S1", 1),
    ]


def test_agree_does_not_compare_two_people(cameras):
    linguists_eaf("a.eaf", cameras, [ANNAS])
    linguists_eaf("b.eaf", cameras, [BENS])
    assert "about one person" in cli("agree", "a.eaf", "b.eaf", "--tier", "gloss", status=2)


@pytest.mark.parametrize("change", ["offset", "video"])
def test_signals_of_other_footage_are_refused(cameras, change):
    linguists_eaf("story.eaf", ["anna.mp4"], [ANNAS])
    cli("annotate", "story.eaf")
    cli("measure", "story.eaf", "--tier", "gloss", "-o", "before")
    if change == "offset":
        edit("story.eaf", 'TIME_ORIGIN="0"', 'TIME_ORIGIN="900"')
    else:
        shutil.copy("ben.mp4", "anna.mp4")
    assert "annotate" in cli("measure", "story.eaf", "--tier", "gloss", "-o", "after", status=1)
    cli("annotate", "story.eaf")
    cli("measure", "story.eaf", "--tier", "gloss", "-o", "after")
    assert mean_roll("after") != mean_roll("before")


def test_a_projects_word_for_unknown_is_never_a_label(cameras):
    Path("p.toml").write_text("[labels.eyes]\nunknown = 'unklar'\n")
    cli("annotate", "anna.mp4", "--settings", "p.toml", "--range", "0-2000", "-o", "part")
    cli("annotate", "anna.mp4", "-o", "whole")
    assert starts("part/anna.eaf", "eyes@S1", "unklar") == [2000]
    cli("measure", "part", "--tier", "eyes", "-o", "study")
    labels = set(pd.read_csv("study/eyes.measures.csv")["label"])
    assert "blink" in labels
    assert "unklar" not in labels
    assert "unklar" not in cli("agree", "whole/anna.eaf", "part/anna.eaf", "--tier", "eyes@S1")


def test_train_learns_from_people_alone(cameras):
    opened = [(300, 900, "open"), (2000, 2600, "open")]
    linguists_eaf("story.eaf", ["anna.mp4"], [("Mund", "Anna", opened)])
    Path("p.toml").write_text("[tiers]\nmouth_open = 'Mund'\n")
    own = cli("train", "states", "story.eaf", "--settings", "p.toml")
    assert "mouth_open" in own
    assert "facetier-out" in own, "tracks hold faces, so their place is told"

    cli("annotate", "story.eaf", "--in-place", "--settings", "p.toml")
    assert "Mund@S1" in facetier.read_eaf("story.eaf")
    beside = cli("train", "states", "story.eaf", "--settings", "p.toml")
    scores = [[line for line in text.splitlines() if "before" in line] for text in (own, beside)]
    assert scores[0] == scores[1] != []

    cli("annotate", "anna.mp4", "-o", "out")
    for command in "states", "mouthing":
        assert "nobody has corrected" in cli("train", command, "out/anna.eaf", status=2)
    edit("out/anna.eaf", "VALUE>blink", "VALUE>closed")
    assert "eyes" in cli("train", "states", "out/anna.eaf")
