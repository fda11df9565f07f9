"""The page of a work."""

from typing import Any
from urllib.parse import quote, urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from extraction.record import name_text
from portal.browse.listing import citing_works
from portal.browse.neighbours import neighbourhood, related_works
from portal.catalogue.bibliographies import references_of, uploads_of
from portal.catalogue.models import Access, Standing, Upload, Work
from portal.desk.relations import relations_of
from portal.reports import charts
from portal.reports.counting import Count
from portal.reports.figures import Figure
from portal.reports.scope import Scope, SelfCitations
from portal.reports.snapshots import current_graph
from portal.reports.subjects import survivor_or_404
from portal.search.entries import abstracts_of
from portal.search.traits import KINDS, kind_of

DETAILS = {
    "editor": _("Editors"),
    "translator": _("Translators"),
    "affiliations": _("Affiliations"),
    "institution": _("Institution"),
    "speciality": _("Speciality"),
    "event-title": _("Conference"),
    "collection-title": _("Series"),
    "edition": _("Edition"),
    "publisher": _("Publisher"),
    "publisher-place": _("Place"),
    "number-of-pages": _("Number of pages"),
    "keywords": _("Keywords"),
    "other-keywords": _("Keywords, translated"),
    "udc": _("UDC"),
    "bbk": _("BBK"),
    "DOI": "DOI",
    "arxiv": "arXiv",
    "PMID": "PubMed",
    "ISBN": "ISBN",
    "ISSN": "ISSN",
    "URL": _("Address"),
}
RESOLVERS = {"DOI": "https://doi.org/", "arxiv": "https://arxiv.org/abs/", "PMID": "https://pubmed.ncbi.nlm.nih.gov/"}


def work(request: HttpRequest, id: int) -> HttpResponse:
    work = survivor_or_404(Work.objects.visible_to(request.user), id)
    if work.id != id:
        return redirect("work", work.id)  # not permanent, which browsers would keep after an undo
    standing, count = Standing.lowest_seen_by(request.user), Count(Scope().of(work=id))
    references = references_of([id], standing).get(id, [])
    cited = Work.objects.only("held", "citation_count").in_bulk([reference.work_id for reference in references])
    uploads = uploads_of([id], standing)[id]
    files = [upload for upload in uploads if upload.source.is_readable_by(request.user)]
    independent = count.scope.counting(SelfCitations.NOT_COAUTHORS)
    context = {
        "work": work,
        "kind": KINDS[kind] if (kind := kind_of(work.record)) != "other" else "",
        "authors": _authors(work),
        "other_authors": [name_text(name) for name in work.record.get("other-authors", [])],
        "other_titles": work.record.get("other-titles", []),
        "abstracts": abstracts_of(work.record),
        "details": [
            (label, _detail(name, work.record[name])) for name, label in DETAILS.items() if name in work.record
        ],
        "relations": relations_of(id, request.user),
        "files": files,
        "pdf": next(filter(_is_pdf, files), None),
        "open_to_readers": any(_is_pdf(upload) and upload.source.access == Access.READERS for upload in uploads),
        "collections": list(dict.fromkeys(upload.collection for upload in uploads)),
        "figures": [
            Figure(_("Citations"), len(count.edges), "#cited-by"),
            Figure(_("Without self-citations"), int(count.independent.sum()), independent.citations_url()),
        ],
        "chart": charts.by_year_received(count),
        "listing": citing_works(request, count),
        "references": [(reference, cited[reference.work_id]) for reference in references],
        "related": related_works(count.graph, work, request.user),
    }
    return render(request, "browse/work.html", context)


def graph(request: HttpRequest, id: int) -> JsonResponse:
    return JsonResponse(neighbourhood(current_graph(), survivor_or_404(Work.objects.visible_to(request.user), id)))


def _authors(work: Work) -> list[tuple[str, str]]:
    people = dict(work.authorships.exclude(author=None).values_list("position", "author"))
    return [
        (name_text(name), reverse("author", args=[people[position]]) if position in people else "")
        for position, name in enumerate(work.record.get("author", []))
    ]


def _is_pdf(upload: Upload) -> bool:
    return upload.source.suffix == ".pdf"


def _detail(name: str, value: Any) -> list[tuple[str, str]]:
    """The text of each of its parts, and where that leads."""
    if name.endswith("keywords"):
        search = reverse("search")
        return [(phrase, search + "?" + urlencode({"q": f'"{phrase}"'})) for phrase in value]
    if isinstance(value, list):
        return [(name_text(each) if isinstance(each, dict) else each, "") for each in value]  # type: ignore[arg-type]
    if name in RESOLVERS:
        return [(value, RESOLVERS[name] + quote(str(value)))]
    return [(value, value if name == "URL" and value.lower().startswith(("http://", "https://")) else "")]
