"""Whether a cut between two clips gives one signer or two: identity [SEED]"""

import random
import subprocess
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np

import facetier

CUTS_OF_EACH_KIND = 150
SIDE = 320
#: The picture's side in eye spans.
WIDTH = 5


def ffmpeg(*arguments: object) -> None:
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", *map(str, arguments)], check=True)


def seated(clip: Path, folder: Path) -> Path:
    """The clip's first seconds, with the face at the size and place that all others have."""
    result = folder / f"{clip.parent.name}-{clip.stem}.mp4"
    if result.exists():
        return result
    ffmpeg(
        "-i", clip, "-t", 2.5, "-an", "-preset", "ultrafast", "-crf", 12, folder / "start.mp4", "-y"
    )
    points = facetier.analyse(folder / "start.mp4", folder / "start")[0].landmarks()
    right, left = (np.nanmedian(points.region(f"{s}_eye")[:, 0, :2], 0) for s in ("right", "left"))
    side = WIDTH * np.linalg.norm(left - right)
    x, y = (left + right) / 2 + side * np.array([0.5, 0.65])
    pad = f"pad=iw+{2 * side:.0f}:ih+{2 * side:.0f}:-1:-1:gray"
    crop = f"{pad},crop={side:.0f}:{side:.0f}:{x:.0f}:{y:.0f}"
    shape = f"scale=iw*sar:ih,{crop},scale={SIDE}:{SIDE},setsar=1,fps=25"
    ffmpeg("-i", folder / "start.mp4", "-vf", shape, "-preset", "ultrafast", "-crf", 16, result)
    return result


def main(data: Path, choices: list[str]) -> None:
    warnings.filterwarnings("ignore", ".*frames a second")
    draw = random.Random(int(choices[0]) if choices else 1)
    people = [sorted(folder.glob("*.mp4")) for folder in sorted(data.glob("signers/p*"))]
    with_several = [clips for clips in people if len(clips) > 1]
    kinds: dict[str, tuple[int, Callable[[], list[Path]]]] = {
        "two people told apart": (2, lambda: [draw.choice(p) for p in draw.sample(people, 2)]),
        "one person kept together": (1, lambda: draw.sample(draw.choice(with_several), 2)),
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind, (wanted, pair) in kinds.items():
            right = 0
            for _ in range(CUTS_OF_EACH_KIND):
                first, second = (seated(clip, folder) for clip in pair())
                cut = folder / "cut.mp4"
                ffmpeg(
                    "-i",
                    first,
                    "-i",
                    second,
                    "-filter_complex",
                    "concat",
                    "-preset",
                    "ultrafast",
                    "-crf",
                    18,
                    cut,
                    "-y",
                )
                signers = facetier.analyse(cut, folder / "cut")
                # A face that is left out as a passer-by has not been kept.
                tracked = sum(np.isfinite(one.signals["confidence"]).mean() for one in signers)
                if len(signers) == wanted and tracked > 0.9:
                    right += 1
                else:
                    print(f"  {first.stem}, {second.stem}: {len(signers)} in {tracked:.0%} of it")
            print(f"{kind}: {right} of {CUTS_OF_EACH_KIND} ({right / CUTS_OF_EACH_KIND:.1%})")
