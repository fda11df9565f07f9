import subprocess
import zipfile

import pytest

from extraction import reading
from extraction.errors import UnreadableFile
from extraction.pipeline import extract
from extraction.reading import office, read
from tests.reading.typeset import ENGLISH, PROSE, RUSSIAN, needs
from tests.reading.word97 import word97

TITLE = "Сейши в малых водоёмах"
SENTENCE = "Ветер объясняет большую часть изменений"
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
OPEN = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "text", "style", "fo"))


def archive(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)


def docx(path):
    def paragraph(text, settings=""):
        return f"<w:p><w:pPr>{settings}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"

    body = [
        paragraph(TITLE, '<w:pStyle w:val="T"/>'),
        f"<w:p><w:r><w:t>{SENTENCE}</w:t></w:r><w:del><w:r><w:t>x</w:t></w:r></w:del><w:r><w:t> [2].</w:t></w:r></w:p>",
        paragraph("Литература"),
        *(paragraph(entry, '<w:numPr><w:numId w:val="1"/></w:numPr>') for entry in RUSSIAN),
    ]
    parts = {
        "document": f"<w:body>{''.join(body)}</w:body>",
        "styles": '<w:style w:styleId="T"><w:rPr><w:b/><w:sz w:val="40"/></w:rPr></w:style>',
        "numbering": '<w:abstractNum w:abstractNumId="0"><w:lvl><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    }
    archive(path, {f"word/{name}.xml": f"<w:{name} {WORD}>{xml}</w:{name}>" for name, xml in parts.items()})


def odt(path):
    items = "".join(f"<text:list-item><text:p>{entry}</text:p></text:list-item>" for entry in RUSSIAN)
    content = f"""<office:document-content {OPEN}><office:automatic-styles>
        <style:style style:name="T"><style:text-properties fo:font-size="20pt" fo:font-weight="bold"/></style:style>
        <text:list-style style:name="L"><text:list-level-style-number/></text:list-style>
        </office:automatic-styles><office:body><office:text><text:h text:style-name="T">{TITLE}</text:h>
        <text:p>{SENTENCE}<text:s/>[2].</text:p><text:p>Литература</text:p>
        <text:list text:style-name="L">{items}</text:list></office:text></office:body></office:document-content>"""
    archive(path, {"content.xml": content})


def page(path):
    items = "".join(f'<li><p>{entry}</p> <a href="#">Google Scholar</a></li>' for entry in RUSSIAN)
    source = f"""<html><head><title>{TITLE} | Сайт</title><script>var a;</script></head><body><div>Вход</div>
        <h2>{TITLE}</h2><p>{SENTENCE} [<a href="#">2</a>].<h3>Литература</h3><ol>{items}</ol></body></html>"""
    path.write_bytes(source.encode("cp1251"))


ROWS = [TITLE, f"{SENTENCE} [2].", "Литература", *(f"{n}. {entry}" for n, entry in enumerate(RUSSIAN, 1))]


def rtf(path):
    escaped = ("".join(f"\\'{byte:02x}" for byte in row.encode("cp1251")) for row in ROWS)
    path.write_text("{\\rtf1\\ansi\\ansicpg1251 " + "\\par ".join(escaped) + "}")


def doc(path):
    path.write_bytes(word97(ROWS))


def markdown(path):
    path.write_text(
        f"# **{TITLE}**\n\n{ROWS[1]}\n\n## Литература\n\n" + "\n".join(f"- {r}" for r in ROWS[3:]), "utf-16"
    )


@pytest.mark.parametrize(
    ("name", "write"),
    [("a.docx", docx), ("a.odt", odt), ("a.HTML", page), ("a.rtf", rtf), ("a.txt", markdown)]
    + [("a.doc", write) for write in (rtf, docx, page)]
    + [pytest.param("a.doc", doc, marks=needs("antiword"))],
)
def test_one_paper_gives_one_result_in_every_format(tmp_path, name, write):
    write(tmp_path / name)
    lines = read(tmp_path / name)
    assert [line.text for line in lines] == ROWS
    assert lines[0].bold or write is rtf
    references = extract(tmp_path / name).documents[0]["references"]
    assert [reference["raw"] for reference in references] == RUSSIAN
    assert references[1]["contexts"][0]["sentence"].endswith(ROWS[1])


def test_a_control_character_does_not_spoil_a_web_page(tmp_path):
    (tmp_path / "a.html").write_text('<p>Baker T. Small Waters. <a href="#">PubMed</a> Oxford,\x02 1998&#3;.</p>')
    assert [line.text for line in read(tmp_path / "a.html")] == ["Baker T. Small Waters. Oxford, 1998."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "a\n" * 100, "more than 10 lines"),
        ("a.txt", "a" * 101, "a line of"),
        ("a.html", "a" * 101, "a line of"),
    ],
)
def test_too_many_lines_and_too_long_a_line_are_refused(tmp_path, monkeypatch, name, content, cause):
    monkeypatch.setattr(reading, "MAX_LINES", 10)
    monkeypatch.setattr(reading, "MAX_LINE_LENGTH", 100)
    (tmp_path / name).write_text(content)
    with pytest.raises(UnreadableFile, match=cause):
        read(tmp_path / name)


