"""Hidden works and closed texts leave no trace in anything that is built on the search index."""

import pytest

from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Access, Author, Collection, Standing, Upload
from portal.exports.styles import gost
from tests.portal.search.hiding import change_collection
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")
OPEN = invented(1, title="Counting otters")
SECRET = invented(2, title="Counting submarines", author=[{"family": "Zaslavsky", "given": "Igor"}])


def body(response):
    return b"".join(response.streaming_content).decode() if response.streaming else response.text


def test_a_hidden_work(client, librarian):
    upload = add_paper(OPEN)
    add_paper(SECRET, cites=[OPEN], collection="Vault")
    vault = Collection.objects.get(name="Vault")
    Upload.objects.create(collection=vault, source=upload.source, name="copy.txt")
    change_collection("Vault", standing=Standing.HIDDEN)
    catch_up()
    author = Author.objects.get(name="Igor Zaslavsky")
    for address, secret in [
        ("/search/?q=counting", "submarines"),
        ("/search/?q=counting", "Zaslavsky"),
        ("/search/?q=counting", SECRET["container-title"]),
        ("/search/?q=otters", "Vault"),
        ("/search/?q=sumbarines", "submarines"),
        (f"/search/?author={author.id}", "Zaslavsky"),
        (f"/search/?venue={work_of(SECRET).venue_id}", SECRET["container-title"]),
        (f"/search/?collection={vault.id}", "otters"),
        (f"/search/?q={gost(SECRET)}", f'"{work_of(SECRET).get_absolute_url()}"'),
        ("/search/suggest/?q=subm", "submarines"),
        ("/search/suggest/?q=zasl", "Zaslavsky"),
        ("/export/search.ris?q=counting", "submarines"),
        (f"/export/work/{work_of(SECRET).id}.bibtex", "submarines"),
        (f"/export/author/{author.id}.csv", "submarines"),
        (f"/export/collection/{vault.id}.graphml", "otters"),
        (f"/export/references/{work_of(SECRET).id}.csl-json", "otters"),
    ]:
        assert secret in body(librarian.get(address)), address
        assert secret not in body(client.get(address)), address
    pasted = {"references": gost(SECRET)}
    assert work_of(SECRET).get_absolute_url() in librarian.post("/check/", pasted).text
    assert work_of(SECRET).get_absolute_url() not in client.post("/check/", pasted).text
    for address in (
        "/feeds/search.atom?q=counting",
        "/export/catalogue.csv",
        "/oai?verb=ListRecords&metadataPrefix=oai_dc",
    ):
        assert "otters" in body(librarian.get(address))
        assert "submarines" not in body(librarian.get(address))
    assert librarian.get(f"/feeds/author/{author.id}.atom").status_code == 404


def test_a_work_is_hidden_before_the_indexes_hear_of_it(client):
    add_paper(OPEN)
    add_paper(SECRET, collection="Vault")
    change_collection("Vault", standing=Standing.HIDDEN)
    for address in (
        "/search/?q=counting",
        "/search/suggest/?q=counting",
        "/export/search.ris?q=counting",
        "/oai?verb=ListRecords&metadataPrefix=oai_dc",
    ):
        shown = body(client.get(address))
        assert "otters" in shown
        assert "submarines" not in shown
        assert "Zaslavsky" not in shown


def test_full_text_shows_to_those_who_may_read_it(client, reader, librarian):
    add_paper(OPEN, text="Pelts were kept in formalin overnight.")
    for access, allowed in [(Access.STAFF, [librarian]), (Access.READERS, [librarian, reader])]:
        change_collection("Papers", access=access)
        catch_up()
        for visitor in (client, reader, librarian):
            for query, trace in [
                ("q=formalin", "kept in <mark>formalin</mark> overnight"),
                ("q=otters OR formalin", "overnight"),
                ("q=otters", "Has full text"),
                ("fulltext=yes", "Counting otters"),
            ]:
                assert (trace in visitor.get(f"/search/?{query}").text) == (visitor in allowed), query
            assert ("Counting" in visitor.get("/search/?q=otters -formalin").text) == (visitor not in allowed)
    assert "formalin" not in client.get("/search/?q=fromalin").text
