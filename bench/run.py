"""Runs the benchmarks: run.py BUILD_FOLDER PEER_FOLDER [PART [CHOICE...]]"""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import accuracy
import amplify
import corpus
import growth
import identity
import landmarks
import live
import mouthing
import prominence
import rates
import speed
import table
from footage import Footage
from interfaces import Interfaces

PEER_PACKAGE = "mediapipe==0.10.21"


def peer_python(folder: Path) -> Path:
    """MediaPipe gets an environment of its own, since it pins its own OpenCV and protobuf."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / PEER_PACKAGE
    if not stamp.exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", PEER_PACKAGE], check=True)
        stamp.touch()
    return python


def main() -> None:
    build, peer = Path(sys.argv[1]), Path(sys.argv[2])
    data = Path(os.environ["FACETIER_DATA"]).resolve()
    if not (data / "signing").is_dir():
        sys.exit(f"{data}: the evaluation data is not there; set FACETIER_DATA to its folder")

    footage = Footage(build, data)
    chosen, choices = sys.argv[3:4], sys.argv[4:]

    def calls() -> Interfaces:
        return Interfaces(build, peer_python(peer))

    parts: dict[str, Callable[[], None]] = {
        "speed": lambda: speed.main(calls(), footage),
        "table": lambda: table.main(calls(), footage, choices),
        "growth": lambda: growth.main(calls(), footage),
        "accuracy": lambda: accuracy.main(build, data, choices),
        "identity": lambda: identity.main(data, choices),
        "rates": lambda: rates.main(data),
        "landmarks": lambda: landmarks.main(data, peer_python(peer)),
        "amplify": lambda: amplify.main(build, data),
        "prominence": lambda: prominence.main(build, data),
        "mouthing": lambda: mouthing.main(build, data),
        "live": lambda: live.main(build, data),
        "corpus": lambda: corpus.main(build, footage),
    }
    if not set(chosen) <= set(parts):
        sys.exit(f"the parts are: {', '.join(parts)}")
    for part in chosen or parts:
        print(f"\n# {part}", flush=True)
        parts[part]()


if __name__ == "__main__":
    main()
