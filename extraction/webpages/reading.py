"""One page -> one record."""

from collections.abc import Sequence
from dataclasses import dataclass

from extraction.catalogues.normal import normalised
from extraction.catalogues.values import text
from extraction.record import Record
from extraction.webpages.metadata import embedded_fields
from extraction.webpages.page import Page
from extraction.webpages.rules import Rule, template_fields


@dataclass(frozen=True)
class Reading:
    record: Record
    pdf: str
    missing: list[str]  # the fields that the template looks for in vain, and the title if there is none


def read_page(page: Page, template: Sequence[Rule] = (), metadata: bool = True) -> Reading:
    """The template outranks the page's own metadata. Raises BadRecord for a list of absurd length."""
    fields = (embedded_fields(page) if metadata else {}) | template_fields(page, template)
    record = normalised(fields | {"URL": page.url, "raw": "-"})  # `raw` lets a page without any field through
    del record["raw"]
    record.pop("warnings", None)
    if "container-title" in record:
        record.setdefault("type", "article-journal")
    expected = dict.fromkeys(["title", *(rule.field for rule in template if rule.field != "pdf")])
    return Reading(
        record, page.address(text(fields.get("pdf"), 4000)), [name for name in expected if name not in record]
    )
