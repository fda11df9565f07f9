from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.harvest.models import Repository


class RepositoryForm(forms.Form):
    url = forms.CharField(
        label=_("Address of the repository"),
        help_text=_("Its OAI-PMH address, such as https://journal.example.org/oai"),
        max_length=2000,
        widget=forms.URLInput,
    )
    set_spec = forms.CharField(
        label=_("Set"), help_text=_("Leave it empty for all records."), max_length=200, required=False
    )
    metadata_prefix = forms.CharField(
        label=_("Metadata format"),
        help_text=_("Leave it empty for oai_dc, or give the repository's name for MARCXML, DataCite or Crossref."),
        max_length=50,
        required=False,
    )
    every_days = forms.TypedChoiceField(
        label=_("Look for changes"), choices=Repository.Schedule.choices, coerce=int, initial=Repository.Schedule.WEEKLY
    )

    def clean_url(self) -> str:
        """Django's own validator refuses the one-word host names of a local network."""
        try:
            parts = urlsplit(self.cleaned_data["url"])
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
            raise forms.ValidationError(_("Give an address that begins with http:// or https:// and has no password."))
        return self.cleaned_data["url"]
