import json
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.core.management import CommandError
from django.utils import timezone

from portal.catalogue.models import Mention, Origin, Standing, Work
from portal.catalogue.relinking import relink
from portal.desk import operations
from portal.desk.errors import Refusal
from portal.fetching import Limits
from portal.lookups import asking, completing, tasks
from portal.lookups.models import Lookup, Service
from tests.portal.lookups.replies import CROSSREF, LOCAL, OPENALEX, OTHER, TITLE, crossref_list
from tests.support.catalogue import add_paper, invented, work_of
from tests.webpages.journal import ARTICLES, old_design


@pytest.fixture
def turn_on(web, administrator, monkeypatch):
    monkeypatch.setattr(asking, "LIMITS", Limits(interval=0, patience=0.5))
    completing.all_services().update(url=web.url)
    web["/works"] = crossref_list(OTHER, CROSSREF)

    def turn_on(name="Crossref", **settings):
        address = f"/lookups/{Service.objects.get(name=name).id}/"
        assert administrator.post(address, {"url": web.url, "enabled": "on"} | settings).status_code == 302

    return turn_on


def test_nothing_is_sent_until_a_service_is_on_and_never_about_a_hidden_work(web, turn_on, librarian, command):
    upload, work = add_paper(LOCAL), work_of(LOCAL)
    assert "No outside database is on" in librarian.post(f"/lookups/works/{work.id}/", follow=True).text
    tasks.look_up_due()
    with pytest.raises(CommandError, match="No outside database"):
        command("lookup")
    turn_on()
    completing.request_lookups([work.id])
    operations.edit_collection(librarian.user, upload.collection_id, {"standing": Standing.HIDDEN})
    turn_on(automatic="on")
    assert "nothing about it is sent" in librarian.post(f"/lookups/works/{work.id}/", follow=True).text
    assert "No public work" in command("lookup", work.id, status=1)
    assert web.requests == []


def test_an_answer_fills_gaps_and_replaces_nothing(web, turn_on, librarian, command):
    upload, work = add_paper(LOCAL), work_of(LOCAL)
    operations.edit_work(librarian.user, work.id, {"volume": "99"}, [])
    turn_on(email="desk@sea.test", key="secret")
    assert "Shore Press" in librarian.post(f"/lookups/works/{work.id}/", follow=True).text
    (request,) = web.requests
    assert request.query == {"query.bibliographic": f"{TITLE} Lee 2019", "rows": "5", "mailto": "desk@sea.test"}
    assert request.headers["Crossref-Plus-API-Token"] == "Bearer secret"
    relink()
    record = work_of(LOCAL).record
    assert record.items() >= (LOCAL | {"volume": "99", "DOI": "10.1234/tides", "page": "3-19"}).items()
    for address in (f"/works/{work.id}/", "/search/?q=tides", f"/lookups/works/{work.id}/?part"):
        assert librarian.get(address).status_code == 200

    web["/works/10.1234/tides"] = json.dumps({"status": "ok", "message-type": "work", "message": CROSSREF})
    for _ in range(2):
        assert "1 found" in command("lookup", work.id)
    assert (len(web.requests), Mention.objects.count()) == (2, 2)
    operations.edit_collection(librarian.user, upload.collection_id, {"standing": Standing.HIDDEN})
    assert not Work.objects.public().exists()


def test_an_answer_takes_no_references(turn_on, librarian):
    add_paper(LOCAL)
    turn_on(automatic="on")
    answer = Mention.objects.get(origin=Origin.LOOKUP)
    with pytest.raises(Refusal, match="Only a file or a catalogue record"):
        operations.add_reference(librarian.user, answer.id, "Marsh P. Dune grasses. Eastmere: Harbour Press; 2003.")


def test_a_removed_answer_does_not_come_back(turn_on, librarian, command):
    add_paper(LOCAL)
    turn_on(automatic="on")
    operations.remove_mentions(librarian.user, [Mention.objects.get(origin=Origin.LOOKUP).id])
    assert "1 rejected" in command("lookup", work_of(LOCAL).id)
    assert "DOI" not in work_of(LOCAL).record


