"""Asking an OAI-PMH repository for one page of its records."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from io import BytesIO
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from lxml.etree import _Element as Element

from extraction.catalogues.entries import Problem, entry_at
from extraction.catalogues.xml_files import from_xml, local_name, parse_events
from extraction.errors import UnreadableFile
from extraction.record import Record
from portal.fetching import FetchError, Limits, fetch


class TokenExpired(FetchError):
    pass


@dataclass
class Page:
    day: date | None  # by the repository's clock
    token: str  # for the next page; empty on the last
    records: dict[str, Record | None] = field(default_factory=dict)  # by identifier; None for a deleted one
    problems: list[Problem] = field(default_factory=list)


def list_records(url: str, arguments: dict[str, str], limits: Limits) -> Page:
    query = urlencode({"verb": "ListRecords"} | {name: value for name, value in arguments.items() if value})
    root = _parsed(fetch(f"{url}{'&' if '?' in url else '?'}{query}", limits=limits).content)
    page = Page(None, root.findtext("{*}ListRecords/{*}resumptionToken", "").strip())
    with suppress(ValueError):
        page.day = date.fromisoformat(root.findtext("{*}responseDate", "").strip()[:10])
    if (error := root.find("{*}error")) is not None:
        if error.get("code") == "noRecordsMatch":
            return page
        refusal = {"code": error.get("code", "")[:50], "text": (error.text or "").strip()[:300]}
        kind = TokenExpired if refusal["code"] == "badResumptionToken" else FetchError
        raise kind(_("The repository refused the request (%(code)s): %(text)s") % refusal)
    if root.find("{*}ListRecords") is None:
        raise FetchError(_("The repository's reply has no list of records."))
    for number, record in enumerate(root.iterfind("{*}ListRecords/{*}record"), 1):
        identifier = record.findtext("{*}header/{*}identifier", "").strip()
        if not identifier:
            page.problems.append(Problem(f"record {number}", _("This record has no identifier.")))
        elif record.find("{*}header[@status='deleted']") is not None:
            page.records[identifier] = None
        elif isinstance(entry := entry_at(identifier[:200], from_xml, record), Problem):
            page.problems.append(entry)
        else:
            page.records[identifier] = entry
    return page


def _parsed(content: bytes) -> Element:
    # The protocol prescribes UTF-8. One stray byte must not bar the way to every later page.
    events = parse_events(BytesIO(content.decode(errors="replace").encode() if _claims_utf8(content) else content))
    root = None
    try:
        for _event, element in events:
            root = element if root is None else root
            if local_name(root) != "OAI-PMH":
                break
    except UnreadableFile as error:
        if root is not None or b"OAI-PMH" in content[:2000]:
            raise FetchError(str(error)) from error
    if root is None or local_name(root) != "OAI-PMH":
        raise FetchError(_("This address does not answer as an OAI-PMH repository. Such addresses often end in /oai."))
    return root


def _claims_utf8(content: bytes) -> bool:
    return b"utf-8" in content[:60].lower()
