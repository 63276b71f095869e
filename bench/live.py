"""A minute through a pipe at its own speed. A line's delay is by the clock on the wall."""

import csv
import json
import statistics
import subprocess
import threading
import time
from collections import defaultdict
from pathlib import Path

from footage import RATE, ffmpeg
from mouthing import Grid, joined
from timing import timed


def main(build: Path, data: Path) -> None:
    grid = Grid(build, data)
    model, _ = grid.train("colour", "--no-sound")
    video, words = joined(grid, 20)
    stream = ffmpeg("-i", video, "-f", "yuv4mpegpipe", "-")
    header = stream.index(b"FRAME")
    count = 20 * 75
    size = (len(stream) - header) // count
    process = subprocess.Popen(
        [grid.program, "live", "-", "--model", model], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    start = time.perf_counter() + 2

    def feed() -> None:
        assert process.stdin
        with process.stdin as pipe:
            pipe.write(stream[:header])
            for i in range(count):
                time.sleep(max(start + i / RATE - time.perf_counter(), 0))
                pipe.write(stream[header + i * size : header + (i + 1) * size])
                pipe.flush()

    threading.Thread(target=feed).start()
    assert process.stdout
    lines = [(json.loads(line), 1000 * (time.perf_counter() - start)) for line in process.stdout]
    process.wait()
    delays = [printed - line["end_ms"] for line, printed in lines]
    print(f"{len(lines)} lines: median {statistics.median(delays):.0f} ms, most {max(delays):.0f}")

    def overlaps(line: dict[str, int], start: int, end: int) -> bool:
        return line["start_ms"] < end and line["end_ms"] > start

    said = [(line, printed) for line, printed in lines if line["tier"] == "mouthing"]
    colours = [word for word in words if word.slot == "colour"]
    late = [
        printed - word.end
        for word in colours
        for line, printed in said
        if line["value"] == word.text and overlaps(line, word.start, word.end)
    ]
    print(
        f"{len(said)} words, {len(late)} right, of {len(colours)}; at most {max(late):.0f} ms late"
    )

    timed(grid.program, "annotate", video, "-o", grid.folder / "whole")
    kept = defaultdict(list)
    with (grid.folder / "whole" / f"{video.stem}.events.csv").open() as table:
        for row in csv.DictReader(table):
            kept[row["tier"]].append(
                any(
                    (line["tier"], line["value"]) == (row["tier"], row["value"])
                    and overlaps(line, int(row["start_ms"]), int(row["end_ms"]))
                    for line, _ in lines
                )
            )
    for tier, found in kept.items():
        print(f"  {tier}: {sum(found)} of annotate's {len(found)} events")
    unpaced = timed(grid.program, "live", video, "--model", model)
    print(f"{unpaced.cpu:.1f} s of CPU time, {unpaced.megabytes:.0f} MB")
