"""Going past each limit in docs/operating.md, at its real value, with little memory and little CPU time to spend."""

import struct
import sys
from io import BytesIO
from urllib.parse import quote
from zipfile import ZipFile

import pypdfium2
import pytest
import requests
from PIL import Image

from extraction.catalogues.text_files import MAX_RECORD
from extraction.reading import MAX_FILE_BYTES, MAX_LINES, MAX_TEXT_BYTES
from extraction.reading.office import MAX_XML_BYTES
from extraction.reading.pdf import MAX_OCR_PAGES, MAX_PAGES
from portal.accounts.allowances import MAX_VISITOR_BYTES
from portal.ingest.archives import (
    ALWAYS_ALLOWED_BYTES,
    MAX_BYTES,
    MAX_FILES,
    MAX_GROWTH,
    MAX_LISTING_BYTES,
    MAX_NESTING,
)
from portal.search.request import MAX_LENGTH
from tests.portal.imports.zips import zipped
from tests.support.installation import CHECKOUT, Installation
from tests.support.papers import TIDES, papers

pytestmark = pytest.mark.faults

# For each process. A reader sets a limit on data of its own, so the cap is on address space.
CAPPED = ("prlimit", f"--as={1 << 30}", "--cpu=60", sys.executable, CHECKOUT / "manage.py")
SECRET = "a line that only a file outside the library has"
FINDS_THE_SECRET = f"print(any({SECRET!r} in str(text.pages) for text in FullText.objects.all()))"
LAUGHS = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))


def blank_pdf(pages):
    content = BytesIO()
    with pypdfium2.PdfDocument.new() as document:
        for _ in range(pages):
            document.new_page(100, 100).close()
        document.save(content)
    return content.getvalue()


def scanned_pdf(pages):
    content, page = BytesIO(), Image.new("L", (20, 20))
    page.save(content, "PDF", save_all=True, append_images=[page] * (pages - 1))
    return content.getvalue()


