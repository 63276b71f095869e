"""Measures how well `train prominence` recovers a known gain that `amplify` put into real video.

The plots are left in BUILD/bench/prominence.
"""

import json
import shutil
from pathlib import Path

import numpy as np
from numpy.polynomial import Polynomial

import facetier
from footage import Word, grid_words, tier_of, unmarked
from timing import timed

CLIPS = 60
# The other two words of a GRID sentence often last under three frames.
SLOTS = ("command", "colour", "digit", "adverb")
KNOWN = {"mouth_opening": [1.2, 2.1, -2.2, 0, 0, 0], "mouth_width": [1, 0.1, 0, 0, 0, 0]}
TIMES = np.linspace(0, 1, 51)


def film(program: Path, video: Path, words: list[Word], work: Path) -> None:
    """Leaves the clip as it is, and with its words in focus, in one folder: it is one speaker."""
    plain = work / f"non-focal-{video.name}"
    shutil.copyfile(video, plain)
    facetier.write_eaf(plain.with_suffix(".eaf"), [tier_of("focus", words)], video=plain)
    marked = work / "marked.mp4"
    options = ["--prominence", str(work / "known.json"), "--tier", "focus"]
    timed(program, "amplify", plain, "-o", marked, *options)
    unmarked(marked, work / f"focal-{video.name}")


def train(
    program: Path, work: Path, name: str, kinds: dict[str, dict[str, list[Word]]]
) -> list[str]:
    rows = ["clip,tier,start_ms,end_ms,label"]
    for kind, clips in kinds.items():
        for clip, words in clips.items():
            for word in words:
                place = f"{word.start},{word.end}"
                rows.append(f"{kind}-{clip},focus,{place},{kind}")
                rows.append(f"{kind}-{clip},slot,{place},{word.slot}")
    table, model = work / f"{name}.csv", work / f"{name}.json"
    table.write_text("\n".join(rows))
    options = ["--tier", "focus", "--position", "slot", "--signer-folders", "--tracks", str(work)]
    print(timed(program, "train", "prominence", table, "-o", model, *options).output)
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

    sentences = {
        clip.name: [word for word in words if word.slot in SLOTS]
        for clip, words in grid_words(data).items()
        if clip.parts[0] == "test"
    }
    clips = sorted(sentences.items())[:CLIPS]
    for clip, words in clips:
        film(program, data / "grid/test" / clip, words, work)

    results = train(program, work, "same", {"non-focal": dict(clips), "focal": dict(clips)})
    halves = {"non-focal": dict(clips[::2]), "focal": dict(clips[1::2])}
    results += train(program, work, "different", halves)
    print("| Sentences | Signal | Mean gain, known | Found | RMS error | RMS error of no gain |")
    print("|---|---|---|---|---|---|")
    print("\n".join(results))
