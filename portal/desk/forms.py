from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from extraction.record import Name
from portal.catalogue.models import Access, Collection, Standing
from portal.desk.errors import Refusal
from portal.desk.field_texts import ALL_FIELDS, CHOICES, MAIN_LABELS, from_text, label_of, to_text
from portal.desk.fields import LONGEST_TEXT, SHAPES, checked_fields
from portal.desk.models import Report

ROWS = {"title": 2, "abstract": 7, "note": 2}


def merge_edits(form: forms.BaseForm, names: Sequence[str]) -> list[str]:
    """Make a form carry what it first showed, and return the fields that the librarian has changed since.

    The others take their present values, so that a form shown again after a conflict has the colleague's edits.
    """
    for name in names:
        form.fields[name].show_hidden_initial = True
    if not form.is_bound:
        return []
    edited = [name for name in names if name in form.data and name in form.changed_data]
    present = {key: form[name].initial for name in names if name not in edited for key in (name, f"initial-{name}")}
    form.data = {**dict(form.data.items()), **present}
    return edited


class RecordForm(forms.Form):
    names: Sequence[str] = ALL_FIELDS

    def __init__(self, data: QueryDict | None, record: Mapping[str, Any]) -> None:
        super().__init__(data, label_suffix="")
        self.record = record
        for name in self.names:
            self.fields[name] = _field(name, to_text(name, record.get(name)))
        self.edited = merge_edits(self, self.names)

    def clean(self) -> None:
        self.values: dict[str, Any] = {}
        for name in self.edited:
            try:
                if name in self.cleaned_data:
                    self.values |= checked_fields(
                        {name: from_text(name, self.cleaned_data[name], self.record.get(name))}
                    )
            except Refusal as refusal:
                self.add_error(name, str(refusal).removeprefix(f"{name}: "))


def _field(name: str, text: str) -> forms.Field:
    options: dict[str, Any] = {"label": label_of(name), "initial": text, "required": False}
    if name in CHOICES:
        choices = {"": "", text: text} | CHOICES[name]
        return forms.CharField(widget=forms.Select(choices=list(choices.items())), **options)
    if SHAPES[name] == list[Name]:
        options["help_text"] = _("One a line, as “Family, Given”. Put an organisation in curly braces.")
    elif SHAPES[name] == list[str]:
        options["help_text"] = _("One a line.")
    if name in ROWS or "help_text" in options or "\n" in text:
        options["widget"] = forms.Textarea({"rows": ROWS.get(name, min(text.count("\n") + 2, 10))})
    return forms.CharField(**options)


class ReferenceForm(RecordForm):
    names = list(MAIN_LABELS)

    text = forms.CharField(
        label=_("The reference, as printed"),
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 5, "autofocus": True}),
    )

    def __init__(self, data: QueryDict | None, record: Mapping[str, Any], text: str = "") -> None:
        super().__init__(data, record)
        self.initial["text"] = text

    def overrides(self) -> dict[str, Any]:
        """A new text is parsed afresh. Under the old text, the fields stay as they are shown."""
        if self.cleaned_data["text"].split() != self.initial["text"].split():
            return self.values
        return {name: self.record.get(name) for name in SHAPES} | self.values


class CollectionForm(forms.ModelForm):
    access = forms.TypedChoiceField(
        label=_("Who may read the full text"),
        choices=Access.choices,
        coerce=int,
        widget=forms.RadioSelect,
        help_text=_("This covers downloads, search in the text, snippets and citation contexts."),
    )
    standing = forms.TypedChoiceField(
        label=_("Who sees the collection"),
        choices=[(Standing.PUBLIC, _("Everyone")), (Standing.HIDDEN, _("Librarians only (hidden)"))],
        coerce=int,
        widget=forms.RadioSelect,
        help_text=_("The references of a hidden collection are not counted as citations."),
    )

    class Meta:
        model = Collection
        fields = ["name", "description", "access", "standing"]
        widgets = {"description": forms.Textarea({"rows": 3})}

    def __init__(self, data: QueryDict | None, collection: Collection) -> None:
        super().__init__(data, instance=copy(collection), label_suffix="")  # validation alters the instance
        merge_edits(self, self.Meta.fields)


class ReportForm(forms.Form):
    text = forms.CharField(
        label=_("What is wrong?"), max_length=Report.LENGTH, widget=forms.Textarea({"rows": 6, "autofocus": True})
    )
