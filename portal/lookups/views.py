"""What reads pages is imported on demand, since it loads a library for each format."""

from dataclasses import asdict

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from portal.accounts.roles import SignedInRequest, administrator_required, librarian_required
from portal.catalogue.models import Standing, Work
from portal.lookups import completing, tasks
from portal.lookups.models import Lookup, Service
from portal.queue import enqueue
from portal.websites.fields import LABELS, labels, shown_fields


@administrator_required
def services(request: SignedInRequest) -> HttpResponse:
    listed = []
    for service in completing.all_services():
        counts = dict(service.lookups.values_list("state").annotate(Count("id")))
        listed.append((service, [(state.label, counts[state]) for state in Lookup.State if state in counts]))
    return render(request, "lookups/services.html", {"services": listed})


@administrator_required
def service(request: SignedInRequest, id: int | None = None) -> HttpResponse:
    from portal.lookups.forms import ServiceForm

    service = Service() if id is None else get_object_or_404(Service, id=id)
    form = ServiceForm(request.POST or None, service)
    if form.is_valid():
        form.store()
        if id is None:
            return redirect("lookups:template", service.id)
        enqueue(tasks.look_up_due)
        return redirect("lookups:services")
    return render(request, "lookups/service.html", {"service": service, "form": form})


@administrator_required
def template(request: SignedInRequest, id: int) -> HttpResponse:
    from portal.websites.forms import TemplateForm
    from portal.websites.templating import Misfit, derive_template, read_with

    service = get_object_or_404(Service, id=id, kind=Service.Kind.CATALOGUE)
    form = TemplateForm(request.POST or None, service.answers, service.example_url, service.use_metadata)
    if form.is_valid():
        try:
            service.template = [asdict(rule) for rule in derive_template(form.page, form.answers)]
        except Misfit as misfit:
            form.add_misfit(misfit)
        else:
            service.answers, service.example_url = form.answers, form.cleaned_data["example_url"]
            service.use_metadata = form.cleaned_data["use_metadata"]
            service.save(update_fields=["template", "answers", "example_url", "use_metadata"])
            completing.ask_anew(service)
            found = labels([name for name in LABELS if name in read_with(service, form.page).record])
            messages.success(request, _("Read from the example: %(fields)s.") % {"fields": found or "—"})
            return redirect("lookups:services")
    return render(request, "lookups/template.html", {"service": service, "form": form})


@librarian_required
def work(request: SignedInRequest, id: int) -> HttpResponse:
    work = get_object_or_404(Work.objects.visible_to(request.user), id=id)
    if request.method == "POST":
        completing.request_lookups([id])
        tasks.start_waiting()
        return redirect("lookups:work", id)
    lookups = []
    for lookup in work.lookups.select_related("service", "mention").order_by("service"):
        given = {name: work.record[name] for name, mention in work.provenance.items() if mention == lookup.mention_id}
        lookups.append((lookup, shown_fields(given)))  # type: ignore[arg-type]
    context = {
        "work": work,
        "is_public": work.standing == Standing.PUBLIC,
        "enabled": Service.objects.filter(enabled=True),
        "lookups": lookups,
    }
    return render(request, "lookups/_outcomes.html" if "part" in request.GET else "lookups/work.html", context)
