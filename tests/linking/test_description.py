from linking.description import describe
from linking.plan import Mention
from tests.linking.library import record

TITLE = "Fog harvesting with woven nettle mesh"


def described(*mentions):
    return describe([Mention(i, one, origin) for i, (origin, one) in enumerate(mentions)])


def test_only_descriptive_fields_are_kept():
    description = described(("reference", record(TITLE, raw="Fog...", confidence=0.9)))
    assert (description.record, description.sources) == ({"title": TITLE}, {"title": 0})


def test_a_catalogue_record_comes_first_and_the_others_fill_its_gaps():
    cited = ("reference", record(TITLE.upper(), volume="4"))
    description = described(cited, cited, ("record", record(TITLE)))
    assert (description.record, description.sources) == ({"title": TITLE, "volume": "4"}, {"title": 2, "volume": 0})


def test_a_header_outweighs_two_citations_but_not_three():
    header, cited = ("header", record("Research Article")), ("reference", record(TITLE))
    assert described(header, cited, cited).record["title"] == "Research Article"
    assert described(header, cited, cited, cited).record["title"] == TITLE


def test_the_fullest_of_agreeing_values_is_taken():
    short = ("reference", record(TITLE, "P. Ansgard", venue="Dryl. Water Notes", page="21"))
    full = record(TITLE, "P. Ansgard; C. Yarrowby", venue="Dryland Water Notes", page="21-28")
    assert described(short, short, ("reference", full)).record == full


def test_the_publication_outranks_its_preprint():
    preprint = ("header", record(TITLE, year=2018, venue="arXiv"))
    published = record(TITLE, year=2019, venue="Dryland Water Notes")
    assert described(preprint, ("reference", published)).record == published


def test_a_stray_field_of_one_citation_among_many_is_left_out():
    cited = ("reference", record(TITLE))
    stray = ("reference", record(TITLE, publisher="PubMed", DOI="10.5555/dwn.4.1"))
    assert described(*[cited] * 6, stray).record == {"title": TITLE, "DOI": "10.5555/dwn.4.1"}


def test_a_russian_work_keeps_its_translated_title():
    english, russian = record("Salt regime of steppe ponds"), record("Солевой режим степных прудов")
    description = described(("reference", english), ("reference", russian))
    assert description.record == russian | {"other-titles": [english["title"]]}
