"""Measures `facetier amplify`: how far the lips move, and what else changes.

It also leaves a contact sheet to look at, as BUILD/bench/amplify/contact-sheet.png.
"""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from footage import ffmpeg, unmarked
from timing import timed

GAINS = (1.5, 2.0)
# A clip in which a signal's standard deviation is below this has no movement to amplify.
SIGNALS = {"mouth_opening": 1.0, "mouth_width": 0.02}
# One clip of each of these people. They include a beard, dark skin, small faces, turned heads and
# hands that cross the mouth.
SIGNING = (
    "bsldict/input.mp4",
    "gsl-mouthing/νόμος_m.mp4",
    "jsalt-headdress/videos-1.mp4",
    "libras-facs/bomdia_libras.mp4",
    "lsf/educ_confiance.webm",
    "lsf/elix_nourriture.webm",
    "lsf/jauv_merci.webm",
    "rsl-verbs/2580.mp4",
    "sign-translate/example-sentence-original.mp4",
    "youtube-asl/0ETUgBcLLX0.001462-001707.mp4",
    "youtube-asl/3D75qSOTAvk.000135-000305.mp4",
    "youtube-asl/66_C4RzxVd0.004288-004424.mp4",
)

Argument = str | float | Path
Values = NDArray[np.float64]


def probe(video: Path, entries: str) -> Values:
    options = ["-v", "error", "-select_streams", "v:0", "-of", "default=nw=1:nk=1"]
    return np.array(
        timed("ffprobe", *options, "-show_entries", entries, video).output.split(), float
    )


def luma(video: Path) -> NDArray[np.int16]:
    width, height = probe(video, "stream=width,height").astype(int)
    raw = ffmpeg(
        "-i", video, "-vf", "extractplanes=y", "-fps_mode", "passthrough", "-f", "rawvideo", "-"
    )
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width).astype(np.int16)


def rounded_down(value: float) -> str:
    return f"{np.floor(100 * value) / 100:.2f}"


class Clip:
    """A video that has been annotated, with a folder for all that is made from it."""

    def __init__(self, program: Path, video: Path, work: Path) -> None:
        self.program = program
        self.video = video
        self.folder = work / video.stem
        self.profile = self.folder / "profile.json"
        self.signals = self.annotate(video, "--save-profile")

    def annotate(self, video: Path, profile_option: str) -> dict[str, Values]:
        options: list[Argument] = ["--signer", "S1", profile_option, self.profile]
        timed(self.program, "annotate", video, "-o", self.folder, *options)
        table = np.genfromtxt(self.folder / f"{video.stem}.signals.csv", delimiter=",", names=True)
        return {name: table[name] for name in table.dtype.names or ()}

    def amplify(self, *options: Argument) -> Path:
        output = self.folder / "output.mp4"
        timed(self.program, "amplify", self.video, "-o", output, "--tracks", self.folder, *options)
        return output

    def retrack(self, gain: float) -> dict[str, Values]:
        copy = unmarked(self.amplify("--gain", gain), self.folder / f"gain-{gain}.mp4")
        return self.annotate(copy, "--profile")


def report_swing(name: str, clips: Sequence[Clip]) -> None:
    for gain in GAINS:
        retracked = [clip.retrack(gain) for clip in clips]
        for signal, still in SIGNALS.items():
            swings, correlations = [], []
            for clip, signals in zip(clips, retracked, strict=True):
                both = np.array([clip.signals[signal], signals[signal]])
                before, after = both[:, np.isfinite(both).all(axis=0)]
                if before.std() < still:
                    continue
                swings.append(after.std() / before.std())
                correlations.append(np.corrcoef(before, after)[0, 1])
            cells = [
                f"{rounded_down(float(np.median(values)))} ({rounded_down(min(values))})"
                for values in (swings, correlations)
            ]
            print(f"| {name}, {len(swings)} clips | {gain} | {signal} | {' | '.join(cells)} |")


def report_fidelity(clips: Sequence[Clip], scenes: Sequence[Clip]) -> None:
    largest = max(
        np.abs(luma(clip.amplify("--gain", 1, "--crf", 0)) - luma(clip.video))[:, 20:].max()
        for clip in clips
    )
    print(f"At gain 1, lossless, the largest change below the mark: {largest} of 255")
    same = 0
    for clip in scenes:
        before, after = (probe(video, "frame=pts_time") for video in (clip.video, clip.amplify()))
        same += len(before) == len(after) and np.allclose(
            before - before[0], after - after[0], atol=5e-4
        )
    print(f"Frame count and timestamps equal the source's in {same} of {len(scenes)} clips")


def draw_contact_sheet(clips: Sequence[Clip], sheet: Path) -> None:
    """A row for each clip, of three frames: the mouth at its most open, at its narrowest, and just
    before it is first lost. Each is shown as it was, and at both gains."""
    side = 320
    rows = []
    for clip in clips:
        gains = [f"--gain={gain}" for gain in GAINS]
        timed(clip.program, "review", clip.video, "-o", clip.folder, "--signer", "S1", *gains)
        opening, width = (clip.signals[signal] for signal in SIGNALS)
        lost = np.flatnonzero(np.isfinite(opening[:-1]) & np.isnan(opening[1:]))
        frames = np.nanargmax(opening), np.nanargmin(width), max(lost[0] - 1, 0) if len(lost) else 0
        video = clip.folder / f"{clip.video.stem}.review.mp4"
        row = []
        for frame in frames:
            crop = f"select='eq(n,{frame})',crop={3 * side}:{side}:iw-{3 * side}:0"
            raw = ffmpeg(
                "-i", video, "-vf", crop, "-frames", 1, "-pix_fmt", "rgb24", "-f", "rawvideo", "-"
            )
            panels = np.frombuffer(raw, np.uint8).reshape(side, 3, side, 3)
            row.append(panels[140:300, :, 60:260].reshape(160, -1, 3))
        rows.append(np.hstack(row))
    picture = np.vstack(rows)
    plain = sheet.with_suffix(".ppm")
    plain.write_bytes(
        f"P6 {picture.shape[1]} {picture.shape[0]} 255\n".encode() + picture.tobytes()
    )
    ffmpeg("-i", plain, sheet)


def main(build: Path, data: Path) -> None:
    work = build / "bench/amplify"
    shutil.rmtree(work, ignore_errors=True)
    program = build / "bin/facetier"
    grid = [Clip(program, video, work) for video in sorted(data.glob("grid/others/*.mp4"))]
    signing = [Clip(program, data / "signing" / name, work) for name in SIGNING]

    print("| Clips | Gain | Signal | Swing, median (least) | Correlation, median (least) |")
    print("|---|---|---|---|---|")
    report_swing("GRID", grid)
    report_swing("Signing", signing)
    print()
    report_fidelity(grid, grid + signing)
    draw_contact_sheet(signing, work / "contact-sheet.png")
