"""What cannot be known is unknown, and times are those that a player shows."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import facetier
from support import SAMPLE, cli, ffmpeg, place


def filtered(graph, *more):
    ffmpeg("-i", SAMPLE, "-filter_complex", graph, "-an", *more, "in.mp4")
    return "in.mp4"


def share(signer, tier, value="unknown"):
    events = [event for event in signer.tiers[tier] if event.value == value]
    return sum(event.end_ms - event.start_ms for event in events) / signer.time_ms[-1]


def blinks(video):
    (signer,) = facetier.analyse(video)
    return np.array([event.start_ms for event in signer.tiers["eyes"] if event.value == "blink"])


@pytest.mark.parametrize(("last", "unknown"), [(35, False), (80, True)])
def test_a_tile_that_freezes_for_over_a_second_is_unknown(last, unknown):
    freeze = f"split=3[a][b][c];[a][b]freezeframes=20:{last}:20[d];[d][c]hstack"
    frozen, alive = facetier.analyse(filtered(freeze, "-g", 25))
    assert share(alive, "brows") == 0
    for tier in "brows", "eyes", "head_move", "mouth_open":
        assert share(frozen, tier) == pytest.approx(0.5 if unknown else 0, abs=0.05)
    assert np.isnan(frozen.signals["yaw"][25:35]).all() == unknown


def test_repeated_frames_count_as_the_rate_that_they_hide():
    assert "frames a second" not in cli("annotate", SAMPLE)
    assert "at 10 frames a second, blinks" in cli("annotate", filtered("fps=10,fps=30"))
    Path("in.mp4").unlink()
    with pytest.warns(UserWarning, match="at 5 frames a second"):
        (signer,) = facetier.analyse(filtered("fps=5,fps=30"))
    assert share(signer, "head_move") > 0.99
    assert share(signer, "brows") == 0


def test_dark_glasses_hide_the_eyes_alone(data):
    noise = "scale=-2:360,noise=alls=5:allf=t"
    ffmpeg(
        "-loop", 1, "-i", data / "genki/file2515.jpg", "-t", 2, "-vf", noise, "-crf", 14, "a.mp4"
    )
    (signer,) = facetier.analyse("a.mp4")
    assert min(share(signer, "eyes"), share(signer, "gaze")) > 0.99
    assert share(signer, "mouth_open") == 0


def test_an_upside_down_video_is_named_as_such():
    assert "a face is upside down" in cli("annotate", filtered("hflip,vflip"), status=1)


def test_hands_without_a_head_are_nobody(data):
    clip = data / "signing/sign-translate/example-sentence-original.mp4"
    ffmpeg("-i", clip, "-vf", "crop=iw:trunc(ih/4)*2:0:ih*0.45,hflip", "in.mp4")
    assert "no face was found" in cli("annotate", "in.mp4", status=1)


def test_a_turned_head_is_not_taken_for_a_hand(data):
    (signer,) = facetier.analyse(data / "signing/dfki-head/slvideotools_testvideo.mp4")
    assert share(signer, "mouth_open", "hidden") < 0.02


@pytest.fixture
def table(data):
    return pd.read_csv(data / "krsl/signer1/statement-dev_upala.csv.gz")


def test_openfaces_missing_rows_are_unknown(table):
    table.drop(range(20, 25)).to_csv("in.csv", index=False)
    (signer,) = facetier.analyse("in.csv")
    gap = table["timestamp"][[20, 25]].to_numpy() * 1000
    unknown = [(e.start_ms, e.end_ms) for e in signer.tiers["head_move"] if e.value == "unknown"]
    assert any(np.allclose(span, gap, atol=2) for span in unknown)


@pytest.mark.parametrize("step", [0, 0.001])
def test_openfaces_times_for_single_images_are_refused(table, step):
    table.assign(timestamp=step * table.index).to_csv("in.csv", index=False)
    assert "frame rate" in cli("annotate", "in.csv", status=1)


def test_openfaces_leap_to_someone_else_gives_two_signers(data, table):
    other = pd.read_csv(max(data.glob("krsl/*/statement-dev_upala.csv.gz")))
    other[other.filter(regex="^X_").columns] += 700
    both = pd.concat([table[:40], other[:40]], ignore_index=True)
    both.assign(frame=both.index + 1, timestamp=both.index / 30).to_csv("in.csv", index=False)
    assert len(facetier.analyse("in.csv")) == 2


def test_a_frames_time_is_never_before_it_is_shown():
    (signer,) = facetier.analyse(SAMPLE)
    np.testing.assert_array_equal(signer.time_ms, -(-np.arange(120) * 1001 // 30))


def test_times_follow_the_players_clock():
    usual = blinks(SAMPLE)
    ffmpeg("-ss", 0.51, "-i", SAMPLE, "-c", "copy", "trimmed.mp4")
    ffmpeg("-itsoffset", 0.7, "-i", SAMPLE, "-c", "copy", "late.mp4")
    for codec in "mpeg4", "libx264":
        ffmpeg("-i", SAMPLE, "-c:v", codec, "-bf", 2, "-q:v", 2, "-crf", 12, f"{codec}.avi")
    for video, shift in ("trimmed.mp4", -510), ("late.mp4", 700):
        assert blinks(video) == pytest.approx(usual + shift, abs=2), video
    for video in "mpeg4.avi", "libx264.avi":
        assert list(facetier.analyse(video)[0].time_ms[:3]) == [0, 34, 67], video


def test_what_a_container_crops_away_is_not_seen():
    ffmpeg("-i", SAMPLE, "-filter_complex", "split[a][b];[a][b]hstack,setsar=1", "-an", "two.mkv")
    # FFmpeg has no option to write PixelCropRight, so it takes the place of the colour range.
    colour, crop = bytes.fromhex("55b08455b98101"), bytes.fromhex("54dd84000000b0")
    Path("one.mkv").write_bytes(Path("two.mkv").read_bytes().replace(colour, crop, 1))
    assert [len(facetier.analyse(name)) for name in ("two.mkv", "one.mkv")] == [2, 1]


def test_quality_goes_by_what_is_known_and_says_what_would_help():
    place(SAMPLE, "in/good.mp4")
    ffmpeg("-i", SAMPLE, "-vf", "scale=58:48", "in/small.mp4")
    ffmpeg("-i", SAMPLE, "-vf", "tpad=stop_mode=clone:stop_duration=2", "in/stalls.mp4")
    assert "small.mp4: only" in cli("annotate", "in", "-o", "out")
    quality = pd.read_csv("out/quality.csv", index_col="file").fillna("")
    assert list(quality.index) == ["small", "stalls", "good"]
    assert list(quality["known_brows"]) == pytest.approx([0, 0.67, 1], abs=0.03)
    assert quality["share_tracked"]["small"] > 0.9
    assert "closer camera" in quality["advice"]["small"]
    assert "frozen" in quality["advice"]["stalls"]
    assert quality["advice"]["good"] == ""
    assert "closer camera" in Path("out/quality.html").read_text()
