"""Keeping an uploaded file, once, under the hash of its content."""

import hashlib
import os
import re
import tempfile
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from extraction.errors import UnreadableFile
from extraction.reading import MAX_FILE_BYTES
from portal.catalogue.changes import graph_change
from portal.catalogue.models import Collection, Source, Upload
from portal.catalogue.refresh import refresh_sources
from portal.ingest.states import STOPPED, retry

BLOCK_BYTES = 1 << 20


def incoming_folder() -> Path:
    folder = settings.HOME / "incoming"
    folder.mkdir(exist_ok=True)
    return folder


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadableFile(_("The file is larger than the limit of %(size)d MB.") % {"size": MAX_FILE_BYTES >> 20})


def store_file(collection: Collection, name: str, content: IO[bytes], user: User | None = None) -> Upload:
    """Put a seekable file into a collection. Its source is left queued unless the library has read it before."""
    check_size(content.seek(0, os.SEEK_END))
    content.seek(0)
    with tempfile.TemporaryDirectory(dir=incoming_folder()) as folder:
        copy = Path(folder) / "content"
        sha256 = _copy(content, copy)
        with transaction.atomic():
            collection = Collection.objects.select_for_update().get(id=collection.id)
            source, new = Source.objects.get_or_create(
                sha256=sha256,
                defaults={
                    "suffix": _suffix(name),
                    "size": copy.stat().st_size,
                    "standing": collection.standing,
                    "access": collection.access,
                },
            )
            if source.state in STOPPED:
                _try_again(source, _suffix(name))
            source.path.parent.mkdir(parents=True, exist_ok=True)
            copy.replace(source.path)
            if new:
                return Upload.objects.create(collection=collection, source=source, name=name, user=user)
    return _store_again(collection, name, source, user)


def _try_again(source: Source, suffix: str) -> None:
    """The cause may be gone: a wrong file name, say, or a missing program."""
    if suffix != source.suffix:
        transaction.on_commit(partial(source.path.unlink, missing_ok=True))
        source.suffix = suffix
        source.save(update_fields=["suffix"])
    retry(Source.objects.filter(id=source.id))
    source.refresh_from_db()


def _store_again(collection: Collection, name: str, source: Source, user: User | None) -> Upload:
    same = Upload.objects.filter(collection=collection, source=source, name=name, removed=False)
    if upload := same.first():
        upload.repeat = True  # for the caller to report; the row stays as it was
        return upload
    with graph_change():
        upload = Upload.objects.create(collection=collection, source=source, name=name, user=user, repeat=True)
        refresh_sources([source.id])
    return upload


def _copy(content: IO[bytes], target: Path) -> str:
    digest = hashlib.sha256()
    with target.open("wb") as copy:
        while block := content.read(BLOCK_BYTES):
            digest.update(block)
            copy.write(block)
            check_size(copy.tell())  # it may still be growing
        copy.flush()
        os.fsync(copy.fileno())
    return digest.hexdigest()


def _suffix(name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    return suffix if re.fullmatch(r"\.[a-z0-9]{1,15}", suffix) else ""
