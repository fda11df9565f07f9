"""Reading a scope from a page's address or a command's options, and saying it in words."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.index.interface import IndexUnavailable
from portal.reports.scope import ANY_YEAR, CITING, Clones, Scope, Selection, SelfCitations
from portal.reports.subjects import surviving_id, visible_authors, visible_collections, visible_venues
from portal.search.finding import matching_ids
from portal.search.request import Search

MOST_REPEATS = 10
HELD = [("", _("All")), ("yes", _("Held by the library")), ("no", _("Known only from citations"))]
# The label of each condition on the cited works, and on the citing ones.
LABELS = {
    "q": (_("Search"), _("Citing works match")),
    "collection": (_("Collection"), _("Cited from collection")),
    "since": (_("Published from"), _("Cited from year")),
    "until": (_("Published to"), _("Cited to year")),
    "held": (_("Works"), _("Citing works")),
    "work": (_("Work"), _("Citing work")),
    "author": (_("Author"), _("Citing author")),
    "venue": (_("Venue"), _("Citing venue")),
    "undated": (_("Year of publication"), _("Year of citation")),
    "cites": (_("Cites"), _("Citing works also cite")),
    "cited_by": (_("Cited by"), _("Citing works are cited by")),
}
SIDES = {"works": "", "citing": f"{CITING}-"}


class Condition(NamedTuple):
    label: str
    value: object
    rest: Scope  # the scope without it


class RowsField(forms.Field):
    """The ids of rows that the visitor may see. One that was merged away stands for its survivor."""

    widget = forms.MultipleHiddenInput

    def __init__(self, visible: QuerySet[Any], many: bool = False) -> None:
        super().__init__(required=False)
        self.visible, self.many = visible, many
        self.rows: dict[int, Model] = {}

    def clean(self, value: Any) -> Any:
        texts = [text for text in (value if isinstance(value, list) else [value]) if text]
        if len(texts) > (MOST_REPEATS if self.many else 1):
            raise forms.ValidationError(_("It is given too many times."))
        for id in map(forms.IntegerField().clean, texts):
            if not (row := self.visible.filter(id=surviving_id(self.visible.model, id)).first()):
                raise forms.ValidationError(_("The library has none with the number %(id)s."), params={"id": id})
            self.rows[row.id] = row
        return tuple(self.rows) if self.many else next(iter(self.rows), None)


def year_field(label: Any = None) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=9999)


def _selection_fields(user: Visitor) -> dict[str, forms.Field]:
    works = Work.objects.visible_to(user)
    return {
        "q": forms.CharField(required=False, max_length=1000),
        "collection": forms.ModelChoiceField(visible_collections(user), required=False, empty_label=_("Whole library")),
        "since": year_field(),
        "until": year_field(),
        "held": forms.ChoiceField(required=False, choices=HELD),
        "work": RowsField(works),
        "author": RowsField(visible_authors(user), many=True),
        "venue": RowsField(visible_venues(user)),
        "undated": forms.BooleanField(required=False),
        "cites": RowsField(works, many=True),
        "cited_by": RowsField(works, many=True),
    }


class ScopeForm(forms.Form):
    """Once it is valid, `scope` is what was asked for."""

    scope: Scope
    rows_are_authors = False

    def __init__(self, data: Mapping[str, Any], user: Visitor) -> None:
        super().__init__(data, label_suffix="")
        self.user = user
        for side, prefix in enumerate(SIDES.values()):
            for name, field in _selection_fields(user).items():
                field.label = LABELS[name][side]
                self.fields[prefix + name] = field
        self.fields["self"] = forms.ChoiceField(label=_("Self-citations"), required=False, choices=SelfCitations)
        self.fields["clones"] = forms.ChoiceField(label=_("Confirmed clones"), required=False, choices=Clones)

    def clean(self) -> None:
        if self.errors:
            return
        works, citing = map(self._selection, SIDES.values())
        self.scope = Scope(works, citing, self.cleaned_data["self"], self.cleaned_data["clones"])
        if self.scope.self_citations == SelfCitations.NOT_AUTHOR and not (works.author or self.rows_are_authors):
            self.add_error("self", _("One author's own citations can be left out only where an author is counted."))

    def _selection(self, prefix: str) -> Selection:
        given = {name: self.cleaned_data[prefix + name] for name in LABELS}
        selection = Selection(**given | {"collection": given["collection"] and given["collection"].id})
        if selection.since and selection.until and selection.since > selection.until:
            self.add_error(prefix + "until", _("The last year is before the first."))
        if not selection.q:
            return selection
        try:
            return replace(selection, found=matching_ids(Search(selection.q), self.user))
        except IndexUnavailable as error:
            raise forms.ValidationError(_("Search is unavailable just now."), "unavailable") from error

    def conditions(self) -> Iterator[Condition]:
        for side, prefix in SIDES.items():
            selection: Any = getattr(self.scope, side)
            for name, given in selection.conditions().items():
                field = self.fields[prefix + name]
                for value in given if isinstance(given, tuple) else [given]:
                    left = tuple(other for other in given if other != value) if isinstance(given, tuple) else None
                    changed: Any = {side: replace(selection, **{name: left or getattr(Selection(), name)})}
                    rest = replace(self.scope, **changed).applicable(self.rows_are_authors)
                    yield Condition(str(field.label), self._in_words(prefix + name, value), rest)
        if chosen := self.scope.self_citations:
            label = str(self.fields["self"].label)
            yield Condition(label, SelfCitations(chosen).label, self.scope.counting(SelfCitations.COUNTED))
        if self.scope.clones:
            label = str(self.fields["clones"].label)
            yield Condition(label, Clones.ONCE.label, replace(self.scope, clones=Clones.APART))

    def _in_words(self, name: str, value: Any) -> object:
        if isinstance(field := self.fields[name], RowsField):
            return field.rows[value]
        if name.endswith("held"):
            return dict(HELD)[value]
        return _("unknown") if value is True else self.cleaned_data[name]

    def problems(self) -> list[str]:
        return [
            f"{self.fields[name].label}: {message}" if name in self.fields else str(message)
            for name, messages in self.errors.items()
            for message in messages
        ]

    def status(self) -> int:
        return 503 if self.has_error("__all__", "unavailable") else 400 if self.errors else 200


class ReportForm(ScopeForm):
    order = forms.CharField(label=_("Order"), required=False)
    year = year_field(_("Year of citation"))
    least = forms.IntegerField(label=_("Fewest works in five years"), required=False, min_value=1)
    has_own_years = False

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.has_own_years and self.scope != self.scope.of(**ANY_YEAR).by(**ANY_YEAR):
            raise forms.ValidationError(_("Impact takes no range of years. Choose the year of citation instead."))