@needs("gs")
def test_postscript(tmp_path):
    rows = [PROSE[:90].strip(), PROSE[90:180].strip(), "References", ENGLISH[1]]
    shown = "".join(f"60 {700 - 14 * place} moveto ({row}) show\n" for place, row in enumerate(rows))
    (tmp_path / "a.ps").write_text(f"%!PS\n/Times-Roman findfont 10 scalefont setfont\n{shown}showpage\n")
    assert [line.text for line in read(tmp_path / "a.ps")] == rows


@needs("djvused")
def test_djvu(tmp_path):
    path = tmp_path / "a.djvu"
    (tmp_path / "a.pbm").write_bytes(b"P4 800 1000\n" + bytes(100_000))
    subprocess.run(["cjb2", tmp_path / "a.pbm", path], check=True)
    script = f'select 1\nset-txt\n(page 0 0 800 1000 (line 100 880 700 900 "{TITLE} \\"1\\""))\n.\n'
    subprocess.run(["djvused", "-s", path], input=script.encode(), check=True)
    (line,) = read(path)
    assert (line.text, line.page, round(line.top)) == (f'{TITLE} "1"', 1, 84)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"", "empty"),
        ("a.pdf", b"<html>Not found</html>", "not a PDF"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.rtf", b"plain words", "not RTF"),
        ("a.txt", b" \n\n", "no text"),
        ("a.html", b"<html><script>var a</script></html>", "no text"),
        ("a.xlsx", b"PK\x03\x04", "not supported"),
        pytest.param("a.doc", b"\xd0\xcf\x11\xe0 cut short", "damaged", marks=needs("antiword")),
        pytest.param("a.ps", b"%!PS\nnonsense", "damaged", marks=needs("gs")),
    ],
)
def test_an_unusable_file_gets_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UnreadableFile, match=cause):
        read(tmp_path / name)


@pytest.mark.parametrize(("name", "package"), [("a.doc", "antiword"), ("a.ps", "ghostscript"), ("a.djvu", "djvulibre")])
def test_a_missing_program_is_named(tmp_path, monkeypatch, name, package):
    monkeypatch.setenv("PATH", "")
    (tmp_path / name).write_bytes(b"anything")
    with pytest.raises(UnreadableFile, match=f"Install {package}"):
        read(tmp_path / name)


@pytest.mark.parametrize(("module", "limit"), [(reading, "MAX_FILE_BYTES"), (office, "MAX_XML_BYTES")])
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, module, limit):
    docx(tmp_path / "a.docx")
    monkeypatch.setattr(module, limit, 100)
    with pytest.raises(UnreadableFile, match="Split it"):
        read(tmp_path / "a.docx")
