"""What the includes of templates/exports/ print."""

from typing import Any

import orjson
from django import template
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import mark_safe

from portal.catalogue.bibliographies import uploads_of
from portal.catalogue.models import Standing, Work
from portal.exports import styles
from portal.exports.bibtex import bibtex_entry
from portal.exports.formats import DOWNLOADS, Format
from portal.exports.head_tags import highwire_tags, json_ld
from portal.exports.ris import ris_entry

register = template.Library()
register.filter("gost", styles.gost)
register.filter("apa", styles.apa)


@register.simple_tag
def work_metadata(request: HttpRequest, work: Work) -> dict[str, Any]:
    page = request.build_absolute_uri(work.get_absolute_url())
    pdf = _open_pdf(work)
    pdf_url = pdf and request.build_absolute_uri(pdf)
    script = orjson.dumps(json_ld(work.record, page, pdf_url)).decode().replace("<", "\\u003c")
    return {"url": page, "tags": highwire_tags(work.record, page, pdf_url), "json_ld": mark_safe(script)}


@register.simple_tag
def work_entries(work: Work) -> dict[str, str]:
    return {"bibtex": bibtex_entry(work.id, work.record), "ris": ris_entry(work.id, work.record)}


@register.simple_tag
def download_formats() -> dict[str, Format]:
    return DOWNLOADS


def _open_pdf(work: Work) -> str | None:
    """A PDF that anyone may read. A volume's file is not the PDF of one paper in it."""
    if not work.held:
        return None
    for upload in uploads_of([work.id], Standing.PUBLIC)[work.id]:
        if upload.source.suffix == ".pdf" and upload.source.is_readable_by(AnonymousUser()):
            inside_volume = work.mentions.describing().filter(source=upload.source, record__has_key="source-pages")
            if not inside_volume.exists():
                return reverse("download", args=[upload.id])
    return None
