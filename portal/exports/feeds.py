"""Atom feeds. They show what anyone may see, since a feed reader does not sign in."""

from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from extraction.record import name_text
from portal.catalogue.models import Citation, Work
from portal.exports.fields import one_line, title_of
from portal.exports.lists import subject_of, works_of
from portal.exports.styles import apa
from portal.exports.views import while_index_answers
from portal.search.finding import latest_matches
from portal.search.request import Search

ENTRIES = 50


@while_index_answers
def search_feed(request: HttpRequest) -> HttpResponse:
    search = Search.from_params(request.GET)
    title = _("New in the library: %(query)s") % {"query": search.text} if search.text else _("New in the library")
    page = f"{reverse('search')}?{search.query_string()}"
    return _feed(request, title, page, latest_matches(search, AnonymousUser(), ENTRIES))


def list_feed(request: HttpRequest, list: str, id: int) -> HttpResponse:
    titles = {
        "citing": _("New citations of “%(name)s”"),
        "author-citing": _("New citations of %(name)s"),
        "author": _("New works by %(name)s"),
    }
    if list not in titles:
        raise Http404
    subject = subject_of(list, id, AnonymousUser())
    if list == "author":
        works = works_of(list, subject.pk, AnonymousUser()).order_by("-id")[:ENTRIES]
        return _feed(request, titles[list] % {"name": subject}, reverse("author", args=[subject.pk]), works)
    # By the age of the citation: a work known for years cites nothing until its file arrives.
    cited = {"cited": subject.pk} if list == "citing" else {"cited__authorships__author": subject.pk}
    citing = Citation.objects.filter(**cited).values("citing").annotate(latest=Max("id")).order_by("-latest")
    ids = [row["citing"] for row in citing[:ENTRIES]]
    found = Work.objects.public().in_bulk(ids)
    page = reverse("work" if list == "citing" else "author", args=[subject.pk])
    return _feed(request, titles[list] % {"name": subject}, page, [found[id] for id in ids if id in found])


def _feed(request: HttpRequest, title: str, page: str, works: Iterable[Work]) -> HttpResponse:
    feed = Atom1Feed(
        title=one_line(title),
        link=request.build_absolute_uri(page),
        description="",
        language=get_language(),
        author_name="Citarium",
        feed_url=request.build_absolute_uri(),
        feed_guid=request.build_absolute_uri(),
    )
    for work in works:
        url, record = request.build_absolute_uri(work.get_absolute_url()), work.record
        paragraphs = filter(None, [str(apa(record)), record.get("abstract")])
        feed.add_item(
            title=one_line(title_of(record)),
            link=url,
            unique_id=url,
            description="".join(f"<p>{escape(one_line(paragraph))}</p>" for paragraph in paragraphs),
            author_name=one_line(", ".join(map(name_text, record.get("author", [])))) or None,
            updateddate=work.changed_at,
        )
    return HttpResponse(feed.writeString("utf-8"), feed.content_type)
