"""Dirty text from wikis, dictionaries and catalogues -> plain text."""

from collections.abc import Callable
from typing import NamedTuple

from extraction.spaces import single_spaced
from extraction.tidying import formulas
from extraction.tidying.labels import take_labels
from extraction.tidying.sentences import as_sentence, without_abbreviations
from extraction.tidying.tex import without_tex
from extraction.tidying.web import without_entities, without_tags
from extraction.tidying.wikitext import TangledText, without_emphasis, without_templates

__all__ = ["RULES", "SAFE_RULES", "Cleaned", "clean"]

RULES = ("spaces", "entities", "tags", "tex", "templates", "labels", "emphasis", "abbreviations", "sentence")
ALL_RULES = frozenset(RULES)
SAFE_RULES = frozenset(("spaces", "entities", "tags", "tex"))  # for titles, names and other bibliographic fields
MAX_PASSES = 12


class Cleaned(NamedTuple):
    text: str
    labels: tuple[str, ...] = ()
    changed_by: frozenset[str] = frozenset()
    refusal: str = ""  # why the text was left as it is


def clean(text: str, rules: frozenset[str] = ALL_RULES) -> Cleaned:
    """Apply the rules until none changes anything, since markup can hide more markup. "spaces" always applies."""
    cleaning = _Cleaning(text, rules)
    try:
        for _ in range(MAX_PASSES):
            before = cleaning.text
            cleaning.remove_markup()
            if cleaning.text == before:
                cleaning.apply("sentence", as_sentence)
            if cleaning.text == before:
                return Cleaned(before, tuple(dict.fromkeys(cleaning.labels)), frozenset(cleaning.changed_by))
    except TangledText as error:
        return Cleaned(text, refusal=str(error))
    return Cleaned(text, refusal="Its markup is escaped or nested too many times over.")


class _Cleaning:
    def __init__(self, text: str, rules: frozenset[str]) -> None:
        self.text, self.rules = single_spaced(text), rules
        self.labels: list[str] = []
        self.changed_by = set() if self.text == text else {"spaces"}

    def apply(self, name: str, rule: Callable[[str], str]) -> None:
        if name in self.rules and (text := rule(self.text)) != self.text:
            self.text = text
            self.changed_by.add(name)

    def remove_markup(self) -> None:
        before = self.text
        self.apply("entities", without_entities)
        self.apply("tags", without_tags)
        self.apply("tex", without_tex)
        if self.text is not before:
            self.text = single_spaced(self.text)
        if self.rules <= SAFE_RULES:
            return
        before = self.text
        self.text = formulas.masked(self.text)
        self.apply("templates", lambda text: without_templates(text, mark_labels="labels" in self.rules))
        self.apply("labels", self._take_labels)
        self.apply("emphasis", without_emphasis)
        self.apply("abbreviations", without_abbreviations)
        if self.text is not before:
            self.text = single_spaced(formulas.unmasked(self.text))

    def _take_labels(self, text: str) -> str:
        text, labels = take_labels(text)
        self.labels += labels
        return text
