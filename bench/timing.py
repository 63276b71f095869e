"""Times whole processes."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(order=True)
class Timing:
    wall: float
    cpu: float
    megabytes: float
    output: str


def timed(*command: str | Path) -> Timing:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.read()}")
        megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
        return Timing(
            wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte, output.read()
        )
