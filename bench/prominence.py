"""Measures how well `train prominence` recovers a known gain that `amplify` put into real video.

The plots are left in BUILD/bench/prominence.
"""

import csv
import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.polynomial import Polynomial

from amplify import ffmpeg, run

CLIPS = 60
# The other two words of a GRID sentence often last under three frames.
SLOTS = ("command", "colour", "digit", "adverb")
KNOWN = {"mouth_opening": [1.2, 2.1, -2.2, 0, 0, 0], "mouth_width": [1, 0.1, 0, 0, 0, 0]}
TIMES = np.linspace(0, 1, 51)

Word = dict[str, str]


def write_eaf(file: Path, words: Sequence[Word]) -> None:
    times = [word[edge] for word in words for edge in ("start_ms", "end_ms")]
    slots = [f'<TIME_SLOT TIME_SLOT_ID="t{i}" TIME_VALUE="{ms}"/>' for i, ms in enumerate(times)]
    spans = [
        f'<ANNOTATION><ALIGNABLE_ANNOTATION TIME_SLOT_REF1="t{i}" TIME_SLOT_REF2="t{i + 1}"/>'
        "</ANNOTATION>"
        for i in range(0, len(times), 2)
    ]
    file.write_text(
        f"<ANNOTATION_DOCUMENT><TIME_ORDER>{''.join(slots)}</TIME_ORDER>"
        f'<TIER TIER_ID="focus">{"".join(spans)}</TIER></ANNOTATION_DOCUMENT>'
    )


def film(program: Path, video: Path, words: Sequence[Word], work: Path) -> None:
    """Leaves the clip as it is, and with its words in focus, in one folder: it is one speaker."""
    plain = work / f"non-focal-{video.name}"
    shutil.copyfile(video, plain)
    write_eaf(plain.with_suffix(".eaf"), words)
    marked = work / "marked.mp4"
    options = ["--prominence", str(work / "known.json"), "--tier", "focus"]
    run(program, "amplify", plain, "-o", marked, *options)
    # facetier refuses to analyse a video whose metadata says that it is amplified.
    ffmpeg("-i", marked, "-c", "copy", "-map_metadata", -1, work / f"focal-{video.name}")


def train(
    program: Path, work: Path, name: str, kinds: dict[str, dict[str, list[Word]]]
) -> list[str]:
    rows = ["clip,tier,start_ms,end_ms,label"]
    for kind, clips in kinds.items():
        for clip, words in clips.items():
            for word in words:
                place = f"{word['start_ms']},{word['end_ms']}"
                rows.append(f"{kind}-{clip},focus,{place},{kind}")
                rows.append(f"{kind}-{clip},slot,{place},{word['slot']}")
    table, model = work / f"{name}.csv", work / f"{name}.json"
    table.write_text("\n".join(rows))
    options = ["--tier", "focus", "--position", "slot", "--signer-folders", "--tracks", str(work)]
    print(run(program, "train", "prominence", table, "-o", model, *options).decode())
    found = json.loads(model.read_text())
    results = []
    for signal, terms in KNOWN.items():
        known, fitted = Polynomial(terms)(TIMES), Polynomial(found[signal])(TIMES)
        figures = (
            known.mean(),
            fitted.mean(),
            np.sqrt(np.mean((fitted - known) ** 2)),
            np.sqrt(np.mean((1 - known) ** 2)),
        )
        results.append(f"| {name} | {signal} | {' | '.join(f'{x:.3f}' for x in figures)} |")
    return results


def main(build: Path, data: Path) -> None:
    work = build / "bench/prominence"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    program = build / "bin/facetier"
    known = {"format": "facetier prominence model", "version": 1, **KNOWN}
    (work / "known.json").write_text(json.dumps(known))

    sentences: dict[str, list[Word]] = {}
    with (data / "grid/labels.csv").open() as labels:
        for word in csv.DictReader(labels):
            if word["clip"].startswith("test/") and word["slot"] in SLOTS:
                sentences.setdefault(Path(word["clip"]).name, []).append(word)
    clips = sorted(sentences.items())[:CLIPS]
    for clip, words in clips:
        film(program, data / "grid/test" / clip, words, work)

    results = train(program, work, "same", {"non-focal": dict(clips), "focal": dict(clips)})
    halves = {"non-focal": dict(clips[::2]), "focal": dict(clips[1::2])}
    results += train(program, work, "different", halves)
    print("| Sentences | Signal | Mean gain, known | Found | RMS error | RMS error of no gain |")
    print("|---|---|---|---|---|---|")
    print("\n".join(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
