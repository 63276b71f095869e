"""People are told apart wherever they appear, and each stays whole."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import facetier
from support import SAMPLE, cli, ffmpeg, place

QUICK = ["-an", "-preset", "ultrafast", "-crf", 18]


@pytest.fixture
def people(data):
    """Speakers who were filmed alike, for three seconds each."""
    names = "unk_pwij3p", "unk_sbwe5n", "unk_lrwp9a"
    return [data / f"grid/others/{name}.mp4" for name in names]


def join(videos, graph, name="in.mp4"):
    inputs = [argument for video in videos for argument in ("-i", video)]
    ffmpeg(*inputs, "-filter_complex", graph, *QUICK, name)
    return facetier.analyse(name)


def seconds_seen(signer):
    seen = np.isfinite(signer.signals["confidence"])
    seconds = signer.time_ms // 1000
    return [int(second) for second in np.unique(seconds) if seen[seconds == second].mean() > 0.5]


def test_two_who_take_turns_in_one_seat_are_two(people):
    signers = join([people[0], people[1], people[0]], "concat=3")
    assert [seconds_seen(one) for one in signers] == [[0, 1, 2, 6, 7, 8], [3, 4, 5]]


def test_one_person_stays_one_in_other_light_and_further_away():
    changed = "eq=gamma=0.6:saturation=0.4,colorbalance=bm=0.3,scale=120:98,pad=176:144:50:10"
    (signer,) = join([SAMPLE], f"setsar=1,split[a][b];[b]{changed},setsar=1[c];[a][c]concat")
    assert np.isfinite(signer.signals["confidence"]).all()


def test_people_are_followed_when_their_tiles_swap(people):
    swap = "[0]split[a][b];[1]split[c][d];[a][c]hstack[e];[d][b]hstack[f];[e][f]concat"
    signers = join(people[:2], swap)
    assert len(signers) == 2
    for signer in signers:
        on_the_left = signer.landmarks().points[:, 0, 0] < 360
        assert len(set(on_the_left[:75])) == len(set(on_the_left[75:])) == 1
        assert on_the_left[0] != on_the_left[-1]


def test_people_who_cross_keep_their_tiers(people):
    step = "400*clip(t-2.5,0,1)"
    graph = (
        "[0]loop=1:75,crop=180:288[a];[2]loop=1:75,crop=180:288[b];color=gray:640x288:25:6[c];"
        f"[c][a]overlay=x='20+{step}'[d];[d][b]overlay=x='420-{step}'"
    )
    signers = join(people, graph)
    places = [one.landmarks().points[[0, 140], 0, 0] < 320 for one in signers]
    assert sorted(map(tuple, places)) == [(False, True), (True, False)]


def test_a_pool_refuses_someone_else_and_a_table_is_believed(people):
    for number, start in enumerate([0, 1, 2]):
        Path("anna").mkdir(exist_ok=True)
        ffmpeg("-ss", start, "-i", people[0], "-t", 1, *QUICK, f"anna/{number}.mp4")
    cli("annotate", "anna", "--same-signer", "-o", "alone")
    place(people[1], "anna/0-ben.mp4")
    for option in "--same-signer", "--signer-folders":
        text = cli("annotate", "anna", option, "-o", "out", status=1)
        assert "0-ben.mp4: shows someone else" in text
        assert "3 of 4 inputs annotated" in text
        heights = [pd.read_csv(f"{f}/1.signals.csv")["brow_height"] for f in ("alone", "out")]
        pd.testing.assert_series_equal(*heights)
    Path("t.csv").write_text("file,signer\nanna,anna\n")
    text = cli("annotate", "t.csv", "-o", "table")
    assert text.count("looks like someone else") == 1
    assert "0-ben.mp4: anna looks like" in text


def test_a_pool_takes_many_looks_of_one_person(data):
    clips = sorted((data / "zju-blink").glob("000001*.avi"))
    assert len(clips) == 4, "with and without glasses, and looking up"
    cli("annotate", *clips, "--same-signer")
