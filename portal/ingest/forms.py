from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.ingest.collections import MAX_NAME

FIELD_NAMES = {
    "": _("Do not import"),
    "title": _("Title"),
    "author": _("Authors"),
    "issued": _("Year"),
    "container-title": _("Journal or book"),
    "volume": _("Volume"),
    "issue": _("Issue"),
    "page": _("Pages"),
    "first-page": _("First page"),
    "last-page": _("Last page"),
    "DOI": "DOI",
    "raw": _("Whole citation"),
    "references": _("List of references"),
    "type": _("Type of publication"),
    "abstract": _("Abstract"),
    "keywords": _("Keywords"),
    "publisher": _("Publisher"),
    "publisher-place": _("Place of publication"),
    "editor": _("Editors"),
    "translator": _("Translators"),
    "other-titles": _("Title in another language"),
    "collection-title": _("Series"),
    "event-title": _("Conference"),
    "institution": _("Institution"),
    "edition": _("Edition"),
    "number-of-pages": _("Number of pages"),
    "language": _("Language"),
    "ISBN": "ISBN",
    "ISSN": "ISSN",
    "PMID": "PMID",
    "URL": "URL",
    "udc": _("UDC"),
    "bbk": _("BBK"),
    "note": _("Note"),
    "id": _("Record number"),
}


class CollectionNameForm(forms.Form):
    name = forms.CharField(label=_("Name of the collection"), max_length=MAX_NAME)


class ColumnsForm(forms.Form):
    """A choice of field for each of a table's columns."""

    headed = forms.BooleanField(label=_("The table has a row of headers"), required=False)

    def __init__(self, data: Any, labels: list[str], fields: list[str], headed: bool) -> None:
        super().__init__(data, initial={"headed": headed}, label_suffix="")
        self.column_names = [f"column-{number}" for number in range(1, len(labels) + 1)]
        for name, label, field in zip(self.column_names, labels, fields, strict=True):
            choices = {**FIELD_NAMES, field: FIELD_NAMES.get(field, field)}
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, initial=field, required=False)

    def chosen(self) -> list[str]:
        return [self.cleaned_data.get(name, "") for name in self.column_names]

    def clean(self) -> None:
        from extraction.catalogues.tables import ESSENTIAL

        if ESSENTIAL.isdisjoint(self.chosen()):
            raise forms.ValidationError(_("Choose the column that holds the title, the whole citation or the DOI."))
