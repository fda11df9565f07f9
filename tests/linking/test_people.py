import pytest

from linking.people import Signature, block_key, group_people, rivals
from linking.person_names import person_name
from linking.venue_aliases import counterpart_keys, stands_for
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


def test_coauthors_with_a_common_family_name_are_told_apart_by_their_given_names():
    team = "J. Wang; Xiaoqing Li; Yuanfang Zhang"
    papers = [record(FOG, team), record(TIDES, team), record(SPIN, "J. Wang; Xuemei Li; Yichen Zhang")]
    assert people(*papers) == [[0, 1], [2]]


def test_an_affiliation_adds_to_other_evidence():
    papers = [record(title, "Jun Wang") for title in (FOG, TIDES)]
    assert people(*papers) == [[0], [1]]
    assert people(*(paper | {"affiliations": ["Institute of Dew"]} for paper in papers)) == [[0, 1]]


def test_a_new_name_is_compared_with_a_bounded_number_of_its_own_kin():
    jun, jing, j = (person_name({"literal": f"{given} Wang"}) for given in ("Jun", "Jing", "J."))
    assert rivals({jun}, [jing, jun, jing, jun], 3) == ({1, 3}, set())
    assert rivals({jun}, [jing, j, j, j, jun, jun], 3) == (set(), {1, 4, 5})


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
        [
            "Journal of Machine Learning Research (JMLR)",
            "JMLR: Journal of machine learning research",
            "J Mach Learn Res",
        ],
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
        ["Journal of Geology", "Journal of Geology (NZ)", "JOG"],
        ["Gene", "Genetics", "Genes"],
        ["Journal of Neurology", "Journal of Neuroscience", "Journal of Nutrition"],
        ["Journal of Physics", "Journal of Physiology", "J. Phys."],
    ],
)
def test_other_venues_stay_apart(names):
    assert len(set(group_venues(names))) == len(names)


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("JAMA", "Journal of the American Medical Association"),
        ("J.A.M.A.", "J Am Med Assoc"),
        ("PNAS", "Proc Natl Acad Sci U S A"),
        ("PRL", "Physical Review Letters"),
        ("ЖЭТФ", "Журнал экспериментальной и теоретической физики"),
        ("ZhETF", "Журнал экспериментальной и теоретической физики"),
    ],
)
def test_an_acronym_finds_its_journal(short, full):
    assert stands_for(short, full) and not stands_for(full, short)
    assert venue_key(full) in counterpart_keys(short)


def test_an_acronym_may_skip_only_the_preamble_of_a_conference():
    assert stands_for("Proc. ICML'99", "Proceedings of the 16th International Conference on Machine Learning")
    assert stands_for("CACM", "Communications of the ACM")
    assert not stands_for("ЖЭТФ", "Письма в ЖЭТФ")
    assert not stands_for("JAMA", "JAMA Neurology")
