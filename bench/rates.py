"""Whether a clip's copy at another frame rate, or re-encoded, has the same head movements: rates"""

import csv
import tempfile
from pathlib import Path

import facetier
from identity import ffmpeg

SECONDS = 30
#: By name, FFmpeg's options.
COPIES = {
    "25 fps": ["-vf", "fps=25", "-crf", 16],
    "30 fps": ["-vf", "fps=30", "-crf", 16],
    "50 fps": ["-vf", "fps=50", "-crf", 16],
    "60 fps": ["-vf", "fps=60", "-crf", 16],
    "re-encoded": ["-crf", 23],
}


def movements(video: Path, folder: Path) -> list[facetier.Event]:
    events = facetier.analyse(video, folder)[0].tiers["head_move"]
    return [event for event in events if event.value != "unknown"]


def matches(original: list[facetier.Event], copy: list[facetier.Event]) -> int:
    """Events of one label that overlap, one to one."""
    left = list(copy)
    for event in original:
        for other in left:
            if other.value == event.value and (
                min(event.end_ms, other.end_ms) > max(event.start_ms, other.start_ms)
            ):
                left.remove(other)
                break
    return len(copy) - len(left)


def main(data: Path) -> None:
    with (data / "signers/sources.csv").open(encoding="utf-8", newline="") as table:
        clips = [row["clip"] for row in csv.DictReader(table) if row["kind"] == "continuous"]
    matched, events = dict.fromkeys(COPIES, 0), dict.fromkeys(COPIES, 0)
    with tempfile.TemporaryDirectory() as name:
        for clip in clips:
            folder = Path(name) / clip
            folder.mkdir(parents=True)
            start = folder / "start.mp4"
            ffmpeg("-i", data / "signers" / clip, "-t", SECONDS, "-an", "-c", "copy", start)
            original = movements(start, folder)
            for kind, options in COPIES.items():
                ffmpeg("-i", start, *options, "-preset", "ultrafast", folder / f"{kind}.mp4")
                copy = movements(folder / f"{kind}.mp4", folder)
                matched[kind] += 2 * matches(original, copy)
                events[kind] += len(original) + len(copy)
    for kind in COPIES:
        print(f"{kind}: event F1 {matched[kind] / events[kind]:.3f}, of {events[kind]} in both")
