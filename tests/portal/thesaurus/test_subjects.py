import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.template.loader import render_to_string
from django.test import Client

from extraction.keywords.concepts import Concept
from portal import management
from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Notice, Standing
from portal.desk.errors import Refusal
from portal.operations.consistency import find_problems
from portal.search.finding import find_works
from portal.search.request import Search
from portal.thesaurus import editing
from portal.thesaurus.indexing import works_waiting
from portal.thesaurus.models import Filing, Subject, Thesaurus
from portal.thesaurus.tree import branches, subjects_of
from tests.portal.search.hiding import change_collection
from tests.support.catalogue import add_paper, invented, work_of

VISITOR = AnonymousUser()
TABLE = """code,ru,en,synonyms
631,Почвы,Soils,
631.4,Торфяное болото,Peat bog,mire
631.5,Зелёная крыша,Green roof,
"""
BOGS = invented(1, title="Вода в торфяных болотах и почвах Карелии")
ROOFS = invented(2, title="Runoff from a town")
CITER = invented(3)


def upload(client, text=TABLE, name="earth.csv", **fields):
    file = SimpleUploadedFile(name, text.encode())
    return client.post("/subjects/thesauri/import/", {"name": "Earth", "file": file, **fields}, follow=True)


def subject(code):
    return Subject.objects.get(code=code)


def own(record, user=VISITOR):
    return [subject.en for subject in subjects_of(work_of(record).id, user)]


def found(text, **filters):
    return {work.title for work in find_works(Search(text, filters), VISITOR).works}


@pytest.fixture
def indexed(librarian):
    add_paper(BOGS)
    add_paper(ROOFS, cites=[BOGS], text="Green roofs hold rain. A green roof is not a mire.", collection="Roofs")
    add_paper(CITER, cites=[BOGS, ROOFS])
    upload(librarian)
    assert works_waiting() == 3
    catch_up()
    assert works_waiting() == 0


def test_a_library_without_a_thesaurus_queues_nothing(library):
    add_paper(BOGS, link=False)
    include_waiting()
    assert Notice.objects.exists()
    assert not Notice.objects.filter(follower="subjects").exists()


def test_old_and_new_works_get_their_top_terms(indexed):
    assert (own(BOGS), own(ROOFS), own(CITER)) == (["Peat bog", "Soils"], ["Green roof"], [])
    add_paper(later := invented(4, keywords=["mires"]))
    assert own(later) == ["Peat bog"]
    assert list(find_problems()) == []


def test_only_the_ten_most_frequent_terms_are_kept(library):
    terms = [f"species{number}" for number in range(12)]
    editing.import_thesaurus("Many", [Concept(term, en=term) for term in terms])
    add_paper(CITER, text=" ".join(f"{term} " * count for count, term in enumerate(terms, 2)))
    assert set(own(CITER)) == set(terms[2:])


def test_a_rubricators_vague_headings_are_not_taken_from_a_text(library):
    headings = ["Gifts. Help", "Attention", "Peat", "Methods", "Green roofs. Other roofs", "between regions"]
    headings += [f"Methods of trade{number}" for number in range(1000)]
    concepts = [Concept(str(code), str(code), en=heading, broader="0") for code, heading in enumerate(headings, 1)]
    editing.import_thesaurus("Rubrics", [Concept("0", "0", en="All things"), *concepts])
    paper = invented(1, title="Methods that help peat", abstract="Attention to green roofs between regions.")
    add_paper(paper)
    assert own(paper) == ["Green roofs. Other roofs", "Peat"]


def test_the_tree_counts_each_work_and_its_citations_once(indexed):
    counted = branches(Subject.objects.order_by("code"), VISITOR)
    assert [(row.works, row.citations, row.narrower) for row in counted] == [(2, 3, 2), (1, 2, 0), (1, 1, 0)]
    assert BOGS["title"] in Client().get(subject("631").get_absolute_url()).text
    assert "Peat bog" in Client().get("/subjects/", {"q": "болота"}).text


def test_the_parts_for_other_pages_link_to_subjects(indexed):
    context = {"work": work_of(ROOFS), "user": VISITOR}
    assert f'href="{subject("631.5").get_absolute_url()}"' in render_to_string("thesaurus/_work_subjects.html", context)
    assert 'href="/subjects/"' in render_to_string("thesaurus/_masthead.html", context)
    assert not render_to_string("thesaurus/_masthead.html").strip()


