"""The folder that holds a library's state."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def prepare_home() -> Path:
    home = Path(os.environ.get("CITARIUM_HOME") or user_data_path("citarium")).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def stored_secret(path: Path) -> str:
    """The secret in a file that only its owner can read, made on first use."""
    with FileLock(path.with_name(".secrets.lock")):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(48))
        return path.read_text()
