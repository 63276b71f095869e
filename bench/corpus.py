"""A corpus of 1,000 short clips: its speed, and its tables after a kill and on Dask."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from distributed import Client, LocalCluster

import facetier
from speed import ROUNDS, ffmpeg, minute_of, row
from timing import timed

CLIPS = 1000
SIGNERS = 10
FRAMES_A_CLIP = 75
JOINED_CLIPS = 200


def make_corpus(folder: Path, sources: list[Path]) -> Path:
    rows = ["file,signer"]
    for number in range(CLIPS):
        name = f"signer{number % SIGNERS}/{number // SIGNERS}.mp4"
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(sources[number % len(sources)], folder / name)
        rows.append(f"{name},signer{number % SIGNERS}")
    (folder / "corpus.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder / "corpus.csv"


def compare_tables(name: str, folder: Path, undisturbed: Path) -> None:
    def tables(top: Path) -> dict[Path, bytes]:
        return {file.relative_to(top): file.read_bytes() for file in top.rglob("*.csv")}

    wanted = tables(undisturbed)
    same = len(tables(folder).items() & wanted.items())
    print(f"  {name}: {same} of {len(wanted)} tables are the same", flush=True)


def kill_halfway(command: list[str | Path], output: Path) -> None:
    with subprocess.Popen([*command, output]) as run:
        while len(list(output.rglob("*.tracks"))) < CLIPS / 2 and run.poll() is None:
            time.sleep(0.5)
        run.kill()


def on_dask(table: Path, output: Path) -> None:
    """Two worker processes, of which one is killed after a quarter of the steps."""
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address]
        options = ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command + options, stderr=subprocess.DEVNULL) for _ in (1, 2)]
        try:
            client.wait_for_workers(2)
            facetier.annotate_corpus(
                table,
                output,
                client=client,
                progress=lambda share: workers[0].kill() if share > 0.25 else None,
            )
        finally:
            for worker in workers:
                worker.kill()


def main(build: Path, data: Path) -> None:
    folder = build / "corpus"
    shutil.rmtree(folder, ignore_errors=True)
    sources = sorted((data / "grid/train").glob("*.mp4"))
    table = make_corpus(folder / "in", sources)
    joined = folder / "joined.txt"
    joined.write_text("".join(f"file '{clip}'\n" for clip in sources[:JOINED_CLIPS]), "utf-8")
    long = ffmpeg(folder / "long.mp4", "-f", "concat", "-safe", "0", "-i", joined, "-c", "copy")

    command: list[str | Path] = [build / "bin/facetier", "annotate", table, "-o"]
    one = timed(build / "bin/facetier", "annotate", long, "-o", folder / "long")
    many = timed(*command, folder / "whole")
    print(row("one video", one, JOINED_CLIPS * FRAMES_A_CLIP))
    print(row("1,000 clips", many, CLIPS * FRAMES_A_CLIP))
    print(f"  {CLIPS / many.wall / (JOINED_CLIPS / one.wall):.0%} of one video's frames a second")
    print(row("again, all skipped", timed(*command, folder / "whole"), CLIPS * FRAMES_A_CLIP))

    kill_halfway(command, folder / "resumed")
    timed(*command, folder / "resumed")
    compare_tables("killed and resumed", folder / "resumed", folder / "whole")
    on_dask(table, folder / "dask")
    compare_tables("on Dask, with a worker killed", folder / "dask", folder / "whole")


def python(build: Path, data: Path) -> None:
    """Whole processes, so Python's figure includes starting it and importing the module."""
    video = minute_of(data / "signing/gsl-mouthing", build, "-b:v", "1500k")
    output = build / "speed" / "python"
    call = "import sys, facetier; print(facetier.annotate(*sys.argv[1:]))"
    commands: dict[str, list[str | Path]] = {
        "command line": [build / "bin/facetier", "annotate", video, "-o", output],
        "Python": [sys.executable, "-c", call, video, output],
    }
    walls: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(2 * ROUNDS + 1):
        for name, command in commands.items():
            walls[name].append(timed(*command).wall)
            shutil.rmtree(output)
    shell, module = (sorted(times)[ROUNDS] for times in walls.values())
    print(
        f"  a minute of 1080p: {shell:.2f} s, and from Python {module:.2f} s, {module / shell:.3f}x"
    )
