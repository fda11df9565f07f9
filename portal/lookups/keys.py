"""Outside databases' API keys. Like the secret key, each is a private file that no backup holds."""

import secrets
from pathlib import Path

from django.conf import settings


def key_path(name: str) -> Path:
    return settings.HOME / "keys" / name


def keep_key(key: str) -> str:
    """Gives the file's name. It is random, so that a row from another library's backup never finds a key here."""
    path = key_path(secrets.token_hex(16))
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(key)
    return path.name
