"""The speed of `facetier annotate`, beside MediaPipe and beside its own floor."""

import shutil
import subprocess
from pathlib import Path

from timing import Timing, timed

ROUNDS = 3
FRAMES = 1800
PEER = Path(__file__).with_name("peer.py")


def ffmpeg(output: Path, *arguments: str | Path) -> Path:
    if not output.exists():
        output.parent.mkdir(parents=True, exist_ok=True)
        partial = output.with_name("partial.mp4")
        subprocess.run(["ffmpeg", "-v", "error", "-y", *arguments, "-an", partial], check=True)
        partial.replace(output)
    return output


def minute_of(folder: Path, build: Path, *encoding: str) -> Path:
    """The folder's clips, joined and repeated to fill a minute at 30 frames a second."""
    clips = sorted(folder.glob("*.mp4"))
    clips = (clips * 12)[: max(len(clips), 12)]
    inputs = [argument for clip in clips for argument in ("-i", str(clip))]
    joining = ["-filter_complex", f"concat=n={len(clips)},fps=30", "-frames:v", str(FRAMES)]
    return ffmpeg(
        build / "speed" / f"{folder.name}.mp4", *inputs, *joining, "-preset", "veryfast", *encoding
    )


def annotate(build: Path, video: Path, reuse_tracks: bool = False) -> Timing:
    output = build / "speed" / "out"
    if not reuse_tracks:
        shutil.rmtree(output, ignore_errors=True)
    return timed(build / "bin/facetier", "annotate", video, "-o", output)


def row(name: str, timing: Timing, frames: int) -> str:
    return (
        f"  {name:22} {timing.wall:6.2f} s {frames / timing.wall:5.0f} fps"
        f"  CPU {timing.cpu:6.2f} s  {timing.megabytes:4.0f} MB"
    )


def compare(build: Path, video: Path, peer: Path) -> None:
    # The three take turns, so that a slow spell of the machine falls on all of them.
    rounds = [
        (
            annotate(build, video),
            timed(build / "bin/facetier_bench", "floor", video),
            timed(peer, PEER, video),
        )
        for _ in range(ROUNDS)
    ]
    ours, floor, theirs = (sorted(runs)[ROUNDS // 2] for runs in zip(*rounds, strict=True))
    print(row("facetier annotate", ours, FRAMES))
    print(row("decoding and mesh only", floor, FRAMES))
    print(row("MediaPipe FaceMesh", theirs, FRAMES))
    print(
        f"  {theirs.wall / ours.wall:.2f}x MediaPipe's frames a second"
        f" ({float(theirs.output) / ours.wall:.2f}x without its start-up),"
        f" {ours.cpu / theirs.cpu:.2f}x its CPU time,"
        f" {ours.wall / floor.wall:.2f}x the floor's time"
    )


def main(build: Path, data: Path, peer: Path) -> None:
    signing = data / "signing"
    print("A minute of 1080p")
    compare(build, minute_of(signing / "gsl-mouthing", build, "-b:v", "1500k"), peer)
    print("A minute of 512 x 512")
    compare(build, minute_of(signing / "youtube-asl", build), peer)
    clip = signing / "gsl-mouthing" / "νησί_m.mp4"
    seconds = sorted(annotate(build, clip).wall for _ in range(ROUNDS))[ROUNDS // 2]
    print(f"A 3-second 1080p clip: {seconds:.2f} s")


def hour(build: Path, data: Path) -> None:
    clip = min((data / "signing" / "youtube-asl").glob("*.mp4"))
    fast = ffmpeg(build / "speed" / "50fps.mp4", "-i", clip, "-vf", "fps=50", "-t", "8")
    video = ffmpeg(build / "speed" / "hour.mp4", "-stream_loop", "449", "-i", fast, "-c", "copy")
    print(row("an hour at 50 fps", annotate(build, video), 180_000))
    (build / "speed/out/hour.signals.csv").unlink()  # or it would be skipped as finished
    print(row("again, from its tracks", annotate(build, video, reuse_tracks=True), 180_000))
