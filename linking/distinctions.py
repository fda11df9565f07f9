"""The few facts that settle whether two records are one work. They outrank the pair model."""

from extraction.scripts import is_cyrillic
from linking.profile import Profile


def distinction(a: Profile, b: Profile) -> str:
    """What shows the two to be different works, in words for a librarian; "" if nothing does."""
    if a.recurring and b.recurring and _other_issue(a, b):
        return "different issues of a regular column"
    if "abstract" in a.record and "abstract" in b.record and _other_text(a, b):
        return "different abstracts"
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


def _same_place(a: Profile, b: Profile) -> bool:
    """Printed in one place by the same people, so a word such as "Comment" was only left out or lost in translation."""
    if a.year != b.year or a.name_words.isdisjoint(b.name_words):
        return False
    if a.first_page is not None and b.first_page is not None:
        return a.first_page == b.first_page
    # The subject of a review is a book, which has no venue.
    return "a review" in (a.marks.notice, b.marks.notice) and bool(a.venue and b.venue)
