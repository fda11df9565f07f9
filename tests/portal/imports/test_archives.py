from io import BytesIO
from zipfile import ZIP_BZIP2

import pytest

from portal.catalogue.models import Collection
from portal.ingest import archives
from portal.ingest.adding import Refusal, add_file
from tests.portal.imports.zips import zipped


def add(content, name="a.zip"):
    results = add_file(Collection.objects.get_or_create(name="Shores")[0], name, BytesIO(content))
    return [str(result) if isinstance(result, Refusal) else result.name for result in results]


def test_nested_archives_are_opened_but_documents_and_clutter_are_not(library):
    word = zipped({"[Content_Types].xml": ""})
    files = {"a/": "", "a/b.zip": zipped({"c.txt": "c"}), "d.docx": word, "__MACOSX/._d": "x", "a/Thumbs.db": "y"}
    assert add(zipped(files)) == ["a.zip/a/b.zip/c.txt", "a.zip/d.docx"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Статьи/Мхи.txt", "cp866"), ("Статьи/Мхи.txt", "cp1251"), ("Статьи/Мхи.txt", "utf-8"), ("Müller.txt", "cp437")],
)
def test_names_in_an_unstated_encoding(library, name, encoding):
    written = name.encode(encoding)
    assert add(zipped({"n" * len(written): "text"}).replace(b"n" * len(written), written)) == [f"a.zip/{name}"]


def test_paths_cannot_leave_the_store(library, tmp_path):
    names = add(zipped({"../../up.txt": "1", str(tmp_path / "absolute.txt"): "2", "..\\back.txt": "3"}))
    assert (names[0], names[2]) == ("a.zip/up.txt", "a.zip/back.txt")
    assert {path.parent.parent.name for path in tmp_path.rglob("*.txt")} == {"files"}


def test_limits(library, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 5)
    monkeypatch.setattr(archives, "ALWAYS_ALLOWED_BYTES", 1000)
    three = zipped(dict.fromkeys("abc", "text"))
    assert "more than 5 files" in add(zipped({"one.zip": three, "two.zip": three}))[-1]
    assert "times its own size" in add(zipped({"zeros.txt": bytes(1 << 20)}))[0]
    nested = zipped({"deep.txt": "text"})
    for _ in range(archives.MAX_NESTING):
        nested = zipped({"inner.zip": nested})
    assert "nested more than 3" in add(nested)[0]


def test_a_bad_member_fails_alone(library):
    content = bytearray(zipped({"bad.txt": "damaged text", "locked.txt": "x", "good.txt": "y"}, method=0))
    content[content.index(b"damaged")] = 0
    content[content.rindex(b"locked.txt") - 38] |= archives.ENCRYPTED
    bad, locked, good = add(bytes(content))
    assert ("damaged" in bad, "password" in locked, good) == (True, True, "a.zip/good.txt")
    assert "unusual method" in add(zipped({"a.txt": "text"}, ZIP_BZIP2))[0]
    assert "damaged or incomplete" in add(bytes(content[:50]))[0]
