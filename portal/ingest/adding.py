"""Putting what a librarian hands over, a file or an archive, into a collection."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

from django.contrib.auth.models import User

from extraction.errors import UnreadableFile
from portal.catalogue.models import Collection, Upload
from portal.ingest.archives import tidy_name, unpacked
from portal.ingest.storing import store_file


@dataclass(frozen=True)
class Refusal:
    name: str
    cause: str

    def __str__(self) -> str:
        return f"{self.name}: {self.cause}"


def add_file(
    collection: Collection, name: str, content: IO[bytes], user: User | None = None
) -> Iterator[Upload | Refusal]:
    """Store a seekable file, or each file of an archive. Read the uploads' sources afterwards, or queue them."""
    name = tidy_name(name)
    try:
        for inner, found in unpacked(name, content):
            try:
                if isinstance(found, UnreadableFile):
                    raise found
                yield store_file(collection, inner, found, user)
            except UnreadableFile as error:
                yield Refusal(inner, str(error))
    except OSError as error:
        yield Refusal(name, f"{error.strerror or error}.")
