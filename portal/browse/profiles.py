"""The pages of authors, venues and collections."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from portal.catalogue.models import Author, Collection, Standing, Venue, Work


def author(request: HttpRequest, id: int) -> HttpResponse:
    author = get_object_or_404(Author, id=id)
    if author.merged_into_id:
        return redirect("author", author.merged_into_id)
    return _profile(request, author, authorships__author=id)


def venue(request: HttpRequest, id: int) -> HttpResponse:
    venue = get_object_or_404(Venue, id=id)
    if venue.merged_into_id:
        return redirect("venue", venue.merged_into_id)
    return _profile(request, venue, venue=id)


def collection(request: HttpRequest, id: int) -> HttpResponse:
    collection = get_object_or_404(Collection, id=id, standing__gte=Standing.lowest_seen_by(request.user))
    return _profile(request, collection, holdings__collection=id)


def _profile(request: HttpRequest, subject: object, **condition: int) -> HttpResponse:
    works = Work.objects.visible_to(request.user).filter(**condition).order_by("-citation_count", "id")
    if not works.exists() and not isinstance(subject, Collection):
        raise Http404
    page = Paginator(works, 20).get_page(request.GET.get("page"))
    return render(request, "browse/profile.html", {"subject": subject, "page": page})
