from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from linking.similarity.texts import LONGEST_TEXT, text_of
from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.clones.calibrating import CRITERION_NAMES, METHOD_NAMES
from portal.clones.listing import State
from portal.reports.forms import RowsField
from portal.reports.subjects import visible_authors, visible_collections
from portal.search.checking import MAX_MEGABYTES

DROP_AUTHOR_WORDS = _("Ignore the words that the author uses in most abstracts")


class ListForm(forms.Form):
    state = forms.ChoiceField(choices=State, required=False)
    authors = forms.ChoiceField(choices=[("same", _("Same author")), ("different", _("Different authors"))])

    def __init__(self, data: Any, user: Visitor) -> None:
        super().__init__(data)
        self.fields["authors"].required = False
        self.subjects = {
            "work": RowsField(Work.objects.visible_to(user)),
            "author": RowsField(visible_authors(user)),
        }
        self.fields.update(self.subjects)
        self.fields["collection"] = forms.ModelChoiceField(
            visible_collections(user), label=_("Collection"), required=False, empty_label=_("Whole library")
        )


class VerdictForm(forms.Form):
    clone = forms.NullBooleanField()
    note = forms.CharField(label=_("Note"), required=False, max_length=2000)


class ManuscriptForm(forms.Form):
    manuscript = forms.FileField(label=_("The manuscript's file"), required=False)
    title = forms.CharField(label=_("Or its title"), required=False, max_length=2000)
    abstract = forms.CharField(
        label=_("And its abstract"), required=False, max_length=LONGEST_TEXT, widget=forms.Textarea({"rows": 7})
    )

    def clean(self) -> None:
        if self.errors:
            return
        if file := self.cleaned_data["manuscript"]:
            if file.size > MAX_MEGABYTES << 20:
                message = _("This file is larger than %(size)d MB. Paste its title and abstract instead.")
                self.add_error("manuscript", message % {"size": MAX_MEGABYTES})
        elif not text_of({"abstract": self.cleaned_data["abstract"]}).comparable:
            self.add_error("abstract", _("Choose a file, or paste an abstract of at least a sentence."))


class CriterionForm(forms.Form):
    criterion = forms.ChoiceField(label=_("Criterion"), choices=CRITERION_NAMES, required=False)
    drop_author_words = forms.BooleanField(label=DROP_AUTHOR_WORDS, required=False)
    method = forms.ChoiceField(choices=METHOD_NAMES, required=False, widget=forms.HiddenInput)


class RuleForm(forms.Form):
    method = forms.ChoiceField(label=_("Method"), choices=METHOD_NAMES)
    threshold = forms.FloatField(label=_("Threshold"), min_value=0, max_value=1)
    drop_author_words = forms.BooleanField(label=DROP_AUTHOR_WORDS, required=False)
