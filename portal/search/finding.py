"""Answering a search: as an identifier, as a pasted citation, as words, and failing those, as near as can be."""

from dataclasses import dataclass, field, replace
from typing import Literal

from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, AnyOf, Hits, IndexUnavailable, Query, Term
from portal.search.analysis import title_key, words
from portal.search.facets import FACETS, Choice
from portal.search.matching import match_references
from portal.search.queries import essential, part_query, preferences, text_query
from portal.search.request import Search
from portal.search.spelling import in_other_layout, respelt, respelt_parts
from portal.search.syntax import MAX_WORDS, Part, identifiers_in, looks_like_citation, parse
from portal.search.visibility import VisibleIndex

MAX_RESULTS = 10_000  # as deep as Elasticsearch pages; `matching_ids` has no such limit
FEW_RESULTS = 3  # so few may all be the same slip of the pen

Reading = Literal["words", "identifier", "citation", "corrected", "closest"]


@dataclass
class Results:
    search: Search  # the one that was answered: if the reading is "corrected", not the one that was asked
    reading: Reading = "words"
    total: int = 0
    works: list[Work] = field(default_factory=list)
    facets: dict[str, list[Choice]] = field(default_factory=dict)
    suggestion: str = ""  # a spelling that finds much more


def find_works(search: Search, user: Visitor, offset: int = 0, limit: int = 20, facets: bool = False) -> Results:
    """A page of the works that a visitor may see. Raises IndexUnavailable."""
    if not search or not Work.objects.exists():
        return Results(search)
    finder = _Finder(user)
    offset = min(offset, MAX_RESULTS)
    sizes = {facet.field: facet.size for facet in FACETS.values()} if facets else None

    def page(query: Query) -> Hits:
        narrowed = finder.narrowed(query, search)
        return finder.index.search(narrowed, min(limit, MAX_RESULTS - offset), offset, search.sort_field, sizes)

    reading, query = finder.read(search.text)
    results, hits = Results(search, reading), page(query)
    if reading == "words" and search.text and hits.total <= FEW_RESULTS:
        unfiltered = finder.count(query) if search.filters else hits.total
        if unfiltered:
            results.suggestion = finder.better_spelling(search.text, unfiltered)
        elif corrected := finder.correct(search.text):
            results = Results(replace(search, text=corrected), "corrected")
            hits = page(finder.words(corrected))
        else:
            results, hits = Results(search, "closest"), page(finder.closest(search.text))

    results.total, results.works = hits.total, finder.index.works(hits)
    for name, facet in FACETS.items() if facets else ():
        results.facets[name] = facet.choices(hits.facets[facet.field], search.filters.get(name, ()), user)
    return results


def matching_ids(search: Search, user: Visitor) -> list[int]:
    """The ids of all works that match a search exactly as it is written, in its order. Raises IndexUnavailable."""
    if not search or not Work.objects.exists():
        return []
    finder = _Finder(user)
    return finder.index.all_ids(finder.as_written(search), search.sort_field)


def latest_matches(search: Search, user: Visitor, limit: int) -> list[Work]:
    """The exact matches that came into the library last."""
    if not search or not Work.objects.exists():
        return []
    finder = _Finder(user)
    return finder.index.works(finder.index.search(finder.as_written(search), limit, order="id"))


def _may_lack(part: Part) -> bool:
    return part.loose and not part.field and len(part.words[0]) > 1


class _Finder:
    def __init__(self, user: Visitor) -> None:
        self.user = user
        self.index = VisibleIndex(user)

    def narrowed(self, query: Query, search: Search) -> Query:
        filters = [FACETS[name].query(values, self.user) for name, values in search.filters.items()]
        return AllOf([query], filters)

    def as_written(self, search: Search) -> Query:
        return self.narrowed(self.read(search.text)[1], search)

    def count(self, query: Query) -> int:
        return self.index.search(query, 0).total

    def words(self, text: str) -> Query:
        return text_query(text, parse(text), self.user)

    def read(self, text: str) -> tuple[Reading, Query]:
        if not text:
            return "words", AllOf()
        keys = identifiers_in(text)
        identified = AnyOf([Term("keys", key) for key in keys])
        count = self.count(identified) if keys else 0
        # The chapters of a book may share an identifier; the rest of a citation tells them apart.
        if count != 1 and (work := self.cited_work(text)):
            return "citation", Term("id", work.id)
        # Part of a DOI is no match, so an unknown identifier alone is not taken apart into words.
        if count or (keys and len(text.split()) <= 2 and not text.replace("-", "").isdigit()):
            return "identifier", identified
        return "words", self.words(text)

    def cited_work(self, text: str) -> Work | None:
        if not looks_like_citation(text) or self.count(Term("keys", title_key(text))):
            return None
        try:
            (match,) = match_references([text], self.user)
        except IndexUnavailable:  # the index of linking is being rebuilt; the closest words will do
            return None
        return match.work if match.verdict == "found" else None

    def correct(self, text: str) -> str:
        """A spelling of the text that finds something."""
        if looks_like_citation(text) and len(words(text)) > MAX_WORDS // 2:
            return ""
        replacements = respelt_parts(self.index, parse(text))
        spellings = [respelt(text, replacements)] if replacements else []
        if ":" not in text and all(len(word) > 2 for word in words(in_other_layout(text))[:1]):
            spellings.append(in_other_layout(text))
        return next((spelt for spelt in spellings if spelt != text.lower() and self.count(self.words(spelt))), "")

    def better_spelling(self, text: str, total: int) -> str:
        if total > FEW_RESULTS or len(words(text)) > 2:
            return ""
        spelt = self.correct(text)
        return spelt if spelt and self.count(self.words(spelt)) >= 5 * total else ""

    def closest(self, text: str) -> Query:
        """Works that have most of the words. What is quoted, excluded or tied to a field still holds."""
        citation = looks_like_citation(text)
        parts = [Part((word,), loose=True) for word in words(text)[:MAX_WORDS]] if citation else parse(text)
        wanted = essential(parts)
        if citation:  # volumes, pages and initials are not in the index
            wanted = [part for part in wanted if len(part.words[0]) > 2 and not part.words[0].isdigit()]
        loose = [part_query(part, self.user) for part in wanted if _may_lack(part)]
        if len(loose) < 3:
            return AnyOf([])
        return AllOf(
            required=[AnyOf(loose, at_least=max(2, round(len(loose) * (0.5 if citation else 0.7))))],
            filters=[part_query(part, self.user) for part in wanted if not _may_lack(part)],
            excluded=[part_query(part, self.user) for part in parts if part.excluded],
            preferred=preferences(parts),
        )
