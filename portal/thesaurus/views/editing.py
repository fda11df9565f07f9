from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from portal.accounts.roles import administrator_required, librarian_required
from portal.desk.errors import Refusal
from portal.desk.views.common import number
from portal.languages.templatetags.stored import cause
from portal.thesaurus import editing
from portal.thesaurus.forms import DictionaryForm, ImportForm, SubjectForm
from portal.thesaurus.models import DictionaryServer, Subject, Thesaurus

SHOWN_WARNINGS = 5


@librarian_required
def import_file(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None, initial={"name": request.GET.get("name")})
    if not form.is_valid():
        return render(request, "thesaurus/form.html", {"form": form, "title": _("Import a thesaurus")})
    vocabulary = form.cleaned_data["file"]
    done = editing.import_thesaurus(form.cleaned_data["name"], vocabulary.concepts, form.cleaned_data["codes"])
    summary = _("Subjects added: %(added)d. Changed: %(changed)d. Kept as librarians edited them: %(kept)d.")
    messages.success(request, summary % vars(done))
    for warning in vocabulary.warnings[:SHOWN_WARNINGS]:
        messages.warning(request, cause(warning))
    if further := len(vocabulary.warnings[SHOWN_WARNINGS:]):
        messages.warning(request, _("Further warnings: %(count)d.") % {"count": further})
    return redirect(done.thesaurus)


@librarian_required
def add_subject(request: HttpRequest, id: int) -> HttpResponse:
    thesaurus = get_object_or_404(Thesaurus, id=id)
    parent = thesaurus.subjects.filter(id=number(request.GET, "under") or 0).first()
    return _subject_form(request, Subject(thesaurus=thesaurus, parent=parent), _("Add a subject"))


@librarian_required
def edit_subject(request: HttpRequest, id: int) -> HttpResponse:
    return _subject_form(request, get_object_or_404(Subject, id=id), _("Edit the subject"))


def _subject_form(request: HttpRequest, subject: Subject, title: str) -> HttpResponse:
    form = SubjectForm(request.POST or None, instance=subject)
    if form.is_valid():
        try:
            editing.save_subject(subject)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Saved. The works are being indexed again in the background."))
            return redirect(subject)
    return render(request, "thesaurus/form.html", {"form": form, "title": title})


@librarian_required
def delete_subject(request: HttpRequest, id: int) -> HttpResponse:
    subject = get_object_or_404(Subject, id=id)
    if request.method == "POST":
        editing.delete_subject(id)
        return redirect(subject.parent or subject.thesaurus)
    outcome = _("Its narrower subjects move up a level. This cannot be undone.")
    return render(request, "thesaurus/delete.html", {"doomed": subject, "outcome": outcome})


@librarian_required
def delete_thesaurus(request: HttpRequest, id: int) -> HttpResponse:
    thesaurus = get_object_or_404(Thesaurus, id=id)
    if request.method == "POST":
        editing.delete_thesaurus(id)
        return redirect("subjects")
    outcome = _("All its subjects go with it, those that librarians added or edited too. This cannot be undone.")
    return render(request, "thesaurus/delete.html", {"doomed": thesaurus, "outcome": outcome})


@administrator_required
def dictionary(request: HttpRequest) -> HttpResponse:
    server = DictionaryServer.objects.first() or DictionaryServer(from_english="freedict-eng-rus")
    form = DictionaryForm(request.POST or None, instance=server)
    if "off" in request.POST:
        DictionaryServer.objects.all().delete()
    elif form.is_valid():
        form.save()
    else:
        return render(request, "thesaurus/dictionary.html", {"form": form, "server": server})
    return redirect("translate-keywords")
