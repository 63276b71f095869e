"""Each command through each interface, on small, large and odd inputs."""

from collections.abc import Callable
from pathlib import Path

from footage import Footage, end_to_end
from interfaces import Interfaces, Job
from timing import Timing


def row(*cells: str | Timing | None) -> None:
    print(f"| {' | '.join('' if cell is None else str(cell) for cell in cells)} |", flush=True)


class Table:
    def __init__(self, calls: Interfaces, footage: Footage) -> None:
        self.calls = calls
        self.footage = footage
        self.out = calls.work / "out"

    def add(self, name: str, job: Job, floor: Callable[[], Timing], python: bool = True) -> None:
        shell = self.calls.command_line(job)
        module = self.calls.python(job) if python else None
        row("", name, shell, module, None, floor(), None)

    def video(self, name: str, video: Path, faces: int = 1, long: bool = False) -> None:
        """Python calls the same library, so the slow commands of a long video are timed once."""
        calls, out = self.calls, self.out
        job = Job("annotate", [video], {"output": out}, stale=out)
        ours = calls.command_line(job), calls.python(job), calls.recognizer(video)
        decoding = calls.decoding(video)
        row(f"**{name}**", "`annotate`", *ours, decoding, calls.mediapipe(video, faces))
        job = Job("amplify", [video], {"output": out})
        self.add("`amplify`", job, lambda: calls.reencoding(video), not long)
        shown = out / f"{video.stem}.review.mp4"
        job = Job("review", [video], {"output": out})
        self.add("`review`", job, lambda: calls.reencoding(shown, for_review=True), not long)
        self.add("`live`", Job("live", [video]), lambda: decoding, not long)

    def tiers(self, eaf: Path, tier: str, signals: Path) -> None:
        options: dict[str, str | Path | bool] = {"tier": tier, "signals_dir": signals, "plot": True}
        job = Job("measure", [eaf], {**options, "output": self.out})
        self.add("`measure --plot`", job, lambda: self.calls.parsing(eaf))
        self.add("`agree`", Job("agree", [eaf, eaf]), lambda: self.calls.parsing(eaf))

    def short(self) -> None:
        self.video("2 s, 640 x 480", self.footage.short_clip())
        self.tiers(self.out / "short.eaf", "mouth_open", self.out)

    def ten_minutes(self) -> None:
        self.video("10 min, 640 x 480", self.footage.ten_minutes(), long=True)
        self.tiers(self.out / "ten.eaf", "mouth_open", self.out)

    def clips(self) -> None:
        calls, out, folder = self.calls, self.out, self.footage.short_clips()
        job = Job("annotate", [folder], {"output": out, "signer_folders": True}, stale=out)
        ours = calls.command_line(job), calls.python(job), None
        joined = end_to_end(calls.work / "all.mp4", sorted(folder.rglob("*.mp4")), "-c", "copy")
        name = "**1,000 clips of 1 s**"
        row(name, "`annotate`", *ours, calls.decoding(joined), calls.mediapipe(folder))
        tier: dict[str, str | Path] = {"tier": "mouth_open"}
        for title, again in {
            "`annotate` again": Job(job.command, job.inputs, job.options),
            "`measure --plot`": Job("measure", [out], {**tier, "output": out, "plot": True}),
            "`train states`": Job("train states", [out], {"tier": "jaw=mouth_open"}),
        }.items():
            row("", title, calls.command_line(again), calls.python(again), None, None, None)

    def hour(self) -> None:
        calls, out = self.calls, self.out
        video = self.footage.speech(60)
        job = Job("annotate", [video], {"output": out}, stale=out)
        ours = calls.command_line(job), calls.python(job), calls.recognizer(video)
        row("**An hour, 360 x 288**", "`annotate`", *ours, calls.decoding(video), None)

        eaf = self.footage.large_eaf(calls.work / f"{video.stem}.eaf", video)
        job = Job("annotate", [eaf], {"output": out}, stale=out / ".facetier/done")
        both = calls.command_line(job), calls.python(job)
        name = "**Its EAF of 100,000**"
        row(name, "`annotate`, from tracks", *both, None, calls.parsing(eaf), None)
        self.tiers(eaf, "tier0", out)


def main(calls: Interfaces, footage: Footage, chosen: list[str]) -> None:
    table = Table(calls, footage)
    inputs: dict[str, Callable[[], None]] = {
        "short": table.short,
        "ten": table.ten_minutes,
        "4k": lambda: table.video("10 s of 4K", footage.four_k()),
        "interlaced": lambda: table.video("30 s of interlaced MPEG-2", footage.interlaced()),
        "two": lambda: table.video("30 s of two signers", footage.two_signers(), faces=2),
        "faceless": lambda: table.video("30 s of 720p, 90% faceless", footage.mostly_faceless()),
        "clips": table.clips,
        "hour": table.hour,
    }
    row("Input", "Command", "Command line", "Python", "Recognizer", "Floor", "MediaPipe")
    print("|---" * 7 + "|")
    for name in chosen or inputs:
        inputs[name]()
