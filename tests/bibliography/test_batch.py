import os
import signal
import time
from pathlib import Path

from extraction.batch import extract_many
from extraction.pipeline import Extraction


def job(path):
    if path.name == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    while path.name == "spin":
        pass
    if path.name == "sleep":
        time.sleep(60)
    return Extraction([], [str(int(path.name))])


def outcomes(names, **limits):
    found = extract_many([Path(name) for name in names], job, **limits)
    return [each.pages[0] if isinstance(each, Extraction) else str(each) for each in found]


def test_a_file_that_crashes_spins_or_raises_fails_alone():
    found = outcomes(["1", "crash", "2", "spin", "words", "3"], cpu_seconds=0.3)
    assert [found[index] for index in (0, 2, 5)] == ["1", "2", "3"]
    assert "crashed" in found[1]
    assert "too long" in found[3]
    assert "ValueError" in found[4]


def test_a_file_that_waits_for_ever_is_stopped():
    (found,) = outcomes(["sleep"], wall_seconds=0.2)
    assert "too long" in found
