from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header

from portal.exports.formats import DOWNLOADS, export
from portal.exports.works import Selection


def export_response(works: Selection, format: str, name: str) -> StreamingHttpResponse:
    """A download of works that the visitor may see. `name` gets the format's suffix."""
    if format not in DOWNLOADS:
        raise Http404
    chosen = DOWNLOADS[format]
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{name}.{chosen.suffix}"),
        "X-Robots-Tag": "noindex",
    }
    return StreamingHttpResponse(export(works, format), f"{chosen.media_type}; charset=utf-8", headers=headers)
