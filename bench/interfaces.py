"""Times one job through each way that users call it, and times what it is set against."""

import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape

from timing import Timing, timed

PEER = Path(__file__).with_name("peer.py")
# As core/media/video_writer.cpp sets them.
ENCODER = ("-c:v", "libx264", "-preset", "veryfast", "-g", 25, "-bf", 0)
HURRIED = ("-crf", 22, "-x264-params", "subme=1:me=dia:partitions=i8x8,i4x4")


@dataclass(frozen=True)
class Job:
    command: str
    inputs: list[Path]
    #: By Python's keywords.
    options: Mapping[str, str | Path | bool] = field(default_factory=dict)
    #: What an earlier run has left that would let this one do less.
    stale: Path | None = None

    def clear(self) -> None:
        if self.stale:
            shutil.rmtree(self.stale, ignore_errors=True)


class Interfaces:
    def __init__(self, build: Path, peer_python: Path) -> None:
        self.program = build / "bin/facetier"
        self.bench = build / "bin/facetier_bench"
        self.peer_python = peer_python
        self.work = build / "bench/timed"
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir(parents=True)

    def command_line(self, job: Job) -> Timing:
        job.clear()
        options = [
            f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}")
            for key, value in job.options.items()
        ]
        return timed(self.program, *job.command.split(), *job.inputs, *options)

    def python(self, job: Job) -> Timing:
        job.clear()
        arguments = [repr(str(file)) for file in job.inputs]
        arguments += [f"{k}={v is True or str(v)!r}" for k, v in job.options.items()]
        arguments += ["receive=print"] if job.command == "live" else []
        call = f"facetier.{job.command.replace(' ', '_')}({', '.join(arguments)})"
        return timed(sys.executable, "-c", f"import facetier; {call}")

    def recognizer(self, video: Path) -> Timing:
        cache = self.work / "cache"
        shutil.rmtree(cache, ignore_errors=True)
        os.environ["XDG_CACHE_HOME"] = str(cache)
        files = {"video": video, "tiers": cache / "tiers.xml", "curves": cache / "curves.xml"}
        call = "".join(f'<param name="{k}">{escape(str(v))}</param>' for k, v in files.items())
        return timed(self.program, "elan", "recognize", given=f"<PARAM>{call}</PARAM>")

    def mediapipe(self, videos: Path, faces: int = 1) -> Timing:
        return timed(self.peer_python, PEER, videos, f"--faces={faces}")

    def decoding(self, video: Path) -> Timing:
        return timed("ffmpeg", "-nostdin", "-i", video, "-an", "-f", "null", "-")

    def decoding_and_mesh(self, video: Path) -> Timing:
        return timed(self.bench, "mesh", video)

    def reencoding(self, video: Path, for_review: bool = False) -> Timing:
        encoding = [
            *ENCODER,
            *(HURRIED if for_review else ("-crf", 18)),
            "-c:a",
            "copy",
            "-fps_mode",
            "passthrough",
        ]
        return timed("ffmpeg", "-nostdin", "-y", "-i", video, *encoding, self.work / "plain.mkv")

    def parsing(self, eaf: Path) -> Timing:
        return timed(self.bench, "parse", eaf)
