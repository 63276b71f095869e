"""Times whole processes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass


@dataclass(order=True)
class Timing:
    wall: float
    cpu: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        digits = 2 if self.wall < 1 else 1 if self.wall < 100 else 0
        return f"{self.wall:.{digits}f} / {self.cpu:.{digits}f} / {self.megabytes:.0f}"


def timed(*command: object, given: str = "") -> Timing:
    """Ends the benchmark if the command fails. `given` is its standard input."""
    # A child's peak memory starts from its parent's, so a small process stands between.
    between = [sys.executable, "-I", "-S", __file__, *map(str, command)]
    done = subprocess.run(between, input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return Timing(*json.loads(done.stdout))


def _measure(command: list[str]) -> int:
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        print(json.dumps([wall, usage.ru_utime + usage.ru_stime, megabytes, output.read()]))
    return process.returncode


if __name__ == "__main__":
    sys.exit(_measure(sys.argv[1:]))
