import pypdfium2
import pytest
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth

from extraction.cleaning import join_lines
from extraction.errors import UnreadableFile
from extraction.reading import pdf as pdf_reader
from extraction.reading import read
from tests.reading.typeset import HEIGHT, PROSE, WIDTH, Typesetter, needs


@pytest.fixture
def pdf(tmp_path):
    return Typesetter(tmp_path / "paper.pdf")


def texts(path):
    return [line.text for line in read(path)]


def test_a_line_has_its_place_and_type(pdf):
    pdf.put("Tides in Small Ponds", 100, HEIGHT - 200, 18, "Times-Bold")
    pdf.end_page()
    pdf.put("A remark", 60, 400, 9, "Times-Italic")
    title, remark = read(pdf.save())
    assert (title.text, title.page, title.size, title.bold, title.italic) == (
        "Tides in Small Ponds",
        1,
        18,
        True,
        False,
    )
    assert (title.left, title.top, title.bottom) == pytest.approx((100, 186, 204), abs=1)
    assert (remark.page, remark.size, remark.bold, remark.italic) == (2, 9, False, True)


def test_superscripts_stay_in_their_line_and_are_marked(pdf):
    x = 60
    for text, size, rise in [("Ann Smith", 12, 0), ("a,b", 8, 4), (", Bo Li", 12, 0), ("2", 8, 4)]:
        pdf.put(text, x, 700 + rise, size)
        x += stringWidth(text, "Times-Roman", size)
    (line,) = read(pdf.save())
    assert [line.text[start:end] for start, end in line.superscripts] == ["a,b", "2"]
    assert (line.without_superscripts(), line.size) == ("Ann Smith, Bo Li", 12)


def test_a_narrow_space_at_a_change_of_font_is_kept(pdf):
    pdf.put("Science", 60, 700, font="Times-Italic")
    pdf.put("215", 61.6 + stringWidth("Science", "Times-Italic", 10), 700, font="Times-Bold")
    pdf.put("McDonald on mp3", 60, 680)
    assert texts(pdf.save()) == ["Science 215", "McDonald on mp3"]


def test_an_accent_drawn_apart_lands_on_its_letter(pdf):
    pdf.put("Rene Dubois", 60, 700)
    pdf.put("´", 60.5 + stringWidth("Ren", "Times-Roman", 10), 700)
    assert texts(pdf.save()) == ["René Dubois"]


@pytest.mark.parametrize("order", ["left first", "right first", "row by row"])
def test_columns_are_read_left_then_right_however_they_are_stored(pdf, order):
    rows = simpleSplit(f"{PROSE} {PROSE} {PROSE}", "Times-Roman", 10, 225)[:16]
    cells = [(index // 8, index % 8, row) for index, row in enumerate(rows)]
    keys = {"left first": lambda c: c[0], "right first": lambda c: -c[0], "row by row": lambda c: c[1]}
    for column, place, row in sorted(cells, key=keys[order]):
        pdf.put(row, 60 + 250 * column, 700 - 12 * place)
    assert texts(pdf.save()) == rows


def test_a_rotated_page_is_measured_as_it_is_seen(pdf):
    pdf.canvas.setPageRotation(90)
    pdf.canvas.rotate(90)
    pdf.put("The first line", 50, -100)
    pdf.put("The second line", 50, -120)
    first, second = read(pdf.save())
    assert (first.left, second.top - first.top) == pytest.approx((50, 20), abs=1)
    assert first.right > first.left + 40


def test_list_numbers_stored_apart_rejoin_their_entries(pdf):
    entries = ["Baker T. Small waters. 1998.", "Chen Y. Pond levels. 2011.", "Evans R. Garden ponds. 2009."]
    for place, entry in enumerate(entries):
        pdf.put(entry, 80, 700 - 14 * place)
    for place in range(3):
        pdf.put(f"[{place + 1}]", 60, 700 - 14 * place)
    assert texts(pdf.save()) == [f"[{number}] {entry}" for number, entry in enumerate(entries, 1)]


def test_an_encrypted_file_says_so(tmp_path):
    pdf = Typesetter(tmp_path / "locked.pdf", encrypt="secret")
    pdf.paragraph(PROSE)
    with pytest.raises(UnreadableFile, match="encrypted"):
        read(pdf.save())


def test_blank_pages_have_no_text(pdf):
    with pytest.raises(UnreadableFile, match="no text"):
        read(pdf.save())


def test_too_many_pages_are_refused(pdf, monkeypatch):
    monkeypatch.setattr(pdf_reader, "MAX_PAGES", 1)
    pdf.end_page()
    with pytest.raises(UnreadableFile, match="more than 1 pages"):
        read(pdf.save())


@pytest.fixture
def scan(pdf, tmp_path):
    pdf.paragraph(PROSE, size=12)
    picture = pypdfium2.PdfDocument(pdf.save())[0].render(scale=3, grayscale=True).to_pil()
    scanned = Typesetter(tmp_path / "scan.pdf")
    scanned.canvas.drawImage(ImageReader(picture), 0, 0, WIDTH, HEIGHT)
    return scanned.save()


@needs("tesseract")
def test_a_scan_is_recognised_with_a_warning(scan):
    warnings = []
    lines = read(scan, warnings)
    assert "compared with the phase of the moon" in join_lines(line.text for line in lines)
    assert lines[0].left == pytest.approx(60, abs=2)
    assert "read by OCR" in warnings[0]


def test_a_scan_without_tesseract_says_what_to_install(scan, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UnreadableFile, match=r"scanned.*Install tesseract-ocr"):
        read(scan)
