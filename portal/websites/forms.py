import re
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from extraction.webpages.page import Page, web_address
from extraction.webpages.rules import REPEATED
from portal.fetching import FetchError
from portal.websites.fields import LABELS
from portal.websites.models import Site
from portal.websites.templating import Answer, Misfit, fetch_page

PARTS = {
    "before": _("Text or tags before it"),
    "after": _("Text or tags after it"),
    "separator": _("Separator between values"),
    "constant": _("The same on every page"),
}
HINTS = {
    **dict.fromkeys(("author", "other-authors", "keywords"), _("One on each line.")),
    "abstract": _("Its first sentence is enough."),
    "references": _("The first two are enough, one on each line."),
    "pdf": _("The link's words or its address."),
}
FIRST_FIELDS = ("title", "author", "container-title", "issued")


def checked_address(text: str) -> str:
    if address := web_address(f"https://{text}" if text.lower().startswith("www.") else text):
        return address
    message = _("“%(text)s” is not an address that begins with http:// or https:// and has no password.")
    raise forms.ValidationError(message, params={"text": text[:100]})


class AddressField(forms.CharField):
    widget = forms.TextInput(attrs={"inputmode": "url"})

    def clean(self, value: object) -> str:
        return checked_address(text) if (text := super().clean(value)) else ""


class SiteForm(forms.Form):
    example_url = AddressField(
        label=_("Address of one article's page"), help_text=_("Choose a typical article with several authors.")
    )


class TemplateForm(SiteForm):
    """Five inputs for each field, of which a cataloguer mostly needs the first."""

    use_metadata = forms.BooleanField(label=_("Use the metadata that pages embed"), required=False)

    def __init__(self, data: Any, answers: Mapping[str, Answer], example_url: str, use_metadata: bool = True) -> None:
        initial = {f"{name}-{part}": text for name, answer in answers.items() for part, text in answer.items()}
        super().__init__(data, initial=initial | {"example_url": example_url, "use_metadata": use_metadata})
        for name, label in LABELS.items():
            widget = forms.Textarea({"rows": 3}) if name in (*REPEATED, "abstract") else forms.TextInput()
            self.fields[f"{name}-seen"] = forms.CharField(
                label=label, help_text=HINTS.get(name, ""), required=False, max_length=20_000, widget=widget
            )
            for part, part_label in PARTS.items():
                if part != "separator" or name in REPEATED:
                    self.fields[f"{name}-{part}"] = forms.CharField(label=part_label, required=False, max_length=500)

    def rows(self) -> Iterator[dict[str, Any]]:
        for name in LABELS:
            parts = [self[f"{name}-{part}"] for part in PARTS if f"{name}-{part}" in self.fields]
            seen, marked = self[f"{name}-seen"], any(part.value() for part in parts)
            yield {
                "seen": seen,
                "parts": parts,
                "marked": marked,
                "first": name in FIRST_FIELDS or marked or seen.value(),
            }

    def clean(self) -> None:
        """The example is fetched anew, since the cataloguer describes what the site shows today."""
        if url := self.cleaned_data.get("example_url"):
            try:
                self.page: Page = fetch_page(url)
            except FetchError as error:
                self.add_error("example_url", str(error))

    @property
    def answers(self) -> dict[str, Answer]:
        given = {
            name: {part: text for part in ("seen", *PARTS) if (text := self.cleaned_data.get(f"{name}-{part}"))}
            for name in LABELS
        }
        return {name: answer for name, answer in given.items() if answer}

    def add_misfit(self, misfit: Misfit) -> None:
        for name, problem in misfit.problems.items():
            self.add_error(f"{name}-seen", problem)


class PreviewForm(forms.Form):
    url = AddressField(label=_("Another article's address"))


class PastedForm(forms.Form):
    addresses = forms.CharField(
        label=_("Articles' addresses"), help_text=_("One on each line."), widget=forms.Textarea({"rows": 4})
    )

    def clean_addresses(self) -> list[str]:
        pieces = re.split(r"[\r\n]+|[\s,;]+(?=https?://)", self.cleaned_data["addresses"])
        return [checked_address(text) for piece in pieces if (text := piece.strip(' \t,;"'))]


class ListingForm(forms.Form):
    url = AddressField(label=_("Address of a sitemap or a contents page"))
    articles = forms.CharField(
        label=_("Articles' addresses contain"),
        help_text=_("Leave it empty to take the links that resemble the example's address. * stands for any text."),
        required=False,
        max_length=200,
    )
    follow = forms.CharField(
        label=_("Further contents pages' addresses contain"),
        help_text=_("To walk from an archive to its issues, give a part of their addresses, such as /issue/view/."),
        required=False,
        max_length=200,
    )


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Site
        fields = ["every_days", "fetch_pdfs"]