def write_vast_archive(path):
    """Past the limit in bytes, though within those of growth and of a file's size. It starts with a hole."""
    with path.open("wb") as file:
        file.seek(2 * MAX_BYTES // MAX_GROWTH)
        with ZipFile(file, "w") as archive:
            for number in range(MAX_BYTES // MAX_FILE_BYTES + 1):
                archive.writestr(f"{number}.pdf", "%PDF-")
                archive.filelist[-1].file_size = MAX_FILE_BYTES


def nested(levels):
    return zipped({"inner.zip": nested(levels - 1)} if levels > 1 else {"deep.txt": "text"})


def long_listing(size):
    """An archive that lists its one file over and over."""
    content = zipped({"a": "a"})
    start, end = content.index(b"PK\1\2"), content.index(b"PK\5\6")
    listing = content[start:end] * (size // (end - start))
    return content[:start] + listing + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 0xFFFF, 0xFFFF, len(listing), start, 0)


def word_file(body, entities=""):
    text = f'<!DOCTYPE d [{entities}]><document xmlns="w"><body><p><r><t>{body}</t></r></p></body></document>'
    return zipped({"[Content_Types].xml": "", "word/document.xml": text})


def dublin_core(title, entities):
    return f"<!DOCTYPE dc [{entities}]><dc><title>{title}</title></dc>".encode()


REFUSED = {
    "long.txt": (lambda: b"a" * (MAX_TEXT_BYTES + 1), "larger than 50 MB"),
    "unpacks.docx": (lambda: word_file("a" * MAX_XML_BYTES), "more than 100 MB"),
    "pages.pdf": (lambda: blank_pdf(MAX_PAGES + 1), "more than 5000 pages"),
    "scans.pdf": (lambda: scanned_pdf(MAX_OCR_PAGES + 1), "more than 1000 pages that need OCR"),
    "lines.txt": (lambda: b"a\n" * (20 * MAX_LINES), "500,000 lines"),
    "line.txt": (lambda: b"word " * (MAX_RECORD // 4), "a line of more than"),
    "line.ris": (lambda: b"TY  - JOUR\nTI  - " + b"a" * MAX_RECORD, "16 MB"),
    "line.csv": (lambda: b"title,year\n" + b"a" * (MAX_RECORD + 1), "16 MB"),
    "line.bib": (lambda: b"@book{a, title={" + b"a" * MAX_RECORD, "16 MB"),
    "deep.json": (lambda: b'[{"title":' + b"[" * 1_000_000, "nested"),
    "files.zip": (lambda: zipped({f"{n}.txt": "" for n in range(MAX_FILES + 1)}, 0), "more than 50000 files"),
    "listing.zip": (lambda: long_listing(4 * MAX_LISTING_BYTES), "more than 50000 files"),
    "bomb.zip": (lambda: zipped({"zeros.txt": bytes(ALWAYS_ALLOWED_BYTES + 1)}), "100 times its own size"),
    "nested.zip": (lambda: nested(MAX_NESTING + 1), "nested more than 3"),
    "laughs.xml": (lambda: dublin_core("&e9;", LAUGHS), "entit"),
    "laughs.docx": (lambda: word_file("&e9;", LAUGHS), "damaged"),
}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("capped") / "home", CAPPED, embedded=True) as installation:
        installation.environment |= {"MALLOC_ARENA_MAX": "1", "CITARIUM_REQUESTS_A_MINUTE": "20"}
        yield installation


@pytest.fixture(scope="module")
def refusals(capped):
    """What one `ingest` of all the bad files and a good one says about each."""
    folder, outside = capped.home.parent / "files", capped.home.parent / "outside.txt"
    folder.mkdir()
    outside.write_text(SECRET)
    external = f'<!ENTITY e SYSTEM "{outside.as_uri()}">'
    for name, (make, _) in REFUSED.items():
        (folder / name).write_bytes(make())
    (folder / "external.xml").write_bytes(dublin_core("&e;", external))
    (folder / "external.docx").write_bytes(word_file("Notes on gravel &e;", external))
    (folder / "paths.zip").write_bytes(zipped({"../../../outside.txt": "Up", str(outside): "Absolute"}))
    with (folder / "huge.pdf").open("wb") as sparse:
        sparse.truncate(MAX_FILE_BYTES + 1)
    with (folder / "huge.zip").open("wb") as file, ZipFile(file, "w") as archive:
        archive.writestr("huge.pdf", "%PDF-")
        archive.filelist[0].file_size = MAX_FILE_BYTES + 1
        archive.writestr("padding/.hidden", bytes(MAX_FILE_BYTES // 90))
    write_vast_archive(folder / "vast.zip")
    (folder / "tides.pdf").write_bytes(papers()["tides.pdf"])
    errors = capped.run("ingest", folder, status=1).stderr
    for file in folder.iterdir():
        file.unlink()
    assert "Traceback" not in errors
    lines = (line.removeprefix(f"{folder}/").partition(": ") for line in errors.splitlines())
    return {name.partition("/")[0]: cause for name, _, cause in lines}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_past_a_limit_is_refused_with_the_cause(refusals, name):
    assert REFUSED[name][1] in refusals[name]
    assert "memory" not in refusals[name]


def test_a_huge_file_is_refused_alone_or_in_an_archive(refusals):
    assert refusals["huge.pdf"] == refusals["huge.zip"] == "The file is larger than the limit of 500 MB."


def test_a_vast_archive_is_refused_before_it_is_unpacked(refusals):
    assert "unpacks to more than 50 GB" in refusals["vast.zip"]


def test_the_good_file_goes_in_and_nothing_outside_is_read_or_written(capped, refusals):
    works = capped.works()
    assert TIDES in [work.get("title") for work in works]
    assert "declares entities" in refusals["external.xml"]
    assert capped.run("shell", "-v0", "-c", FINDS_THE_SECRET).stdout == "False\n"
    assert SECRET not in str(works)
    assert (capped.home.parent / "outside.txt").read_text() == SECRET


def test_requests_past_a_limit(capped):
    capped.run("verify")
    with capped.serving("--no-worker") as server, requests.Session() as visitor:
        longest = visitor.get(f"{server.url}/search/?q={quote('я' * MAX_LENGTH)}")
        assert longest.status_code == 200
        too_long = requests.get(f"{server.url}/search/?q={'a' * 10_000}")
        assert (too_long.status_code, "too large" in too_long.text) == (414, True)
        announced = visitor.prepare_request(requests.Request("POST", f"{server.url}/check/"))
        announced.headers["Content-Length"] = str(MAX_VISITOR_BYTES + 1)  # and the answer comes before any of it
        assert requests.Session().send(announced, timeout=60).status_code == 413
        replies = [visitor.get(f"{server.url}/oai?verb=Identify") for _ in range(41)]  # a minute may end among them
        refusal = next(reply for reply in replies if reply.status_code == 429)
        assert 0 < int(refusal.headers["Retry-After"]) <= 60
