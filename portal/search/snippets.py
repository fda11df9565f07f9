"""Showing where a work has the words that were searched for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from extraction.scripts import name_key
from portal.catalogue.models import Access, Work
from portal.catalogue.models.common import Visitor
from portal.search.analysis import WORD, stem, words
from portal.search.entries import Text, abstracts_of, full_texts, headline_of, keywords_of
from portal.search.queries import essential
from portal.search.syntax import parse

LENGTH = 240
LEAD = 50  # characters before the first marked word


@dataclass(frozen=True)
class Snippet:
    html: SafeString
    page: int | None = None  # of the full text


class Highlighter:
    def __init__(self, query: str) -> None:
        typed = [word for part in essential(parse(query)) for word in part.words]
        self.stems = set(map(stem, typed))
        self.names = {name_key(word) for word in typed if len(word) > 1}

    def marked(self, text: str) -> SafeString:
        return _marked(text, self._found(text))

    def marked_names(self, text: str) -> SafeString:
        return _marked(text, [word for word in WORD.finditer(text) if name_key(word[0]) in self.names])

    def snippets(self, works: Sequence[Work], user: Visitor) -> dict[int, Snippet]:
        """A passage of each abstract; or, where a word is not in the description, of a text that the user may read."""
        snippets, lacking = {}, {}
        for work in works:
            summaries = list(filter(None, [*abstracts_of(work.record), "; ".join(keywords_of(work.record))]))
            if summaries:
                snippets[work.id] = self._from_summaries(summaries)
            if work.held and self.stems:
                description = " ".join([headline_of(work.record), work.record.get("container-title", ""), *summaries])
                if missing := self.stems.difference(map(stem, words(description)), [str(work.year)]):
                    lacking[work.id] = missing
        for text in full_texts(lacking, Access.lowest_open_to(user)) if lacking else ():
            if snippet := self._from_text(text, lacking[text.work]):
                snippets[text.work] = snippet
        return snippets

    def _from_text(self, text: Text, missing: set[str]) -> Snippet | None:
        # Stemming a whole book is slow, so words are first sifted by how they begin.
        beginnings = "|".join(re.escape(term[:-1] if len(term) > 3 else term) for term in missing)
        candidates = re.compile(rf"(?:{beginnings})\w*")
        best, most = None, 0
        for number, page in enumerate(text.pages, text.first_page):
            plain = page.lower().replace("ё", "е")
            whole = (
                word for word in candidates.finditer(plain) if not plain[word.start() - 1 : word.start()].isalnum()
            )
            count, start = _densest([word for word in whole if stem(word[0]) in missing], len(missing))
            if count > most:
                best, most = (page, start, number), count
            if most == len(missing):
                break
        return Snippet(self._excerpt(*best[:2]), best[2]) if best else None

    def _from_summaries(self, summaries: Sequence[str]) -> Snippet:
        places = [(*_densest(self._found(summary), len(self.stems)), summary) for summary in summaries]
        _, start, summary = max(places, key=lambda place: place[0])
        return Snippet(self._excerpt(summary, start))

    def _found(self, text: str) -> list[re.Match[str]]:
        return [word for word in WORD.finditer(text) if stem(word[0]) in self.stems]

    def _excerpt(self, text: str, place: int) -> SafeString:
        start = 0 if place <= LEAD else text.find(" ", place - LEAD, place) + 1 or place
        end = start + LENGTH
        if end < len(text):
            end = max(text.rfind(" ", start, end), start + LENGTH // 2)
        return self.marked(("… " if start else "") + text[start:end] + (" …" if end < len(text) else ""))


def _densest(found: Sequence[re.Match[str]], enough: int) -> tuple[int, int]:
    """The most different words that one excerpt can show, and where the first of them stands."""
    most = start = 0
    for place, first in enumerate(found):
        near = {stem(word[0]) for word in found[place : place + 30] if word.end() <= first.start() + LENGTH - LEAD}
        if len(near) > most:
            most, start = len(near), first.start()
        if most == enough:
            break
    return most, start


def _marked(text: str, found: Sequence[re.Match[str]]) -> SafeString:
    pieces, done = [], 0
    for word in found:
        pieces += [escape(text[done : word.start()]), f"<mark>{escape(word[0])}</mark>"]
        done = word.end()
    return mark_safe("".join([*pieces, escape(text[done:])]))
