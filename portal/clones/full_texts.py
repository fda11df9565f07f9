"""Comparing the full texts that a visitor may read."""

from collections.abc import Collection

from linking.similarity.passages import Comparison, Document, compare
from portal.catalogue.models import Access
from portal.catalogue.models.common import Visitor
from portal.search.entries import full_texts


def documents(works: Collection[int], access: Access) -> dict[int, Document]:
    """Of a work's several files, the one with most text."""
    texts = sorted(full_texts(works, access), key=lambda text: sum(map(len, text.pages)))
    return {work: Document(text.pages, text.first_page) for work, text in {t.work: t for t in texts}.items()}


def compare_works(first: int, second: int, access: Access) -> Comparison | None:
    found = documents([first, second], access)
    return compare(found[first], found[second]) if len(found) == 2 else None


def shared_passages(first: int, second: int, user: Visitor) -> Comparison | None:
    """None unless the library holds both texts and the visitor may read both."""
    return compare_works(first, second, Access.lowest_open_to(user))
