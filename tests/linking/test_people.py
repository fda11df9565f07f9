import pytest

from linking.people import Signature, block_key, group_people
from linking.venues import group_venues, venue_key
from tests.linking.library import record

FOG, TIDES, SPIN = "Fog harvesting with nettle mesh", "Tide tables from photographs", "Spin waves in layered salts"


def groups(labels):
    return sorted([i for i, other in enumerate(labels) if other == label] for label in set(labels))


def people(*papers):
    """The groups of the papers' first authors."""
    return groups(group_people([Signature(paper, 0) for paper in papers]))


@pytest.mark.parametrize(
    "forms",
    [
        ["Воронцов К. В.", "Konstantin Vorontsov", "Voroncov KV", "Воронцов Константин Вячеславович"],
        ["Хвощевский Ю. Я.", "Khvoshchevsky, Yu. Ya.", "Iurii Khvoshchevskii"],
        ["Цыпляев Е. А.", "Yevgeny Tsyplyaev", "E. Tsypliaev"],
        ["World Health Organization", "WORLD HEALTH ORGANIZATION"],
    ],
)
def test_forms_of_a_rare_name_are_one_person(forms):
    assert len({block_key({"literal": form}) for form in forms}) == 1
    assert people(*(record(f"Paper {i}", form) for i, form in enumerate(forms))) == [list(range(len(forms)))]


def test_other_given_names_are_other_people():
    names = ["Воронцов К. В.", "Воронцов К. А.", "Kirill V. Vorontsov", "Konstantin V. Vorontsov"]
    labels = group_people([Signature(record(f"Paper {i}", name), 0) for i, name in enumerate(names)])
    assert len({*labels[1:]}) == 3


def test_a_common_name_needs_a_coauthor_or_a_topic():
    papers = [record(FOG, "J. Wang; Petra Ansgard"), record(TIDES, "J. Wang; Petra Ansgard"), record(SPIN, "J. Wang")]
    assert people(*papers, record(f"{SPIN} and crystals", "J. Wang")) == [[0, 1], [2, 3]]


def test_orcid_outranks_the_rest():
    def signed(title, orcid):
        return {"title": title, "author": [{"family": "Wang", "given": "Jun", "ORCID": orcid}]}

    first, second = "0000-0002-1825-0097", "0000-0001-5109-3700"
    assert people(signed(FOG, first), signed(SPIN, f"https://orcid.org/{first}"), signed(FOG, second)) == [[0, 1], [2]]


def test_two_authors_of_one_paper_are_two_people():
    paper = record(FOG, "K. Vorontsov; K. Vorontsov")
    assert len(set(group_people([Signature(paper, 0), Signature(paper, 1)]))) == 2


@pytest.mark.parametrize(
    "names",
    [
        ["Journal of Hospital Infection", "J. Hosp. Infect.", "J HOSP INFECT", "The Journal of hospital infection"],
        ["Proc Natl Acad Sci", "Proceedings of the National Academy of Sciences"],
        ["Proc Natl Acad Sci U S A", "Proceedings of the National Academy of Sciences"],
        ["Атомная энергия", "Atomnaya Energiya", "Atomnaja energija [Atomic Energy]", "Атом. энергия"],
        ["The Lancet", "Lancet"],
        ["Proceedings of the 9th Workshop on Municipal Optimisation", "Proc. Tenth Workshop on Municipal Optimisation"],
    ],
)
def test_spellings_of_a_venue_meet(names):
    assert len({venue_key(name) for name in names}) == len(set(group_venues(names))) == 1


@pytest.mark.parametrize(
    "names",
    [
        ["Physical Review A", "Physical Review B", "Physical Review", "Physical Review Applied"],
        ["Journal of Hepatology", "Journal of Hematology"],
        ["Machine Learning", "Proceedings of the Conference on Machine Learning"],
        ["Gene", "Genetics", "Genes"],
        ["Journal of Neurology", "Journal of Neuroscience", "Journal of Nutrition"],
        ["Journal of Physics", "Journal of Physiology", "J. Phys."],
    ],
)
def test_other_venues_stay_apart(names):
    assert len(set(group_venues(names))) == len(names)
