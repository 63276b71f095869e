"""The speed of `facetier annotate`, beside MediaPipe and beside its own floor."""

from pathlib import Path
from statistics import median

from footage import Footage
from interfaces import Interfaces, Job

ROUNDS = 5
FRAMES = 1800


def compare(calls: Interfaces, name: str, video: Path) -> None:
    job = Job("annotate", [video], {"output": calls.work / "out"}, stale=calls.work / "out")
    # The three take turns, so that a slow spell of the machine falls on all of them.
    rounds = [
        (calls.command_line(job), calls.decoding_and_mesh(video), calls.mediapipe(video))
        for _ in range(ROUNDS)
    ]
    ours, floor, theirs = (sorted(runs)[ROUNDS // 2] for runs in zip(*rounds, strict=True))
    speeds = [peer.wall / own.wall for own, _, peer in rounds]
    cells = [
        *(f"{FRAMES / one.wall:.0f} fps; {one}" for one in (ours, floor, theirs)),
        f"{median(speeds):.2f}x ({min(speeds):.2f} to {max(speeds):.2f})",
        f"{median(float(peer.output) / own.wall for own, _, peer in rounds):.2f}x",
        f"{median(own.cpu / peer.cpu for own, _, peer in rounds):.2f}x",
        f"{median(own.wall / least.wall for own, least, _ in rounds):.2f}x",
    ]
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main(calls: Interfaces, footage: Footage) -> None:
    print(
        "| A minute | `annotate` | The floor | MediaPipe | Its frames a second"
        " | Without its start-up | Its CPU time | The floor's time |\n" + "|---" * 8 + "|"
    )
    compare(calls, "1920 x 1088", footage.minute_of("gsl-mouthing", "-b:v", "1500k"))
    compare(calls, "512 x 512", footage.minute_of("youtube-asl"))
