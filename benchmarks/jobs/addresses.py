"""The requests. A route that takes no argument needs no line here: it is asked for as it is, within PROMPT."""

from typing import Any

from django.contrib import admin

from benchmarks.jobs.job import ACTION, INSTANT, PATIENT, PROMPT, WRITING_OUT, Job, jobs
from portal.exports.formats import DOWNLOADS
from portal.reports.files import MEDIA_TYPES
from portal.reports.reports import REPORTS

SEARCHES = ("{word}", "{two_words}", '"{two_words}"&order=citations', "{word}+year:2010..2020", "{name}", "{title}")
BROWSING = [
    *jobs(INSTANT, "/", "/works/{work}/", "/works/{top_work}/", "/works/{longest_bibliography}/"),
    *jobs(INSTANT, "/works/{changed_work}/", "/works/{top_work}/graph.json"),
    *jobs(INSTANT, "/authors/{author}/", "/authors/{top_author}/", "/search/suggest/?q={beginning}"),
    *jobs(INSTANT, *(f"/search/?q={text}" for text in (*SEARCHES, "{misspelt_title}", "{citation}"))),
    *jobs(PROMPT, "/venues/{venue}/", "/venues/{top_venue}/", "/collections/{top_collection}/"),
    *jobs(PROMPT, "/works/", "/works/?page=5000", "/authors/", "/authors/?name={name}", "/venues/?name={word}"),
    *jobs(PROMPT, "/files/{catalogue_upload}/", "/works/{open_pdf}/full-text.pdf", "/check/"),
    Job("/check/", ACTION, {"references": "{pasted_bibliography}"}),
    Job("/check/?manuscript", PATIENT, {"manuscript": "{document}"}),
    Job("/language/", INSTANT, {"language": "en"}),
]
REPORTING = [
    *jobs(PROMPT, *(f"/reports/{name}/" for name in REPORTS)),
    *jobs(PROMPT, *(f"/reports/{name}/?collection={{top_collection}}&self=coauthors&page=100" for name in REPORTS)),
    *jobs(PROMPT, "/reports/authors/?self=author", "/reports/works/?q=learning", "/authors/{top_author}/report/"),
    *jobs(ACTION, *(f"/reports/citations.{format}?author={{author}}" for format in MEDIA_TYPES)),
    *jobs(PATIENT, "/reports/works.xlsx"),
    *jobs(WRITING_OUT, "/reports/works.csv", "/reports/authors.json"),
]
SHARING = [
    *jobs(ACTION, *(f"/export/author/{{top_author}}.{format}" for format in DOWNLOADS)),
    *jobs(ACTION, "/export/search.bibtex?q={two_words}", "/export/citing/{top_work}.ris"),
    *jobs(WRITING_OUT, "/export/catalogue.csv"),
    *jobs(PROMPT, "/feeds/search.atom?q={word}", "/feeds/citing/{top_work}.atom"),
    *jobs(PROMPT, "/feeds/author/{top_author}.atom", "/feeds/author-citing/{top_author}.atom", "/sitemap-0.xml"),
    *jobs(PROMPT, "/oai?verb=ListRecords&metadataPrefix=oai_dc", "/oai/?verb=Identify"),
]
API = [
    *jobs(INSTANT, "/api/works", "/api/works?author={top_author}", "/api/works?venue={top_venue}&held=true"),
    *jobs(INSTANT, "/api/works/{work}", "/api/works/{top_work}/citations", "/api/authors/{top_author}"),
    *jobs(INSTANT, "/api/works/{longest_bibliography}/references", "/api/search?q={two_words}"),
    *jobs(PROMPT, "/api/works?offset=100000&limit=200", "/api/reports/authors", "/api/venues/{top_venue}/spellings"),
    *jobs(PROMPT, "/api/works/{top_work}/mentions", "/api/works/{work}/authorships"),
    *jobs(PROMPT, "/api/uploads/{catalogue_upload}", "/api/collections/{top_collection}/uploads"),
    *(Job(f"/api/{verb}", ACTION, {"references": "{bibliography}"}) for verb in ("parse", "match")),
    Job("/api/works/{work}/mistakes", ACTION, {"text": "The year is wrong."}),
]
DESK = jobs(
    PROMPT,
    *(f"/desk/works/{{top_work}}/{part}" for part in ("", "fields/", "relations/", "history/", "choose/")),
    *("/desk/works/{longest_bibliography}/references/", "/desk/compare/?work={top_work}&work={work}"),
    *("/desk/mentions/{reference.id}/fix/", "/desk/mentions/{pdf.id}/add/", "/desk/mentions/{pdf.id}/pages/1/"),
    *("/desk/authors/{top_author}/", "/desk/authors/{author}/?q={name}", "/desk/venues/{top_venue}/"),
    *("/desk/collections/{top_collection}/", "/desk/files/{catalogue_upload}/remove/"),
    *("/desk/log/{desk_operation}/", "/desk/log/{desk_operation}/progress/"),
    *("/works/{work}/report/", "/near-duplicates/{clones.first_id}/{clones.second_id}/", "/accounts/{auth_user}/"),
    *(f"/add/{{top_collection}}/{part}" for part in ("", "progress/", "harvest/", "harvest/progress/", "sites/")),
    *(
        "/add/records/{ingest_recordfile}/",
        "/add/sites/{websites_site}/harvest/",
        "/add/sites/{websites_site}/progress/",
    ),
    *("/lookups/works/{work}/", "/lookups/{lookups_service}/", "/subjects/translate/works/{work}/"),
    *(f"/subjects/{{thesaurus_subject}}/{part}" for part in ("", "edit/", "delete/")),
    *(f"/subjects/thesauri/{{thesaurus_thesaurus}}/{part}" for part in ("", "add/", "delete/")),
)
ADMIN = jobs(
    PROMPT,
    *("/admin/catalogue/", "/admin/catalogue/work/?q={word}"),
    *(
        f"/admin/{meta.app_label}/{meta.model_name}/{part}"
        for meta in (model._meta for model in admin.site._registry)
        for row in [f"{{{meta.app_label}_{meta.model_name}}}"]
        for part in ("", f"{row}/change/", f"{row}/history/")
    ),
)
ADDING = [
    Job("/near-duplicates/manuscript/", PATIENT, {"manuscript": "{document}"}),
    Job("/api/uploads", ACTION, {"collection": "{collection.name}", "files": "{document}"}),
    *(Job(f"/api/uploads/{{upload}}/{verb}", ACTION, {}) for verb in ("cancel", "retry")),
]
# Each is undone at once. The desk's forms call the same operations.
CORRECTION_BODIES: dict[str, dict[str, Any]] = {
    "add-reference": {"document": "{reference.cited_in_id}", "text": "{citation}"},
    "close-report": {"report": "{open_report}"},
    "confirm-mention": {"mention": "{reference.id}"},
    "edit-collection": {"collection": "{collection.id}", "settings": {"standing": "1"}},
    "edit-work": {"work": "{top_work}", "values": {"title": "{misspelt_title}"}},
    "fix-reference": {"reference": "{reference.id}", "text": "{citation}"},
    "keep-apart": {"work": "{top_work}", "others": ["{work}"]},
    "merge-authors": {"survivor": "{top_author}", "others": ["{author}"]},
    "merge-venues": {"survivor": "{top_venue}", "others": ["{venue}"]},
    "merge-works": {"survivor": "{top_work}", "others": ["{work}"]},
    "move-mentions": {"mentions": ["{reference.id}"], "target": "{top_work}"},
    "relate-works": {"work": "{work}", "type": "edition", "other": "{top_work}"},
    "remove-collection": {"collection": "{collection.id}"},
    "remove-mentions": {"mentions": ["{reference.id}"]},
    "remove-relation": {"relation": "{desk_relation}"},
    "remove-uploads": {"uploads": ["{upload}"]},
    "rename-author": {"author": "{top_author}", "name": "{name}"},
    "rename-venue": {"venue": "{top_venue}", "name": "{title}"},
    "split-author": {"author": "{authorship.author_id}", "authorships": ["{authorship.id}"]},
    "split-venue": {"venue": "{spelling.venue_id}", "spellings": ["{spelling.id}"]},
    "split-work": {"mentions": ["{shared_reference}"]},
}
CORRECTIONS = [Job(f"/api/corrections/{name}", ACTION, body) for name, body in CORRECTION_BODIES.items()]
REQUESTS = [*BROWSING, *REPORTING, *SHARING, *API, *ADDING, *CORRECTIONS, *DESK, *ADMIN]

# Patterns of the routes that have no request, by the reason.
LEFT_OUT = {
    "it fetches from another host": [
        *("add/sites/<int:id>/", "add/sites/<int:id>/template/", "add/sites/<int:id>/addresses/"),
        "lookups/<int:id>/template/",
    ],
    "it changes a row or two, for a worker to act on": ["add/*/control/", "add/repositories/*"],
    "it is used once, on an empty library": ["setup/*", "add/sample/"],
    "it ends a session or a token": ["sign-out/", "admin/logout/", "account/tokens/*/revoke/"],
    "it is timed after each correction": ["api/corrections/undo"],
    "the admin's forms call the desk's operations, or refuse": ["admin/*/add/", "admin/*/delete/"],
    "Django's own redirect or look-up": ["admin/*/<path:object_id>/", "admin/(?P<url>*", "admin/autocomplete/"],
}