def test_subjects_are_a_facet(indexed):
    assert found("", subject=[str(subject("631").id)]) == {BOGS["title"], ROOFS["title"]}
    choices = find_works(Search("runoff"), VISITOR, facets=True).facets["subject"]
    assert [(choice.label, choice.count) for choice in choices] == [("Green roof", 1), ("Soils", 1)]


def test_a_term_finds_works_indexed_under_its_translation(indexed):
    assert found("peat bogs") == found('"peat bog"') == found("peat bog Карелии") == {BOGS["title"]}
    assert found("о зеленых крышах") == {ROOFS["title"]}
    assert found("peat") == found("title:(peat bog)") == found("peat bog Siberia -вода") == set()


def test_printed_codes_file_a_work_under_the_narrowest_subject(librarian):
    upload(librarian, codes="udc")
    add_paper(CITER | {"udc": "504+631.445(631.5)"})
    assert own(CITER) == ["Peat bog"]


def test_a_hidden_file_gives_visitors_no_subject(indexed, librarian):
    change_collection("Roofs", standing=Standing.HIDDEN)  # the work stays public, as a cited one
    roofs = subject("631.5")
    for _ in ("before the index has caught up", "and after"):
        assert own(ROOFS) == []
        assert Client().get(roofs.get_absolute_url()).status_code == 404
        assert found("", subject=[str(roofs.id)]) == set()
        assert branches([subject("631")], VISITOR)[0].works == 1
        catch_up()
    assert found("зелёная крыша") == set()
    add_paper(secret := invented(5, keywords=["green roofs"]), collection="Roofs")
    assert (own(secret), own(secret, librarian.user)) == ([], ["Green roof"])
    assert "Green roof" not in Client().get("/subjects/", {"q": "631"}).text


def test_an_edit_indexes_again_and_outlives_the_next_import(indexed, librarian):
    fields = {"ru": "Сток", "en": "Runoff", "code": "631.4", "broader": "", "sought": "on"}
    librarian.post(f"/subjects/{subject('631.4').id}/edit/", fields)
    page = upload(librarian, TABLE.replace("Soils", "Grounds") + "632,Мох,Moss,\n")
    assert "added: 1. Changed: 1. Kept as librarians edited them: 1." in page.text
    catch_up()
    assert (own(BOGS), own(ROOFS)) == (["Grounds"], ["Green roof", "Runoff"])
    assert subject("631.4").parent is None


def test_definitions_are_cleaned_on_import_and_keep_their_marks_through_an_edit(librarian):
    upload(librarian, "code\tru\tdefinition\n1\t<i>Мшара</i>\t{{устар.}} [[болото]] со мхом\n", "a.tsv")
    address = f"/subjects/{subject('1').id}/edit/"
    for _ in ("as imported", "as saved from the form"):
        bog = subject("1")
        assert (bog.ru, bog.definition, bog.usage) == ("Мшара", "Болото со мхом.", ["устар."])
        shown = librarian.get(address).context["form"].initial
        librarian.post(address, {name: shown[name] for name in ("ru", "code", "definition")})
    assert bog.edited


def test_a_subject_cannot_go_under_itself(indexed):
    top = subject("631")
    top.parent = subject("631.4")
    with pytest.raises(Refusal, match="under itself"):
        editing.save_subject(top)


def test_deleting_leaves_nothing_behind(indexed, librarian):
    librarian.post(f"/subjects/{subject('631').id}/delete/")
    catch_up()
    assert (own(BOGS), subject("631.4").parent) == (["Peat bog"], None)
    librarian.post(f"/subjects/thesauri/{Thesaurus.objects.get().id}/delete/")
    catch_up()
    assert not Filing.objects.exists()
    assert found("peat bog") == set()
    assert list(find_problems()) == []


def test_a_bad_file_changes_nothing(librarian):
    assert "Turtle is broken" in upload(librarian, "not turtle", "earth.ttl").text
    assert not Thesaurus.objects.exists()


def test_the_command_returns_when_works_are_indexed(library, tmp_path, monkeypatch):
    monkeypatch.setattr(management, "migrate", lambda: None)
    add_paper(BOGS)
    with pytest.raises(CommandError, match="No such file"):
        call_command("thesaurus", tmp_path / "earth.csv")
    (tmp_path / "earth.csv").write_text(TABLE)
    call_command("thesaurus", tmp_path / "earth.csv")
    assert found("peat bog") == {BOGS["title"]}
