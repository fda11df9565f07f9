"""Records as bibliographic databases export them."""

import pytest

from linking.decorations import without_notes
from linking.distinctions import distinction
from linking.profile import Profile
from tests.linking.test_rules import one_work
from training.linking.sets import as_record

TITLE = "Peat dust and chronic cough in nursery workers"
TEAM = ["Halloway, R.", "Nkemelu, A.", "Sorvino, P.", "Tiedke, M."]
IN_PRESS = {"title": TITLE, "author": TEAM, "container-title": "Occupational Lung Medicine", "year": 2014}
ARTICLE = IN_PRESS | {"volume": "31", "issue": "4", "page": "412-419"}
NOTICE = ARTICLE | {"issue": "9", "page": "977"}
ABSTRACT = ARTICLE | {"issue": "Suppl. 2", "page": "S61"}
TRIAL = {"title": "An open-label trial of inhaled budesonide in adults with peat dust cough", "year": 2014}
EMBASE_ERRATUM = f"{TITLE} (Occupational Lung Medicine (2014) 31 (412-419))"


def linked(*rows):
    return one_work(*map(as_record, rows))


@pytest.mark.parametrize(
    "form",
    [
        "{} [German]",
        "{} [German, English]",
        "{} [Review] [45 refs]",
        "{} [Abstract No. 0535]",
        "{} [letter] [3]",
        "{} [see comment]",
        "{} (multiple letters) [1]",
        "{} [corrected][published erratum appears in Occup Lung Med. 2014 Sep;31(9):977]",
        "{} [Erratum appears in Occup Lung Med. 2014 Sep;31(9):977 Note: Tiedke, M [added]]",
        "{} (Retracted article. See vol. 33, pg. 90, 2016)",
        "RETRACTED ARTICLE: {}",
    ],
)
def test_a_note_leaves_the_work_the_same(form):
    assert without_notes(form.format(TITLE)).strip() == TITLE
    assert linked(IN_PRESS, ARTICLE | {"title": form.format(TITLE)})


@pytest.mark.parametrize("title", ["Calix[4]arenes", "Letter [to John Ansgard]", "[Peat dust]", "Mills (1890-1914)"])
def test_other_brackets_belong_to_the_title(title):
    assert without_notes(title) == title


@pytest.mark.parametrize(
    ("title", "notice"),
    [
        (f"{TITLE} (vol 31, pg 412, 2014)", "a correction"),
        (EMBASE_ERRATUM, "a correction"),
        (f'"{TITLE}": Correction to Halloway et al. (2014).', "a correction"),
        (f"{TITLE} (Retraction of vol 31, pg 412, 2014)", "a retraction"),
        (f"{TITLE} - Reply. [German]", "a reply"),
        (f"{TITLE}-In reply", "a reply"),
        (f"In reply: {TITLE}", "a reply"),
        (f"Response to: {TITLE}", "a reply"),
        (f"Response to the letter on {TITLE}", "a reply"),
        (f'Letter to the editor regarding "{TITLE}"', "a comment"),
    ],
)
def test_a_notice_is_not_its_subject(title, notice):
    a, b = IN_PRESS, NOTICE | {"title": title}
    assert distinction(Profile(as_record(a)), Profile(as_record(b))) == f"only one is {notice}"
    assert not linked(a, b)


ONE_WORK = {
    "an erratum in two databases": (
        NOTICE | {"title": EMBASE_ERRATUM},
        NOTICE | {"title": f"{TITLE} (vol 31, pg 412, 2014)", "author": ["Halloway"]},
    ),
    "a supplement numbered two ways": (ABSTRACT, ABSTRACT | {"issue": "6", "page": "61-61"}),
    "electronic pages": (ARTICLE, ARTICLE | {"page": "e412-e419"}),
    "an article number as the issue": (ARTICLE | {"page": "88"}, ARTICLE | {"issue": "88", "page": "1-12"}),
    "ahead of print": (ARTICLE, IN_PRESS | {"year": 2013, "page": "1-8"}),
    "a wrong issue": (ARTICLE, ARTICLE | {"issue": "9"}),
    "a wrong issue and page under one DOI": (ARTICLE | {"DOI": "10.5555/olm.4"}, NOTICE | {"DOI": "10.5555/olm.4"}),
    "an opposite miscopied": (ARTICLE, ARTICLE | {"title": TITLE.replace("chronic", "acute")}),
    "a numeral spelt two ways": (
        IN_PRESS | {"title": f"{TITLE} with type 2 diabetes"},
        IN_PRESS | {"title": f"{TITLE} with type II diabetes"},
    ),
}
TWO_WORKS = {
    "an erratum under its subject's title": (ARTICLE, NOTICE),
    "a meeting abstract and the paper": (ARTICLE, ABSTRACT | {"issue": "4 Suppl"}),
    "one group's abstracts on one page": (
        ABSTRACT | {"title": "Peat dust antibodies are associated with asthma"},
        ABSTRACT | {"title": "Bark dust antibodies are associated with cough", "author": ["Quist, B.", *TEAM[:3]]},
    ),
    "trials in adults and children": (TRIAL, TRIAL | {"title": TRIAL["title"].replace("adults", "children")}),
    "numbered types": (
        IN_PRESS | {"title": f"{TITLE} with type 1 diabetes"},
        IN_PRESS | {"title": f"{TITLE} with type II diabetes"},
    ),
    "Russian opposites": (
        IN_PRESS | {"title": "Торфяная пыль и хронический кашель у мужчин"},
        IN_PRESS | {"title": "Торфяная пыль и хронический кашель у женщин"},
    ),
    "a drug's name and a paper on it": (
        {"title": "Budesonide (Pulmovent)", "year": 2014},
        ARTICLE | {"title": "Budesonide (Pulmovent) in peat dust cough: analysis from a phase 2 trial"},
    ),
}


@pytest.mark.parametrize("kind", ONE_WORK)
def test_one_work(kind):
    assert linked(*ONE_WORK[kind])


@pytest.mark.parametrize("kind", TWO_WORKS)
def test_two_works(kind):
    assert not linked(*TWO_WORKS[kind])


def test_a_record_without_pages_does_not_bridge_an_erratum_and_its_subject():
    assert not linked(ARTICLE, IN_PRESS, NOTICE)
