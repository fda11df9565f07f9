"""What reads pages is imported on demand, since it loads a library for each format."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.accounts.roles import SignedInRequest, librarian_required
from portal.fetching import FetchError
from portal.ingest.collections import open_collection
from portal.ingest.tasks import link
from portal.queue import enqueue
from portal.websites import harvesting, tasks
from portal.websites.models import Article, Site

PREVIEWS = 2


def _site(id: int) -> Site:
    return get_object_or_404(Site.objects.active(), id=id)


def _posted(request: SignedInRequest, action: str) -> Any:
    return request.POST if request.POST.get("do") == action else None


@librarian_required
def sites(request: SignedInRequest, id: int) -> HttpResponse:
    from portal.websites import forms, templating

    collection = open_collection(id)
    form = forms.SiteForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(templating.add_site(collection, form.cleaned_data["example_url"]))
        except FetchError as error:
            form.add_error("example_url", str(error))
    flagged = Count("articles", filter=Q(articles__state=Article.State.FLAGGED))
    listed = Site.objects.active().filter(collection=collection).annotate(pages=Count("articles"), flagged=flagged)
    return render(request, "websites/sites.html", {"collection": collection, "sites": listed, "form": form})


@librarian_required
def site(request: SignedInRequest, id: int) -> HttpResponse:
    """What the site's pages give."""
    from portal.websites import forms, templating

    site = _site(id)
    form = forms.PreviewForm(_posted(request, "preview"))
    urls = [form.cleaned_data["url"]] if form.is_valid() else []
    if _posted(request, "sample"):
        others = site.articles.exclude(url=site.example_url).exclude(state=Article.State.IGNORED)
        urls = list(others.order_by("?").values_list("url", flat=True)[:PREVIEWS])
    context = {
        "site": site,
        "form": form,
        "example": templating.preview(site),
        "previews": [templating.preview(site, url) for url in urls],
        "has_others": site.articles.all()[1:].exists(),
    }
    return render(request, "websites/site.html", context)


@librarian_required
def template(request: SignedInRequest, id: int) -> HttpResponse:
    from portal.websites import forms, templating

    site = _site(id)
    form = forms.TemplateForm(request.POST or None, site.answers, site.example_url, site.use_metadata)
    if form.is_valid():
        site.example_url, site.use_metadata = form.cleaned_data["example_url"], form.cleaned_data["use_metadata"]
        try:
            templating.set_template(site, form.answers, form.page)
            return redirect(site)
        except templating.Misfit as misfit:
            form.add_misfit(misfit)
    return render(request, "websites/template.html", {"site": site, "form": form})


@librarian_required
def address_list(request: SignedInRequest, id: int) -> HttpResponse:
    from portal.websites import addresses, forms

    site = _site(id)
    pasted, listing = forms.PastedForm(_posted(request, "paste")), forms.ListingForm(_posted(request, "list"))
    try:
        if pasted.is_valid():
            count = addresses.add_articles(site, pasted.cleaned_data["addresses"])
        elif listing.is_valid():
            added = addresses.add_listing(site, **listing.cleaned_data)
            before = site.articles.count()
            addresses.read_listing(site, added)
            added.save()
            count = site.articles.count() - before
        else:
            count = None
        if count is not None:
            messages.success(request, _("New addresses: %(count)d.") % {"count": count})
            return redirect("websites:addresses", id)
    except FetchError as error:
        (pasted if pasted.is_bound else listing).add_error(None, str(error))
    if _posted(request, "unlist") and request.POST.get("url"):
        site.listings.filter(url=request.POST["url"].replace("\0", "")).delete()
        return redirect("websites:addresses", id)
    shown = site.listings.filter(Q(found_in=None) | ~Q(problem="")).order_by("id")[:200]
    further = site.listings.exclude(found_in=None).count()
    context = {"site": site, "pasted": pasted, "listing": listing, "listings": shown, "further": further}
    return render(request, "websites/addresses.html", context)


def _progress(request: SignedInRequest, site: Site) -> dict[str, Any]:
    counts = dict(site.articles.values_list("state").annotate(Count("id")))
    state = request.GET.get("state", "")
    listed = site.articles.filter(state=state) if state in counts else site.articles.all()
    return {
        "site": site,
        "state": state if state in counts else "",
        "states": [(state, counts[state]) for state in Article.State if state in counts],
        "flagged": counts.get(Article.State.FLAGGED, 0),
        "due": site.articles.filter(due=True).count(),
        "page": Paginator(listed.order_by("id"), 50).get_page(request.GET.get("page")),
    }


@librarian_required
def harvest(request: SignedInRequest, id: int) -> HttpResponse:
    from portal.websites import forms

    site = _site(id)
    form = forms.SettingsForm(_posted(request, "settings"), instance=site)
    if form.is_valid():
        Site.objects.filter(id=id).update(**form.cleaned_data)
        if not site.running and (site.finished_at or site.due_at):
            harvesting.stop(site)  # sets the next time by the new schedule
        return redirect("websites:harvest", id)
    return render(request, "websites/harvest.html", {"form": form, **_progress(request, site)})


@librarian_required
def progress(request: SignedInRequest, id: int) -> HttpResponse:
    return render(request, "websites/_progress.html", _progress(request, _site(id)))


@require_POST
@librarian_required
def control(request: SignedInRequest, id: int) -> HttpResponse:
    from portal.websites import articles

    site = _site(id)
    action, _colon, number = request.POST.get("do", "").partition(":")
    chosen = site.articles.filter(id=int(number) if number.isdecimal() and len(number) < 18 else 0)
    match action:
        case "harvest":
            harvesting.begin(site)
            enqueue(tasks.harvest_site, id)
        case "stop":
            harvesting.stop(site)
        case "accept":
            articles.accept(site, list(chosen))
            enqueue(link)
        case "ignore":
            chosen.update(state=Article.State.IGNORED, due=False, problem="", doubtful={})
        case "restore":
            chosen.update(state=Article.State.NEW, due=True)
        case "forget":
            site.delete()
            return redirect("websites:sites", site.collection_id)
    return redirect(reverse("websites:harvest", args=[id], query=request.GET))
