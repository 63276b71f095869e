"""How far facetier's landmarks lie from those of MediaPipe's own package, on the same frames."""

import tempfile
from pathlib import Path

import numpy as np

import facetier
from interfaces import PEER
from timing import timed

# Each of facetier's points with the mesh's number for it.
POINTS = {
    "brows": {0: 70, 2: 105, 4: 107, 10: 300, 12: 334, 14: 336},
    "eyelids": {20: 33, 24: 145, 28: 133, 32: 159, 36: 263, 40: 374, 44: 362, 48: 386},
    "irises": {52: 468, 57: 473},
    "lips": {62: 61, 67: 17, 72: 291, 77: 0, 87: 14, 97: 13},
}
# OpenCV, which feeds MediaPipe, ignores pixel shape, so the clips have square pixels.
CLIPS = ["youtube-asl/*.mp4", "lsf/elix_a*.webm", "gsl-mouthing/*_m.mp4", "pose-format/*.mp4"]


def main(data: Path, peer: Path) -> None:
    errors: dict[str, list[float]] = {part: [] for part in POINTS}
    clips = [clip for pattern in CLIPS for clip in sorted((data / "signing").glob(pattern))[:3]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for clip in clips:
            timed(peer, PEER, clip, "--landmarks", folder / "peer.npy")
            ours = facetier.analyse(clip, folder)[0].landmarks().points[..., :2]
            theirs = np.load(folder / "peer.npy")[: len(ours)]
            eye_span = np.linalg.norm(theirs[:, 33] - theirs[:, 263], axis=1)
            for part, points in POINTS.items():
                offsets = ours[:, list(points)] - theirs[:, list(points.values())]
                errors[part].extend(100 * np.linalg.norm(offsets, axis=2).mean(axis=1) / eye_span)
    print(f"Distance from MediaPipe's landmarks, in % of the eye span, over {len(clips)} clips")
    for part, values in errors.items():
        middle, high = np.nanpercentile(values, [50, 95])
        print(f"  {part:8} median {middle:.2f}, 95th percentile {high:.2f}")
