"""The few facts that settle whether two records are one work. They outrank the pair model."""

import re

from extraction.scripts import is_cyrillic
from linking.contrasts import are_contrasted
from linking.profile import Profile

_SUPPLEMENT = re.compile(r"sup|прил|^s ?\d", re.IGNORECASE)


def distinction(a: Profile, b: Profile) -> str:
    """What shows the two to be different works, in words for a librarian; "" if nothing does."""
    if a.recurring and b.recurring and _other_issue(a, b):
        return "different issues of a regular column"
    if "abstract" in a.record and "abstract" in b.record and _other_text(a, b):
        return "different abstracts"
    if a.volume and a.volume == b.volume and _printed_twice(a, b):
        return "printed in different issues, on different pages"
    if a.titles and b.titles and a.titles[0].letters != b.titles[0].letters and _sister_studies(a, b):
        return "the titles name different subjects"
    ours, theirs = a.marks, b.marks
    if ours == theirs:
        return ""
    if ours.part and theirs.part and ours.part != theirs.part:
        return "different parts"
    if ours.edition and theirs.edition and ours.edition != theirs.edition:
        return "different editions"
    if ours.edition != theirs.edition and a.year and b.year and abs(a.year - b.year) > 1:
        return "different editions"
    if ours.thesis and theirs.thesis and ours.thesis != theirs.thesis:
        return "a dissertation and its abstract"
    if ours.notice != theirs.notice and a.titles and b.titles and not _same_place(a, b):
        return f"only one is {ours.notice or theirs.notice}"
    return ""


def only_identifier(a: Profile, b: Profile) -> bool:
    """Whether one record is no more than an identifier or address that the other has too."""
    if not a.identifiers or a.identifiers.items().isdisjoint(b.identifiers.items()):
        return False
    return any(not (one.first_author or one.year) and len(one.weights) < 3 for one in (a, b))


def _other_text(a: Profile, b: Profile) -> bool:
    """Two files with one misread title, such as a publisher's banner, and nothing else in common."""
    if not a.name_words.isdisjoint(b.name_words) or not a.identifiers.items().isdisjoint(b.identifiers.items()):
        return False
    one_script = is_cyrillic(a.record["abstract"][:100]) == is_cyrillic(b.record["abstract"][:100])
    return one_script and len(a.abstract & b.abstract) < 0.4 * min(len(a.abstract), len(b.abstract))


def _other_issue(a: Profile, b: Profile) -> bool:
    if a.first_page not in (None, 1) and a.first_page == b.first_page and a.volume == b.volume:
        return False
    dates = (a.volume, b.volume) if a.volume and b.volume else (a.year, b.year)
    return any(ours and theirs and ours != theirs for ours, theirs in (dates, (a.issue, b.issue)))


def _printed_twice(a: Profile, b: Profile) -> bool:
    """Two items of one volume. A journal prints a paper's meeting abstract, and its erratum, under the paper's title.

    A citation may well have both numbers wrong, so only records count. Pages from 1 are often a manuscript's.
    """
    if "raw" in a.record or "raw" in b.record or not a.identifiers.items().isdisjoint(b.identifiers.items()):
        return False
    if not (a.first_page and b.first_page) or 1 in (a.first_page, b.first_page):
        return False
    if a.first_page in b.numbers or b.first_page in a.numbers:
        return False
    if max(a.first_page, b.first_page) <= min(a.last_page or a.first_page, b.last_page or b.first_page):
        return False
    return bool(a.issue and b.issue and a.issue != b.issue) or _in_supplement(a) != _in_supplement(b)


def _sister_studies(a: Profile, b: Profile) -> bool:
    if not are_contrasted(a.titles[0].text, b.titles[0].text):
        return False
    if a.brief and b.brief:  # abstracts share pages, and often the DOI of their supplement
        return True
    return a.identifiers.items().isdisjoint(b.identifiers.items()) and not _same_place(a, b)


def _in_supplement(one: Profile) -> bool:
    record = one.record
    return any(map(_SUPPLEMENT.search, (record.get("volume", ""), record.get("issue", ""), record.get("page", ""))))


def _same_place(a: Profile, b: Profile) -> bool:
    """Printed in one place by the same people, so a word such as "Comment" was only left out or lost in translation."""
    if a.year != b.year or a.name_words.isdisjoint(b.name_words):
        return False
    if a.first_page is not None and b.first_page is not None:
        return a.first_page == b.first_page
    # The subject of a review is a book, which has no venue.
    return "a review" in (a.marks.notice, b.marks.notice) and bool(a.venue and b.venue)