@pytest.mark.parametrize(
    ("answers", "state"),
    [
        ([], "missing"),
        ([OTHER, {"title": 5}], "unlike"),
        ([CROSSREF | {"title": [f"Erratum: {TITLE}"]}], "unlike"),
        (
            [CROSSREF, CROSSREF | {"DOI": "10.1234/twin", "container-title": ["Polar Letters"], "volume": "3"}],
            "ambiguous",
        ),
    ],
)
def test_only_one_answer_that_the_classifier_accepts_is_kept(web, turn_on, answers, state):
    add_paper(LOCAL)
    web["/works"] = crossref_list(*answers)
    turn_on(automatic="on")
    assert (Lookup.objects.get().state, Mention.objects.count()) == (state, 1)


@pytest.mark.parametrize("outage", [(503, {}, b""), (403, {}, b""), (200, {}, b"<p>Maintenance"), (200, {}, b"[]")])
def test_an_outage_loses_nothing(web, turn_on, command, outage):
    add_paper(LOCAL)
    web["/works"], working = outage, web["/works"]
    turn_on(automatic="on")
    assert "kept for later" in command("lookup", status=1)
    assert (Lookup.objects.get().state, len(web.requests)) == ("waiting", 1)
    web["/works"] = working
    Service.objects.update(resume_at=timezone.now())
    tasks.look_up_due()
    assert (work_of(LOCAL).record["DOI"], Service.objects.get(name="Crossref").error) == ("10.1234/tides", "")


def test_a_spent_allowance_waits_as_long_as_the_service_asks(web, turn_on):
    add_paper(LOCAL)
    web["/works"] = (429, {"Retry-After": "7200"}, b"")
    turn_on("OpenAlex", automatic="on")
    assert Service.objects.get(name="OpenAlex").resume_at > timezone.now() + timedelta(minutes=110)


def test_openalex_completes_a_cited_work_without_making_it_held(web, turn_on, command, administrator):
    add_paper(invented(1), cites=[LOCAL | {"DOI": "10.1234/tides", "keywords": ["приливы"]}])
    web["/works"] = json.dumps({"meta": {"count": 1}, "results": [OPENALEX]})
    turn_on("OpenAlex", key="secret")
    turn_on("OpenAlex")
    assert "secret" not in administrator.get(f"/lookups/{Service.objects.get(name='OpenAlex').id}/").text
    command("lookup", work_of(LOCAL).id)
    assert web.asked[0] == "/works/doi:10.1234/tides?api_key=secret"
    assert web.requests[1].query == {"search": TITLE.lower(), "per_page": "5", "api_key": "secret"}
    work = work_of(LOCAL)
    assert (work.held, work.citation_count, work.record["abstract"]) == (False, 1, "Tides vary.")
    assert (work.record["keywords"], work.record["other-keywords"]) == (["приливы"], ["Sea ice", "Arctic oceanography"])


def test_a_catalogue_is_a_query_and_a_template(web, administrator, command):
    wanted = {"title": ARTICLES[1]["title"], "author": [{"family": "Сидоров", "given": "П."}]}
    add_paper(wanted)
    web.update({f"/record/{n}": old_design(article, n) for n, article in enumerate(ARTICLES, 1)})
    web["/find"] = '<a href="/help">?</a><a href="/record/3">3</a><a href="/record/2">2</a>'
    settings = {"name": "Union", "results": "/record/", "encoding": "cp1251", "enabled": "on"}
    for wrong in (f"{web.url}/find", f"{web.url}/find?q={{name}}", "http://{title}.test/"):
        assert "and perhaps {author}" in administrator.post("/lookups/new/", settings | {"url": wrong}).text
    template = administrator.post("/lookups/new/", settings | {"url": f"{web.url}/find?q={{Title}}"})["Location"]
    seen = {"title-seen": ARTICLES[0]["title"], "author-seen": "Иванов И. И.\nПетрова А. С.", "udc-seen": "551.1"}
    page = administrator.post(template, {"example_url": f"{web.url}/record/1"} | seen, follow=True)
    assert "Read from the example: Title, Authors, UDC." in page.text
    assert "Union: 1 found" in command("lookup")
    assert f"/find?q={quote(wanted['title'], encoding='cp1251')}" in web.asked
    assert work_of(wanted).record == wanted | {"udc": "551.2"}
