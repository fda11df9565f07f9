from datetime import UTC, datetime

import pytest
from lxml import etree
from sickle import Sickle

from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Collection, Standing
from portal.oai import provider
from portal.oai.models import Item
from tests.portal.search.hiding import change_collection
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")
MOSS = invented(0, title="Мхи & <крыши>", author=[{"family": "Воронцов", "given": "К. В."}], DOI="10.5555/1")
LONG_AGO = datetime(2020, 5, 1, 12, tzinfo=UTC)


def identifier(record):
    return f"oai:citarium.localhost:{work_of(record).id}"


def test_a_harvester_gets_the_catalogue_and_then_its_changes(live_server, monkeypatch):
    monkeypatch.setattr(provider, "PAGE_SIZE", 2)
    Collection.objects.create(name="Vault", standing=Standing.HIDDEN)
    add_paper(invented(8), collection="Vault", link=False)
    for number in range(1, 5):
        add_paper(invented(number), link=False)
    add_paper(MOSS, cites=[invented(9)], collection="Ботаника")
    Item.objects.update(datestamp=LONG_AGO)
    harvester = Sickle(f"{live_server.url}/oai")

    def headers(client=harvester, **arguments):
        listed = client.ListIdentifiers(metadataPrefix="oai_dc", **arguments)
        return [(header.identifier, header.deleted) for header in listed]

    about = harvester.Identify()
    assert (about.deletedRecord, about.earliestDatestamp) == ("persistent", "2020-05-01T12:00:00Z")
    assert [format.metadataPrefix for format in harvester.ListMetadataFormats()] == ["oai_dc"]
    titles = [record.metadata["title"][0] for record in harvester.ListRecords(metadataPrefix="oai_dc")]
    assert sorted(titles) == sorted([MOSS["title"], *(invented(number)["title"] for number in range(1, 5))])
    moss = harvester.GetRecord(identifier=identifier(MOSS), metadataPrefix="oai_dc").metadata
    assert (moss["creator"], moss["date"], moss["language"]) == (["Воронцов, К. В."], ["1990"], ["ru"])
    assert moss["identifier"] == [live_server.url + work_of(MOSS).get_absolute_url(), "https://doi.org/10.5555/1"]
    sets = {each.setName: each.setSpec for each in harvester.ListSets()}
    assert sets.keys() == {"Papers", "Ботаника"}
    assert len(headers(Sickle(harvester.endpoint, http_method="POST"), set=sets["Papers"], until="2020-05-01")) == 4
    assert len(headers(**{"from": "2020-05-01T12:00:00Z", "until": "2020-05-01T12:00:00Z"})) == 5

    for standing, deleted in [(Standing.HIDDEN, True), (Standing.PUBLIC, False)]:
        change_collection("Ботаника", standing=standing)
        catch_up()
        assert headers(set=sets["Ботаника"]) == headers(**{"from": "2020-05-02"}) == [(identifier(MOSS), deleted)]


def test_errors_have_the_protocols_codes(client):
    listing = "verb=ListRecords&metadataPrefix=oai_dc"
    for query, code in [
        ("", "badVerb"),
        ("verb=Identify&verb=Identify", "badVerb"),
        ("verb=Identify&set=a", "badArgument"),
        ("verb=ListRecords", "badArgument"),
        (f"{listing}&metadataPrefix=oai_dc", "badArgument"),
        (f"{listing}&resumptionToken=x", "badArgument"),
        (f"{listing}&from=2020-02-30", "badArgument"),
        (f"{listing}&from=2021-01-01&until=2020-01-01", "badArgument"),
        (f"{listing}&from=2020-01-01&until=2021-01-01T00:00:00Z", "badArgument"),
        ("verb=GetRecord&metadataPrefix=oai_dc&identifier=%00", "badArgument"),
        ("verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:citarium.localhost:7", "idDoesNotExist"),
        ("verb=ListMetadataFormats&identifier=x", "idDoesNotExist"),
        ("verb=ListRecords&metadataPrefix=marc", "cannotDisseminateFormat"),
        ("verb=ListRecords&resumptionToken=x:y", "badResumptionToken"),
        ("verb=ListSets", "noSetHierarchy"),
        (f"{listing}&until=9999-12-31", "noRecordsMatch"),
    ]:
        response = client.get(f"/oai?{query}")
        reply = etree.fromstring(response.content)
        assert (response.status_code, reply.find("{*}error").get("code")) == (200, code), query
        assert bool(reply.find("{*}request").attrib) == (code not in ("badVerb", "badArgument"))
