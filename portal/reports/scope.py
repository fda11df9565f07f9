"""What a figure counts: the citations that one selection of works receives from another."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import Any
from urllib.parse import urlencode

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

CITING = "citing"  # the prefix of the citing side's parameters
ANY_YEAR = {"since": None, "until": None, "undated": False}


class SelfCitations(models.TextChoices):
    COUNTED = "", _("Counted")
    NOT_COAUTHORS = "coauthors", _("Left out, by any co-author")
    NOT_AUTHOR = "author", _("Left out, by the author alone")


class Clones(models.TextChoices):
    APART = "", _("Counted apart")
    ONCE = "once", _("Counted once")


@dataclass(frozen=True)
class Selection:
    """The public works that meet every condition given."""

    work: int | None = None
    author: tuple[int, ...] = ()
    venue: int | None = None
    collection: int | None = None
    since: int | None = None
    until: int | None = None
    undated: bool = False
    held: str = ""  # "yes" or "no"
    cites: tuple[int, ...] = ()
    cited_by: tuple[int, ...] = ()
    q: str = ""
    found: Collection[int] = field(default=(), compare=False, repr=False)  # the works that the search `q` finds

    def conditions(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if each.compare and (value := getattr(self, each.name))}

    def narrowed(self, **conditions: Any) -> "Selection":
        """With further conditions. One that may be given several times is added to those that are there."""
        for name, value in conditions.items():
            if isinstance(present := getattr(self, name), tuple):
                conditions[name] = (*(other for other in present if other != value), value)
        return replace(self, **conditions)


@dataclass(frozen=True)
class Scope:
    """With `SelfCitations.NOT_AUTHOR`, the author is the last of `works.author`; in a table of authors, each row's."""

    works: Selection = Selection()
    citing: Selection = Selection()
    self_citations: str = SelfCitations.COUNTED
    clones: str = Clones.APART

    def of(self, **conditions: Any) -> "Scope":
        return replace(self, works=self.works.narrowed(**conditions))

    def by(self, **conditions: Any) -> "Scope":
        return replace(self, citing=self.citing.narrowed(**conditions))

    def counting(self, self_citations: str) -> "Scope":
        return replace(self, self_citations=self_citations)

    def applicable(self, rows_are_authors: bool = False) -> "Scope":
        """Where no author is counted, leaving out the author's own citations becomes leaving out any co-author's."""
        if self.self_citations == SelfCitations.NOT_AUTHOR and not (self.works.author or rows_are_authors):
            return self.counting(SelfCitations.NOT_COAUTHORS)
        return self

    def parameters(self) -> dict[str, Any]:
        citing = {f"{CITING}-{name}": value for name, value in self.citing.conditions().items()}
        switches = {"self": self.self_citations, "clones": self.clones}
        return self.works.conditions() | citing | {name: str(value) for name, value in switches.items() if value}

    def query(self, **more: Any) -> str:
        query = urlencode(self.parameters() | {name: value for name, value in more.items() if value}, doseq=True)
        return query and f"?{query}"

    def works_url(self, least: int = 0) -> str:
        """The list of its works, or of those with at least so many citations."""
        return reverse("works") + self.query(least=least)

    def citations_url(self) -> str:
        return reverse("citations") + self.query()
