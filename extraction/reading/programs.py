"""Runs the outside programs that some formats need."""

import os
import shutil
import subprocess
from pathlib import Path

from extraction.errors import UnreadableFile

SECONDS = 300
PACKAGES = {
    "antiword": "antiword",
    "ddjvu": "djvulibre-bin",
    "djvutxt": "djvulibre-bin",
    "gs": "ghostscript",
    "tesseract": "tesseract-ocr and tesseract-ocr-rus",
}


class MissingProgram(UnreadableFile):
    pass


def run(program: str, *arguments: str | Path, stdin: bytes = b"") -> bytes:
    """What the program prints."""
    if not shutil.which(program):
        raise MissingProgram(f"Reading this file needs the program {program}. Install {PACKAGES[program]}.")
    # An absolute path cannot be taken for an option.
    command = [program, *(str(each.absolute()) if isinstance(each, Path) else each for each in arguments)]
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # Tesseract's threads slow it down on a busy machine
    try:
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=SECONDS, env=environment)
    except subprocess.TimeoutExpired as error:
        raise UnreadableFile(f"{program} did not finish in {SECONDS} seconds. The file is probably damaged.") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][-200:]
        raise UnreadableFile(f"This file is damaged or encrypted: {program} could not read it ({said}).")
    return done.stdout
