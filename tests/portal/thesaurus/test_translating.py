import pytest

from extraction.keywords.concepts import Concept
from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Standing
from portal.desk.errors import Refusal
from portal.thesaurus.editing import import_thesaurus
from portal.thesaurus.models import DictionaryServer, Subject
from portal.thesaurus.pairs import suggested_pairs
from portal.thesaurus.translating import accept_pairs, in_thesaurus, propose_translations
from tests.portal.search.hiding import change_collection
from tests.support.catalogue import add_paper, invented, work_of


@pytest.fixture
def server(library, dictd):
    databases = {"from_english": "freedict-eng-rus", "from_russian": "rus-eng"}
    return DictionaryServer.objects.create(host="127.0.0.1", port=dictd, **databases)


def proposed(*phrases):
    proposals, outage = propose_translations(phrases)
    assert not outage
    return [(proposal.origin, proposal.translation) for proposal in proposals]


def test_the_thesaurus_comes_first_then_the_dictionary_then_single_words(server):
    import_thesaurus("Earth", [Concept("1", ru="берег", en="bank"), Concept("2", ru="торф", en="peat")])
    assert proposed("banks", "торфа", "Rivers", "the black sea", "black peat zzyzx", "zzyzx") == [
        ("thesaurus", "берег"),
        ("thesaurus", "peat"),
        ("dictionary", "река"),
        ("words", "чёрное море"),
        ("words", "чёрный торф zzyzx"),
        ("none", ""),
    ]


def test_russian_is_looked_up_by_its_base_form(server):
    assert proposed("крутые берега") == [("words", "steep shore")]
    assert propose_translations(["берег"])[0][0].alternatives == ["bank", "coast"]


def test_a_keyword_stays_one_question(server):
    assert proposed('zzyzx"\r\nQUIT\r\n\\', "forest") == [("none", ""), ("dictionary", "лес")]


def test_a_refusing_dictionary_is_named_and_the_thesaurus_still_answers(server):
    accept_pairs([("black sea", "Чёрное море")])
    DictionaryServer.objects.update(from_english="no-such-database")
    assert proposed("Black Sea", "Чёрного моря") == [("thesaurus", "Чёрное море"), ("thesaurus", "black sea")]
    proposals, outage = propose_translations(["forest", "black sea"])
    assert "550" in outage
    assert [proposal.translation for proposal in proposals] == ["", "Чёрное море"]


def test_accepted_pairs_fill_gaps_and_outrank_earlier_answers(library):
    import_thesaurus("Earth", [Concept("1", ru="торф"), Concept("2", ru="банк", en="bank")])
    assert accept_pairs([("peat", "торф"), ("bank", "банка"), ("moss", " ")]) == 2
    assert Subject.objects.get(key="1").en == "peat"
    assert accept_pairs([("bank", "берег"), ("shore", "берег"), ("Peat", "торф")]) == 2
    assert (in_thesaurus("bank"), in_thesaurus("shore")) == (["берег", "банк"], ["берег"])
    assert Subject.objects.count() == 3
    with pytest.raises(Refusal, match="Russian letters"):
        accept_pairs([("fen", "топь"), ("крутой берег", "steep берег")])
    assert in_thesaurus("fen") == []


def test_a_works_translations_join_its_keywords(librarian):
    add_paper(paper := invented(1, keywords=["peat", "moss"]))
    fields = {"accept": "", "phrase": ["peat", "moss"], "translation": ["торф", ""]}
    librarian.post(f"/subjects/translate/works/{work_of(paper).id}/", fields)
    catch_up()
    assert work_of(paper).record["other-keywords"] == ["торф"]
    assert [str(filing.subject) for filing in work_of(paper).filings.all()] == ["peat"]


def test_bilingual_headers_suggest_each_pair_until_it_is_settled(librarian):
    add_paper(invented(1, keywords=["мох", "торф", "ГИС"], **{"other-keywords": ["lichen", "peat", "GIS"]}))
    add_paper(invented(2, keywords=["Peat"], **{"other-keywords": ["торф"]}))
    add_paper(invented(3, keywords=["ил", "топь"], **{"other-keywords": ["fen"]}))
    add_paper(invented(4, keywords=["тайна"], **{"other-keywords": ["secret"]}), collection="Sealed")
    change_collection("Sealed", standing=Standing.HIDDEN)
    assert [(pair.en, pair.works) for pair in suggested_pairs()] == [("peat", 2), ("lichen", 1), ("GIS", 1)]
    listed = {"phrase": ["торф", "мох", "ГИС"], "translation": ["peat", "lichen", "GIS"]}
    librarian.post("/subjects/pairs/", listed | {"accept": "", "ticked": [0]})
    librarian.post("/subjects/pairs/", listed | {"reject": "", "ticked": [1]})
    assert [pair.en for pair in suggested_pairs()] == ["GIS"]
    assert (in_thesaurus("peat"), in_thesaurus("lichen")) == (["торф"], [])
