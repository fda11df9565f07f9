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
                passages = [self._passage(summary) for summary in summaries]
                snippets[work.id] = Snippet(max(passages, key=lambda passage: passage[0])[1])
            if work.held and self.stems:
                description = " ".join([headline_of(work.record), work.record.get("container-title", ""), *summaries])
                if missing := self.stems.difference(map(stem, words(description)), [str(work.year)]):
                    lacking[work.id] = missing
        for text in full_texts(lacking, Access.lowest_open_to(user)) if lacking else ():
            if snippet := self._from_text(text, lacking[text.work]):
                snippets[text.work] = snippet
        return snippets

    def _from_text(self, text: Text, missing: set[str]) -> Snippet | None:
        # Stemming a whole book is slow, so pages are first sifted by how the words begin.
        beginnings = [term[:-1] if len(term) > 3 else term for term in missing]
        best, most = None, 0
        for number, page in enumerate(text.pages, text.first_page):
            plain = page.lower().replace("ё", "е")
            if sum(beginning in plain for beginning in beginnings) > most:
                present = len(missing.intersection(map(stem, WORD.findall(page))))
                if present > most:
                    best, most = (page, number), present
            if most == len(missing):
                break
        return Snippet(self._passage(best[0])[1], best[1]) if best else None

    def _found(self, text: str) -> list[re.Match[str]]:
        return [word for word in WORD.finditer(text) if stem(word[0]) in self.stems]

    def _passage(self, text: str) -> tuple[int, SafeString]:
        """The stretch with the most different words of the query, and how many it has."""
        found = self._found(text)
        start, most = 0, 0
        for place, first in enumerate(found):
            near = {stem(word[0]) for word in found[place : place + 30] if word.end() <= first.start() + LENGTH - LEAD}
            if len(near) > most:
                start, most = first.start(), len(near)
            if most == len(self.stems):
                break
        start = 0 if start <= LEAD else text.find(" ", start - LEAD, start) + 1 or start
        end = start + LENGTH
        if end < len(text):
            end = max(text.rfind(" ", start, end), start + LENGTH // 2)
        return most, self.marked(("… " if start else "") + text[start:end] + (" …" if end < len(text) else ""))


def _marked(text: str, found: Sequence[re.Match[str]]) -> SafeString:
    pieces, done = [], 0
    for word in found:
        pieces += [escape(text[done : word.start()]), f"<mark>{escape(word[0])}</mark>"]
        done = word.end()
    return mark_safe("".join([*pieces, escape(text[done:])]))
