from django import forms
from django.utils.translation import gettext_lazy as _


class CollectionNameForm(forms.Form):
    name = forms.CharField(label=_("Name of the collection"), max_length=200)
