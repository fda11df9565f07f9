"""The page of a file on which a header or reference is printed."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from portal.catalogue.models import FullText, Mention

if TYPE_CHECKING:
    from pypdfium2 import PdfPage

Box = tuple[float, float, float, float]

LONGER_SIDE = 2000  # pixels
MARGINS = (60, 220)  # of a close-up, across and down
NARROWEST = 0.4  # a close-up's least share of the page's width: about a column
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
    close_up: bool  # a reference is shown enlarged, until the librarian turns to a whole page
    text: tuple[str, str, str]  # before the mention's start, its start, and after


def source_page(mention: Mention, number: int | None = None) -> SourcePage | None:
    """None for a catalogue record, which has no pages."""
    pages = FullText.objects.filter(source=mention.source_id).values_list("pages", flat=True).first()
    if not pages:
        return None
    record, close_up = mention.record, number is None and mention.cited_in_id is not None
    number = min(max(number or record.get("source-page") or record.get("source-pages", [1])[0], 1), len(pages))
    before, start, after = pages[number - 1].partition(str(mention)[:SOUGHT])
    text = (before[-CONTEXT:], start, after[:CONTEXT]) if start else (before, "", "")
    return SourcePage(mention, number, len(pages), mention.source.suffix == ".pdf", close_up, text)


def page_image(mention: Mention, number: int, close_up: bool = False) -> bytes | None:
    """The page as a JPEG, with the mention marked; None if the file has no such page."""
    import pypdfium2
    from PIL import ImageDraw

    try:
        with _pdfium, pypdfium2.PdfDocument(mention.source.path) as document:
            if not 1 <= number <= len(document):
                return None
            page = document[number - 1]
            bitmap = page.render(scale=LONGER_SIDE / max(page.get_size()))
            image, place = bitmap.to_pil().convert("RGB"), bitmap.get_posconv(page).to_bitmap
            boxes = [_around([place(*box[:2]), place(*box[2:])]) for box in _boxes(page, str(mention))]
            bitmap.close()
    except (pypdfium2.PdfiumError, OSError):
        return None
    for box in boxes:
        ImageDraw.Draw(image, "RGBA").rectangle(box, MARKER)
    if boxes and close_up:
        left, top, right, bottom = _around([corner for box in boxes for corner in (box[:2], box[2:])])
        right = max(right, left + image.width * NARROWEST)
        across, down = MARGINS
        image = image.crop(
            (
                max(left - across, 0),
                max(top - down, 0),
                min(right + across, image.width),
                min(bottom + down, image.height),
            )
        )
    content = BytesIO()
    image.save(content, "JPEG", quality=85)
    return content.getvalue()


def _around(points: Sequence[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _boxes(page: "PdfPage", text: str) -> list[Box]:
    """Where the text is printed. Cleaning has changed it here and there, so it is found by its two ends."""
    printed = page.get_textpage()
    finds = (printed.search(text[:length]).get_next() for length in (2 * SOUGHT, SOUGHT, SOUGHT // 2))
    if not (found := next(filter(None, finds), None)):
        return []
    start, length = found
    end = printed.search(text[-SOUGHT // 3 :], start).get_next()
    if end and sum(end) - start < 1.5 * len(text):
        length = max(length, sum(end) - start)
    return [printed.get_rect(index) for index in range(printed.count_rects(start, length))]
