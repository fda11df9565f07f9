"""A search as a visitor asks for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from portal.search.analysis import words
from portal.search.facets import FACETS
from portal.search.syntax import MAX_WORDS

MAX_LENGTH = 1000
MAX_CHOICES = 20  # of one facet

ORDERS = {"relevance": _("Relevance"), "citations": _("Most cited"), "date": _("Newest")}


def is_too_long(text: str) -> bool:
    """Whether a search leaves out its end."""
    return len(text) > MAX_LENGTH or len(words(text)) > MAX_WORDS


@dataclass(frozen=True)
class Search:
    text: str = ""
    filters: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the chosen values of each facet
    order: str = "relevance"

    def __post_init__(self) -> None:
        printable = "".join(char for char in " ".join(self.text[:MAX_LENGTH].split()) if char.isprintable())
        object.__setattr__(self, "text", printable)

    def __bool__(self) -> bool:
        return bool(self.text or self.filters)

    @classmethod
    def from_params(cls, params: QueryDict) -> "Search":
        chosen = {name: list(dict.fromkeys(filter(None, params.getlist(name))))[:MAX_CHOICES] for name in FACETS}
        if params.get("since") or params.get("until"):  # the two boxes under the histogram
            chosen["year"] = [f"{params.get('since', '')}..{params.get('until', '')}"]
        order = params.get("order", "")
        filters = {name: values for name, values in chosen.items() if values}
        return cls(params.get("q", ""), filters, order if order in ORDERS else "relevance")

    def params(self) -> list[tuple[str, str]]:
        pairs = [("q", self.text), *((name, value) for name, values in self.filters.items() for value in values)]
        return pairs if self.order == "relevance" else [*pairs, ("order", self.order)]

    def query_string(self) -> str:
        return urlencode(self.params())

    def choosing(self, facet: str, values: Sequence[str]) -> "Search":
        filters = {name: chosen for name, chosen in {**self.filters, facet: values}.items() if chosen}
        return Search(self.text, filters, self.order)

    @property
    def sort_field(self) -> str | None:
        if self.order == "relevance":
            return None if self.text else "citations"
        return self.order
