"""Says, in words for a librarian, what two records have in common and where they differ."""

from rapidfuzz.distance import Indel

from linking.distinctions import distinction
from linking.features import closest_titles
from linking.profile import Profile
from linking.venues import venue_likeness


def explain(a: Profile, b: Profile) -> str:
    """For example: "Same title, authors and year; different pages"."""
    verdicts: dict[str, list[str]] = {"same": [], "similar": [], "different": []}
    remarks = []

    def compare(name: str, ours: object, theirs: object) -> None:
        if ours is not None and theirs is not None:
            verdicts["same" if ours == theirs else "different"].append(name)

    def grade(name: str, likeness: float, similar: float) -> None:
        verdicts["same" if likeness == 1 else "similar" if likeness >= similar else "different"].append(name)

    for name, value in a.identifiers.items():
        compare({"arxiv": "arXiv number", "URL": "web address"}.get(name, name), value, b.identifiers.get(name))
    if a.titles and b.titles:
        ours, theirs = closest_titles(a, b)
        likeness = Indel.normalized_similarity(ours.letters, theirs.letters)
        if likeness < 0.7 and ours.russian != theirs.russian:
            remarks.append("titles in different languages")
        elif likeness < 1 and (ours.letters in theirs.letters or theirs.letters in ours.letters):
            remarks.append("one title contains the other")
        else:
            grade("title", likeness, 0.7)
    if a.authors and b.authors:
        shared = sum(author.family in b.name_words for author in a.authors)
        grade("authors", shared / max(len(a.authors), len(b.authors)), 0.01)
    compare("year", a.year, b.year)
    if a.venue and b.venue:
        grade("venue", sum(venue_likeness(a.venue_name, b.venue_name)) / 2, 0.5)
    compare("volume", a.volume, b.volume)
    compare("issue", a.issue, b.issue)
    compare("pages", a.first_page, b.first_page)
    if "abstract" in a.record and a.abstract and b.abstract:
        grade("abstract", len(a.abstract & b.abstract) / len(a.abstract | b.abstract), 0.5)
    if a.kind and b.kind and a.kind != b.kind:
        remarks.append(" and ".join(sorted(_KIND_NAMES[kind] for kind in (a.kind, b.kind))))
    parts = [f"{verdict} {_listed(names)}" for verdict, names in verdicts.items() if names]
    text = "; ".join(filter(None, [*parts, *remarks, distinction(a, b)])) or "similar text"
    return text[0].upper() + text[1:]


_KIND_NAMES = {
    "journal": "a journal article",
    "conference": "a conference paper",
    "report": "a report",
    "thesis": "a thesis",
    "preprint": "a preprint",
    "book": "a book",
}


def _listed(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
