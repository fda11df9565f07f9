"""What the includes of templates/exports/ print."""

from typing import Any, cast

import orjson
from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import mark_safe

from extraction.record import Record
from portal.catalogue.models import Work
from portal.exports import styles
from portal.exports.bibtex import bibtex_entry
from portal.exports.formats import DOWNLOADS, Format
from portal.exports.head_tags import highwire_tags, json_ld
from portal.exports.open_files import open_pdf
from portal.exports.ris import ris_entry

register = template.Library()
register.filter("gost", styles.gost)
register.filter("apa", styles.apa)


@register.simple_tag
def work_metadata(request: HttpRequest, work: Work) -> dict[str, Any]:
    page = request.build_absolute_uri(work.get_absolute_url())
    has_pdf = work.held and open_pdf(work.id)
    pdf_url = request.build_absolute_uri(reverse("open-pdf", args=[work.id])) if has_pdf else None
    script = orjson.dumps(json_ld(work.record, page, pdf_url)).decode().replace("<", "\\u003c")
    return {"url": page, "tags": highwire_tags(work.record, page, pdf_url), "json_ld": mark_safe(script)}


@register.simple_tag
def work_entries(work: Work) -> dict[str, str]:
    """Shorter than the downloads: a citation needs no abstract."""
    record = {field: value for field, value in work.record.items() if field not in ("abstract", "keywords")}
    return {"bibtex": bibtex_entry(work.id, cast(Record, record)), "ris": ris_entry(work.id, cast(Record, record))}


@register.simple_tag
def download_formats() -> dict[str, Format]:
    return DOWNLOADS
