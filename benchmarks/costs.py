"""What a command costs, with the processes that it starts."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

CITARIUM = (sys.executable, Path(__file__).parents[1] / "manage.py")


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: str
    report: str  # what it wrote to standard error


def cost_of(*command: str | Path, stdin: str = "") -> Cost:
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(stdin.encode())
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        printed, report = output.read().decode(), errors.read().decode(errors="replace")
    if process.returncode:
        sys.exit(f"{command[0]} exited with {process.returncode}\n{report}")
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, printed, report)
