"""A corpus of 1,000 short clips: its tables must be the same after a kill and on Dask."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from distributed import Client, LocalCluster

import facetier
from footage import Footage
from timing import timed

CLIPS = 1000


def compare_tables(name: str, folder: Path, undisturbed: Path) -> None:
    def tables(top: Path) -> dict[Path, bytes]:
        return {file.relative_to(top): file.read_bytes() for file in top.rglob("*.csv")}

    wanted = tables(undisturbed)
    same = len(tables(folder).items() & wanted.items())
    print(f"  {name}: {same} of {len(wanted)} tables are the same", flush=True)
    if tables(folder) != wanted:
        sys.exit(f"{folder} differs from {undisturbed}")


def kill_halfway(command: list[str | Path], output: Path) -> None:
    with subprocess.Popen([*command, output]) as run:
        while len(list(output.rglob("*.tracks"))) < CLIPS / 2 and run.poll() is None:
            time.sleep(0.5)
        if run.poll() is not None:
            sys.exit("the run ended before it could be killed")
        run.kill()


def on_dask(clips: Path, output: Path) -> None:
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
                clips,
                output,
                client=client,
                signer_folders=True,
                progress=lambda share: workers[0].kill() if share > 0.25 else None,
            )
        finally:
            for worker in workers:
                worker.kill()


def main(build: Path, footage: Footage) -> None:
    folder = build / "bench/corpus"
    shutil.rmtree(folder, ignore_errors=True)
    clips = footage.short_clips(CLIPS)
    command: list[str | Path] = [
        build / "bin/facetier",
        "annotate",
        clips,
        "--signer-folders",
        "-o",
    ]
    timed(*command, folder / "whole")
    kill_halfway(command, folder / "resumed")
    timed(*command, folder / "resumed")
    compare_tables("killed and resumed", folder / "resumed", folder / "whole")
    on_dask(clips, folder / "dask")
    compare_tables("on Dask, with a worker killed", folder / "dask", folder / "whole")
