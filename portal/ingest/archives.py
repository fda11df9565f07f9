"""The files in a ZIP archive. Their names are only labels: nothing is ever written under them."""

import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from extraction.encoding import encoding_of
from extraction.errors import UnreadableFile
from portal.ingest.storing import check_size, incoming_folder

MAX_FILES = 50_000
MAX_BYTES = 50 << 30
MAX_GROWTH = 100  # unpacked size to packed; text reaches about 20
ALWAYS_ALLOWED_BYTES = 100 << 20
MAX_NESTING = 3
MAX_LISTING_BYTES = 32 << 20  # room for the most files under long names

SIGNATURE = b"PK\3\4"
ENCRYPTED, UTF8_NAME = 0x1, 0x800
NAME_ENCODINGS = ["utf-8", "cp866", "cp1251", "cp437"]  # Windows writes its own code page, and does not say which
OFFICE_PARTS = ("[Content_Types].xml", "mimetype")
CLUTTER = re.compile(r"(?:^|/)(?:\.[^/]|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, ValueError)

Found = tuple[str, IO[bytes] | UnreadableFile]


@dataclass
class Allowance:
    """What is left for an archive and all the archives in it."""

    size: int
    files: int

    def take(self, members: list[ZipInfo]) -> None:
        files, size = self.files - len(members), self.size - sum(member.file_size for member in members)
        if files < 0:
            raise _too_many_files()
        if size < 0:
            message = _("The archive unpacks to more than %(size)d GB or %(growth)d times its own size. Split it.")
            raise UnreadableFile(message % {"size": MAX_BYTES >> 30, "growth": MAX_GROWTH})
        self.files, self.size = files, size


def _too_many_files() -> UnreadableFile:
    return UnreadableFile(_("The archive has more than %(limit)d files. Split it.") % {"limit": MAX_FILES})


def tidy_name(name: str) -> str:
    """A relative path that is safe to show, and to offer as the name of a download."""
    parts = re.split(r"[/\\]", re.sub("[\0-\x1f\ud800-\udfff]", "\ufffd", name))
    return "/".join(part for part in parts if part not in ("", ".", ".."))[-1000:] or "file"


def is_clutter(name: str) -> bool:
    """Whether a file in a folder or archive is one that systems leave there unasked."""
    return bool(CLUTTER.search(tidy_name(name)))


@contextmanager
def seekable_copy(content: IO[bytes]) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile(dir=incoming_folder()) as copy:
        shutil.copyfileobj(content, copy)
        copy.seek(0)
        yield copy


def unpacked(name: str, content: IO[bytes], allowance: Allowance | None = None, depth: int = 0) -> Iterator[Found]:
    """The seekable file itself or, if it is an archive, each file in it. Use each before asking for the next."""
    try:
        archive = _opened(name, content)
        if archive is None:
            content.seek(0)
            yield name, content
            return
        if depth >= MAX_NESTING:
            raise UnreadableFile(_("Archives are nested more than %(limit)d deep.") % {"limit": MAX_NESTING})
        members = _members(archive)
        if not members:
            raise UnreadableFile(_("The archive has no files."))
        size = min(max(content.seek(0, 2) * MAX_GROWTH, ALWAYS_ALLOWED_BYTES), MAX_BYTES)
        allowance = allowance or Allowance(size, MAX_FILES)
        allowance.take([member for _name, member in members])
    except UnreadableFile as error:
        yield name, error
        return
    for inner, member in members:
        yield from _member(f"{name}/{inner}", archive, member, allowance, depth + 1)


def _opened(name: str, content: IO[bytes]) -> ZipFile | None:
    named_zip = name.lower().endswith(".zip")
    if content.read(4) != SIGNATURE and not named_zip:
        return None
    try:
        if _listing_bytes(content) > MAX_LISTING_BYTES:
            raise _too_many_files()
        archive = ZipFile(content)
    except DAMAGE as error:
        if named_zip:
            raise UnreadableFile(_("The archive is damaged or incomplete.")) from error
        return None
    return archive if named_zip or set(archive.namelist()).isdisjoint(OFFICE_PARTS) else None


def _listing_bytes(content: IO[bytes]) -> int:
    """ZipFile loads the whole list of files, at ten times its size, and has no public way to ask for that size."""
    end = zipfile._EndRecData(content)  # type: ignore[attr-defined]
    return end[zipfile._ECD_SIZE] if end else 0  # type: ignore[attr-defined]


def _members(archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    files = [m for m in archive.infolist() if m.filename[-1:] not in "/\\" and not stat.S_ISLNK(m.external_attr >> 16)]
    unmarked = {member: member.filename.encode("cp437") for member in files if not member.flag_bits & UTF8_NAME}
    encoding = encoding_of(b"\n".join(unmarked.values()), NAME_ENCODINGS)
    named = ((unmarked[m].decode(encoding, "replace") if m in unmarked else m.filename, m) for m in files)
    return [(tidy_name(name), member) for name, member in named if not is_clutter(name)]


def _member(name: str, archive: ZipFile, member: ZipInfo, allowance: Allowance, depth: int) -> Iterator[Found]:
    if member.flag_bits & ENCRYPTED:
        yield name, UnreadableFile(_("This file is locked with a password."))
    elif member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # other methods are unpacked without a bound
        yield name, UnreadableFile(_("This file is packed by an unusual method. Pack it again with Deflate."))
    else:
        try:
            with archive.open(member) as packed:
                if packed.read(4) != SIGNATURE:
                    check_size(member.file_size)
                packed.seek(0)
                with seekable_copy(packed) as content:
                    yield from unpacked(name, content, allowance, depth)
        except UnreadableFile as error:
            yield name, error
        except DAMAGE:
            yield name, UnreadableFile(_("This file is damaged in the archive."))
