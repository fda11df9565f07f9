from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from portal.lookups.asking import PLACEHOLDER, PLACEHOLDERS
from portal.lookups.completing import BUILT_IN, ask_anew
from portal.lookups.keys import keep_key, key_path
from portal.lookups.models import Service
from portal.websites.forms import AddressField

FIELDS_OF = {
    "crossref": ("url", "email", "key", "forget_key"),
    "openalex": ("url", "key", "forget_key"),
    "catalogue": ("name", "url", "results", "encoding"),
}
SWITCHES = ("enabled", "automatic")


class ServiceForm(forms.ModelForm):
    enabled = forms.BooleanField(label=_("On: titles, authors and identifiers may be sent to it"), required=False)
    automatic = forms.BooleanField(
        label=_("Look up every public work that the library holds, not only those that a librarian asks about"),
        required=False,
    )
    url = AddressField(label=_("Address of the API"), max_length=1000)
    email = forms.EmailField(
        label=_("Contact e-mail"),
        help_text=_("Crossref asks for one, and serves those who give it better."),
        required=False,
    )
    key = forms.RegexField(
        r"^[!-~]+$",
        label=_("API key"),
        strip=True,
        max_length=500,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    forget_key = forms.BooleanField(label=_("Forget the stored key"), required=False)
    results = forms.CharField(
        label=_("Results' addresses contain"),
        help_text=_("If the query gives a list of links. Leave it empty if it gives the description itself."),
        max_length=200,
        required=False,
    )
    encoding = forms.ChoiceField(
        label=_("Encoding of the query"), choices=[("utf-8", "UTF-8"), ("cp1251", "Windows-1251"), ("koi8-r", "KOI8-R")]
    )

    class Meta:
        model = Service
        fields = ["name", "url", "email", "key", "forget_key", "results", "encoding", "enabled", "automatic"]

    def __init__(self, data: Any, instance: Service) -> None:
        super().__init__(data, instance=instance)
        kept = {*FIELDS_OF[instance.kind], *SWITCHES} - (set() if instance.key_file else {"forget_key"})
        self.fields = {name: field for name, field in self.fields.items() if name in kept}
        if instance.kind == Service.Kind.CATALOGUE:
            self.fields["url"].label = _("Address of a query")
            self.fields["url"].help_text = _(
                "Search the catalogue, copy the address, and put {title}, {author}, {year}, {doi} or {isbn} in place "
                "of what you typed."
            )
        elif instance.key:
            self.fields["key"].help_text = _("A key is stored. Leave this empty to keep it.")
        elif instance.kind == Service.Kind.OPENALEX:
            self.fields["key"].help_text = _("It is free. Without one, OpenAlex allows very few searches a day.")

    def clean_name(self) -> str:
        if self.cleaned_data["name"] in [kind.label for kind in BUILT_IN]:
            raise forms.ValidationError(_("This name is taken."))
        return self.cleaned_data["name"]

    def clean_url(self) -> str:
        url = self.cleaned_data["url"].replace("%7B", "{").replace("%7D", "}")
        if self.instance.kind == Service.Kind.CATALOGUE:
            url = PLACEHOLDER.sub(lambda name: name[0].lower(), url)
            names = set(PLACEHOLDER.findall(url))
            if not names <= set(PLACEHOLDERS) or not names - {"author", "year"} or "{" in url.split("/")[2]:
                message = _("After the server's name, use {title}, {doi} or {isbn}, and perhaps {author} and {year}.")
                raise forms.ValidationError(message)
        return url

    def store(self) -> Service:
        """New settings may mend an outage, so the pause ends."""
        service = self.instance
        service.failures, service.resume_at, service.error = 0, None, ""
        old_key_file, key = service.key_file, self.cleaned_data.get("key")
        if key or self.cleaned_data.get("forget_key"):
            service.key_file = keep_key(key) if key else ""
        own = self.fields.keys() - {"key", "forget_key"}
        service.save(update_fields=[*own, "key_file", "failures", "resume_at", "error"] if service.pk else None)
        if old_key_file not in ("", service.key_file):
            key_path(old_key_file).unlink(missing_ok=True)
        if {"url", "results", "encoding"} & set(self.changed_data):
            ask_anew(service)
        return service
