"""The six verbs of OAI-PMH 2.0."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.db.models import Min, QuerySet
from django.http import QueryDict
from django.utils import timezone
from lxml import etree
from lxml.builder import ElementMaker
from lxml.etree import _Element

from portal.catalogue.models import Collection, Standing
from portal.exports.fields import one_line
from portal.oai import dublin_core
from portal.oai.arguments import Arguments, OaiError, checked, resumed, time_span, token_for
from portal.oai.models import Item

PAGE_SIZE = 200
PREFIX = "oai_dc"
OAI = "http://www.openarchives.org/OAI/2.0/"
E = ElementMaker(namespace=OAI, nsmap={None: OAI, "xsi": dublin_core.XSI})


def answer(params: QueryDict, base_url: str) -> bytes:
    now = timezone.now()  # before the reading, since a harvester asks next time for what changed after it
    arguments: Arguments = {}  # they are echoed only if they are legal
    try:
        arguments = checked(params)
        body = E(arguments["verb"], *_Provider(base_url).answer(arguments))
    except OaiError as error:
        body = E.error(str(error), code=error.code)
    location = {dublin_core.SCHEMA_LOCATION: f"{OAI} {OAI}OAI-PMH.xsd"}
    document = E("OAI-PMH", location, E.responseDate(_stamp(now)), E.request(base_url, arguments), body)
    return etree.tostring(document, xml_declaration=True, encoding="UTF-8")


class _Provider:
    def __init__(self, base_url: str) -> None:
        self.base_url = base_url
        # Not the host of the request: an item has one identifier under all of the server's names.
        self.domain = urlsplit(settings.PUBLIC_URL).hostname or "citarium.localhost"
        self.items = Item.objects.select_related("work").defer("work__provenance", "work__variants")

    def answer(self, arguments: Arguments) -> Iterator[_Element]:
        if arguments.get("metadataPrefix", PREFIX) != PREFIX:
            raise OaiError("cannotDisseminateFormat", f"The only format is {PREFIX}.")
        verbs = {
            "Identify": self._identify,
            "ListMetadataFormats": self._formats,
            "ListSets": self._sets,
            "GetRecord": self._get_record,
        }
        return verbs.get(arguments["verb"], self._list)(arguments)

    def _identify(self, arguments: Arguments) -> Iterator[_Element]:
        earliest = Item.objects.aggregate(first=Min("datestamp"))["first"] or timezone.now()
        yield E.repositoryName(f"Citarium at {self.domain}")
        yield E.baseURL(self.base_url)
        yield E.protocolVersion("2.0")
        yield E.adminEmail(settings.CONTACT_EMAIL or f"postmaster@{self.domain}")
        yield E.earliestDatestamp(_stamp(earliest))
        yield E.deletedRecord("persistent")
        yield E.granularity("YYYY-MM-DDThh:mm:ssZ")

    def _formats(self, arguments: Arguments) -> Iterator[_Element]:
        if "identifier" in arguments:
            self._item(arguments["identifier"])
        yield E.metadataFormat(
            E.metadataPrefix(PREFIX), E.schema(dublin_core.SCHEMA), E.metadataNamespace(dublin_core.NAMESPACE)
        )

    def _sets(self, arguments: Arguments) -> Iterator[_Element]:
        if "resumptionToken" in arguments:
            raise OaiError("badResumptionToken", "The sets come in one reply.")
        collections = Collection.objects.filter(standing=Standing.PUBLIC)
        if not collections:
            raise OaiError("noSetHierarchy", "The library has no public collection yet.")
        for collection in collections:
            yield E.set(E.setSpec(f"collection-{collection.id}"), E.setName(one_line(collection.name)))

    def _get_record(self, arguments: Arguments) -> Iterator[_Element]:
        yield self._record(self._item(arguments["identifier"]))

    def _list(self, arguments: Arguments) -> Iterator[_Element]:
        if token := arguments.get("resumptionToken"):
            arguments, last_id, cursor, size = resumed(arguments["verb"], token)
        else:
            last_id, cursor, size = 0, 0, self._selected(arguments).count()
        items = list(self._selected(arguments).filter(work__gt=last_id).order_by("work")[: PAGE_SIZE + 1])
        if not items:
            raise OaiError("noRecordsMatch", "No record matches these arguments.")
        page, more = items[:PAGE_SIZE], len(items) > PAGE_SIZE
        yield from map(self._record if arguments["verb"] == "ListRecords" else self._header, page)
        if more or token:
            following = token_for(arguments, page[-1].work_id, cursor + len(page), size) if more else ""
            yield E.resumptionToken(following, cursor=str(cursor), completeListSize=str(max(size, cursor + len(items))))

    def _selected(self, arguments: Arguments) -> QuerySet[Item]:
        start, end = time_span(arguments)
        items = self.items.filter(datestamp__gte=start) if start else self.items
        items = items.filter(datestamp__lte=end) if end else items
        if "set" not in arguments:
            return items
        named = re.fullmatch(r"collection-(\d+)", arguments["set"])
        return items.filter(collections__contains=f" {named[1]} ") if named else items.none()

    def _item(self, identifier: str) -> Item:
        named = re.fullmatch(rf"oai:{re.escape(self.domain)}:([1-9][0-9]{{0,17}})", identifier)
        item = self.items.filter(work=int(named[1])).first() if named else None
        if item is None:
            raise OaiError("idDoesNotExist", "No item has this identifier.")
        return item

    def _header(self, item: Item) -> _Element:
        return E.header(
            {"status": "deleted"} if _is_deleted(item) else {},
            E.identifier(f"oai:{self.domain}:{item.work_id}"),
            E.datestamp(_stamp(item.datestamp)),
            *(E.setSpec(f"collection-{id}") for id in item.collections.split()),
        )

    def _record(self, item: Item) -> _Element:
        if _is_deleted(item):
            return E.record(self._header(item))
        page = urljoin(self.base_url, item.work.get_absolute_url())
        return E.record(self._header(item), E.metadata(dublin_core.dublin_core(item.work.record, page)))


def _is_deleted(item: Item) -> bool:
    """The work itself has the last word, since its item follows a little later."""
    return item.deleted or item.work.standing != Standing.PUBLIC


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
