"""How each command's time and memory grow from six minutes of video to sixty."""

from pathlib import Path

from footage import Footage
from interfaces import Interfaces, Job
from table import row
from timing import Timing


def jobs(footage: Footage, minutes: int, work: Path) -> dict[str, Job]:
    """In an order in which each finds what it needs."""
    video = footage.speech(minutes)
    own = footage.speech_eaf(minutes, work / f"{video.stem}.eaf")
    out = work / str(minutes)

    eaf, done = out / own.name, out / ".facetier/done"
    words = {"tier": "words", "output": str(out / "words.json")}
    # Both lengths get the same model, since a larger one takes longer.
    with_model = {"output": out, "model": work / "6/words.json"}
    last_seconds = f"{minutes - 1}:50-{minutes}:00"
    return {
        "`annotate`": Job("annotate", [own], {"output": out}, stale=out),
        "`annotate`, from tracks": Job("annotate", [own], {"output": out}, stale=done),
        "`amplify`": Job("amplify", [video], {"output": out}),
        "`amplify`, the last 10 s": Job("amplify", [video], {"output": out, "range": last_seconds}),
        "`review`": Job("review", [eaf], {"output": out}),
        "`live`": Job("live", [video]),
        "`measure --plot`": Job("measure", [eaf], {"tier": "words", "plot": True, "output": out}),
        "`agree`": Job("agree", [eaf, eaf]),
        "`train states`": Job("train states", [eaf], {"tier": "jaw=mouth_open"}),
        "`train prominence`": Job("train prominence", [eaf], {"tier": "focus"}),
        "`train mouthing`": Job("train mouthing", [eaf], words),
        "`annotate --model`, from tracks": Job("annotate", [own], with_model, stale=done),
    }


def main(calls: Interfaces, footage: Footage) -> None:
    row("Command", "6 minutes", "60 minutes", "Time", "CPU time")
    print("|---" * 5 + "|")
    short, long = (jobs(footage, minutes, calls.work) for minutes in (6, 60))
    for name in short:
        # The short one runs before and after, so that a change in the machine's pace evens out.
        before, more, after = (calls.command_line(one[name]) for one in (short, long, short))
        wall, cpu = (before.wall + after.wall) / 2, (before.cpu + after.cpu) / 2
        less = Timing(wall, cpu, max(before.megabytes, after.megabytes), "")
        row(name, less, more, f"{more.wall / less.wall:.1f}x", f"{more.cpu / less.cpu:.1f}x")
