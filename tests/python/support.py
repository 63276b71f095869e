import shutil
import subprocess
import time
from pathlib import Path

import facetier

SOURCE = Path(__file__).resolve().parents[2]
BUILD = facetier.cmake_prefix_path
PROGRAM = BUILD / "bin/facetier"
SAMPLE = BUILD / "sample/carphone.mp4"


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True)


def cli(*arguments, program=PROGRAM, status=0):
    """All that the command prints."""
    done = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def place(file, name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(file, name)


def tables(folder):
    found = {file.relative_to(folder): file.read_bytes() for file in Path(folder).rglob("*.csv")}
    assert found
    return found


def wait_until(holds):
    for _ in range(60_000):
        if holds():
            return
        time.sleep(0.002)
    raise TimeoutError
