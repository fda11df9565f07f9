import pytest
from django.apps import apps

from portal.accounts.first_administrator import setup_token
from portal.search.entries import search_index
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")
MOSS = invented(1, title="Мхи на черепичных крышах", author=[{"family": "Воронцов", "given": "К. В."}])
ROOFS = invented(2, title="Growing lichens on <b>roofs</b>")


@pytest.fixture
def upload():
    return add_paper(ROOFS, cites=[MOSS], text="The samples were kept in formalin.")


@pytest.mark.parametrize(
    ("query", "record"), [("черепичная крыша", MOSS), ("vorontsov", MOSS), ("lichen roof", ROOFS), ('"(grows', ROOFS)]
)
def test_search(client, upload, query, record):
    assert work_of(record).get_absolute_url() in client.get("/search/", {"q": query}).text


def test_a_work_leads_to_what_it_cites_and_back(client, upload):
    citing, cited = work_of(ROOFS).get_absolute_url(), work_of(MOSS).get_absolute_url()
    assert cited in client.get(citing).text
    shown = client.get(cited).text
    assert citing in shown
    assert "known only from citations" in shown
    assert "&lt;b&gt;roofs" in shown
    assert cited in client.get("/reports/works/").text


def test_files_and_full_text_are_for_staff(client, reader, librarian, upload):
    for visitor, allowed in [(client, False), (reader, False), (librarian, True)]:
        assert (visitor.get(f"/files/{upload.id}/").status_code == 200) == allowed
        assert (work_of(ROOFS).get_absolute_url() in visitor.get("/search/?q=formalin").text) == allowed


def test_works_open_while_the_index_is_down(client, upload):
    search_index.current().drop()
    assert client.get("/search/?q=roof").status_code == 503
    assert client.get(work_of(ROOFS).get_absolute_url()).status_code == 200


def test_the_admin_shows_the_catalogue(administrator, upload):
    for name in ("collection", "upload", "source", "work", "mention", "citation"):
        row = apps.get_model("catalogue", name).objects.first()
        assert administrator.get(f"/admin/catalogue/{name}/").status_code == 200
        assert administrator.get(f"/admin/catalogue/{name}/{row.pk}/change/").status_code == 200


def test_the_setup_link_works_once(client, django_user_model):
    address = f"/setup/{setup_token()}/"
    account = {"username": "keeper", "password1": "a long passphrase", "password2": "a long passphrase"}
    assert client.post("/setup/guess/", account).status_code == 404
    assert client.post(address, account).status_code == 302
    assert django_user_model.objects.get().is_superuser
    assert client.post(address, account | {"username": "second"}).status_code == 404
