"""The page of a file on which a header or reference is printed."""

import threading
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from portal.catalogue.models import FullText, Mention

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

LONGER_SIDE = 1700  # pixels
SOUGHT = 30  # letters from the start of a mention by which it is found on its page
CONTEXT = 2500  # characters around it, where the page is shown as text
MARKER = (255, 200, 0, 80)

_pdfium = threading.Lock()  # the library is not thread-safe


@dataclass(frozen=True)
class SourcePage:
    mention: Mention
    number: int
    total: int
    is_image: bool
    text: tuple[str, str, str]  # before the mention's start, its start, and after


def source_page(mention: Mention, number: int | None = None) -> SourcePage | None:
    """None for a catalogue record, which has no pages."""
    pages = FullText.objects.filter(source=mention.source_id).values_list("pages", flat=True).first()
    if not pages:
        return None
    record = mention.record
    number = min(max(number or record.get("source-page") or record.get("source-pages", [1])[0], 1), len(pages))
    before, start, after = pages[number - 1].partition(_start_of(mention))
    text = (before[-CONTEXT:], start, after[:CONTEXT]) if start else (before, "", "")
    return SourcePage(mention, number, len(pages), mention.source.suffix == ".pdf", text)


def page_image(mention: Mention, number: int) -> bytes | None:
    """The page as a JPEG, with the mention's start marked; None if the file has no such page."""
    import pypdfium2
    from PIL import ImageDraw

    try:
        with _pdfium, pypdfium2.PdfDocument(mention.source.path) as document:
            if not 1 <= number <= len(document):
                return None
            page = document[number - 1]
            bitmap = page.render(scale=LONGER_SIDE / max(page.get_size()))
            image, place = bitmap.to_pil().convert("RGB"), bitmap.get_posconv(page).to_bitmap
            for left, bottom, right, top in _boxes(page, _start_of(mention)):
                xs, ys = map(sorted, zip(place(left - 2, bottom - 2), place(right + 2, top + 2), strict=True))
                ImageDraw.Draw(image, "RGBA").rectangle((xs[0], ys[0], xs[1], ys[1]), MARKER)
            bitmap.close()
    except (pypdfium2.PdfiumError, OSError):
        return None
    content = BytesIO()
    image.save(content, "JPEG", quality=85)
    return content.getvalue()


def _start_of(mention: Mention) -> str:
    return str(mention)[:SOUGHT]


def _boxes(page: "PdfPage", text: str) -> list[tuple[float, float, float, float]]:
    printed = page.get_textpage()
    found = printed.search(text).get_next()
    return [printed.get_rect(index) for index in range(printed.count_rects(*found))] if found else []
