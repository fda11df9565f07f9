"""The adapted models that a library has adopted."""

import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from linking.model import PairModel

SHIPPED = {"pairs": ("linking", "pairs.npz"), "lexicon": ("extraction", "references/model/lexicon.npz")}


def adapted_pair_model() -> "PairModel | None":
    path = _adopted("pairs")
    return _load_pair_model(path, path.stat().st_mtime_ns) if path else None


def use_adapted_lexicon() -> None:
    """Call it before parsing references for the library."""
    from extraction.references import use_lexicon

    use_lexicon(_adopted("lexicon"))


def adopted_or_shipped(name: str) -> Path:
    return _adopted(name) or _shipped(name)


def adopt(name: str, save: Callable[[Path], None]) -> None:
    path = _path(name)
    path.parent.mkdir(exist_ok=True)
    draft = path.with_stem(f"{name}-draft")
    save(draft)
    draft.replace(path)


def discard_all() -> None:
    for name in SHIPPED:
        for path in (settings.HOME / "models").glob(f"{name}-*.npz"):
            path.unlink()


def _adopted(name: str) -> Path | None:
    return _path(name) if (settings.HOME / "models").is_dir() and _path(name).exists() else None


def _path(name: str) -> Path:
    """Named after the shipped model that it was made from, so that an upgrade of that one sets it aside."""
    return settings.HOME / "models" / f"{name}-{_checksum(name):08x}.npz"


def _shipped(name: str) -> Path:
    package, file = SHIPPED[name]
    return Path(str(files(package) / file))


@cache
def _checksum(name: str) -> int:
    return zlib.crc32(_shipped(name).read_bytes())


@lru_cache(maxsize=1)
def _load_pair_model(path: Path, modified: int) -> "PairModel":
    from linking.model import PairModel

    return PairModel.load(path)
