"""Starts the command `facetier`, which a wheel keeps inside the package."""

import os
import subprocess
import sys

from facetier import _core


def main() -> None:
    command = [str(_core.program()), *sys.argv[1:]]
    if sys.platform == "win32":
        # There, exec would return to the shell at once.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
