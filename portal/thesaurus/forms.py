import re
import tempfile
from pathlib import Path
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from extraction.errors import UnreadableFile
from extraction.keywords.concepts import LONGEST_LABEL
from extraction.spaces import single_spaced
from portal.languages.templatetags.stored import cause
from portal.thesaurus.models import DictionaryServer, Subject, Thesaurus
from portal.thesaurus.translating import MOST_PHRASES


class ImportForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=200, help_text=_("To update a thesaurus, enter its present name.")
    )
    file = forms.FileField(
        label=_("File"),
        required=False,
        help_text=_("SKOS, CSV, TSV, XLSX, or a list with a term on each line. Without a file it starts empty."),
    )
    codes = forms.ChoiceField(
        label=_("Also assign subjects by the codes that works print"), choices=Thesaurus.Codes, required=False
    )

    def clean_file(self) -> Any:
        """The file's vocabulary."""
        from extraction.keywords.vocabularies import Vocabulary, read_vocabulary  # loads all readers of catalogues

        if not (upload := self.cleaned_data["file"]):
            return Vocabulary([], [])
        with tempfile.NamedTemporaryFile(suffix=Path(upload.name).suffix[:16]) as copy:
            copy.writelines(upload.chunks())
            copy.flush()
            try:
                return read_vocabulary(Path(copy.name))
            except UnreadableFile as error:
                raise forms.ValidationError(cause(str(error))) from error


class LinesField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = list(dict.fromkeys(filter(None, map(single_spaced, re.split("[\n;]", super().clean(value))))))
        if len(lines) > MOST_PHRASES or max(map(len, lines), default=0) > LONGEST_LABEL:
            message = _("Enter at most %(lines)d lines, of at most %(length)d characters each.")
            raise forms.ValidationError(message % {"lines": MOST_PHRASES, "length": LONGEST_LABEL})
        return lines


class SubjectForm(forms.ModelForm):
    synonyms = LinesField(label=_("Synonyms"), required=False, help_text=_("One on each line, in either language."))
    broader = forms.CharField(
        label=_("Broader subject"), required=False, help_text=_("Its code or name. Leave it empty for the top level.")
    )

    field_order = ["ru", "en", "synonyms", "definition", "code", "broader"]

    class Meta:
        model = Subject
        fields = ["ru", "en", "synonyms", "definition", "code", "sought"]
        widgets = {"definition": forms.Textarea(attrs={"rows": 3})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["definition"] = " ".join([*self.instance.usage, self.instance.definition]).strip()
        self.instance.usage = []  # they come back with the definition
        parent = self.instance.parent
        self.initial["broader"] = (parent.code or str(parent)) if parent else ""

    def clean_broader(self) -> str:
        named = self.cleaned_data["broader"]
        if named != self.initial["broader"]:
            spelt = {named, named.lower(), named.capitalize()}
            subjects = self.instance.thesaurus.subjects.filter(Q(code=named) | Q(ru__in=spelt) | Q(en__in=spelt))
            found = list(subjects[:2]) if named else [None]
            if not found:
                raise forms.ValidationError(_("This thesaurus has no subject with that code or name."))
            if len(found) > 1:
                raise forms.ValidationError(_("Several subjects have that name. Enter the code of one."))
            self.instance.parent = found[0]
        return named


class PhrasesForm(forms.Form):
    phrases = LinesField(label=_("Keywords"), help_text=_("In English or Russian, one on each line."))


class DictionaryForm(forms.ModelForm):
    port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535)

    class Meta:
        model = DictionaryServer
        fields = ["host", "port", "from_english", "from_russian"]
