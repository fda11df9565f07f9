import re

from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.record import issued_in
from linking.description import describe
from linking.matching import cluster_labels
from linking.plan import Mention
from linking.terms import canopy_terms
from linking.variants import MOST_VARIANTS, select_variants
from tests.linking.library import Library, record

QUICK = settings(derandomize=True, max_examples=40, deadline=None)
TITLES = ["Fog harvesting with nettle mesh", "Fog harvesting with nettle mesh. Part II", "Износ футеровки печей", None]
likely = st.builds(
    record,
    st.sampled_from(TITLES),
    st.sampled_from(["Ansgard, P.", "Ansgard P; Завалишин П. Н.", ""]),
    st.sampled_from([2018, 2019, 2023, None]),
    st.sampled_from(["Dryland Water Notes", "Proc. Workshop on Fog", None]),
    volume=st.sampled_from(["4", "9", None]),
    page=st.sampled_from(["21-28", "140", None]),
)
TEXTS = ("raw", "title", "container-title", "volume", "page", "DOI", "URL", "ISBN", "abstract", "edition", "genre")
text = st.text(min_size=1, max_size=30)
odd = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(TEXTS, text)
    | {
        "author": st.lists(
            st.fixed_dictionaries({"literal": text}) | st.fixed_dictionaries({"family": text}), min_size=1
        ),
        "issued": st.integers(1000, 2100).map(issued_in),
    },
)


def mentions_of(records):
    return [Mention(i, one, "reference") for i, one in enumerate(records)]


@QUICK
@given(st.lists(st.lists(likely | odd, max_size=6), max_size=4))
def test_each_mention_is_in_one_group_and_each_work_in_at_most_one(batches):
    library = Library()
    for batch in batches:
        first = len(library.work_of)
        plan = library.add(*batch, *batch[:1])
        linked = sorted(link.mention for group in plan.groups for link in group.links)
        works = [work for group in plan.groups for work in group.works]
        assert linked == list(range(first, first + len(batch) + len(batch[:1])))
        assert len(works) == len(set(works))
        assert all(0 <= link.score <= 1 and link.reason for group in plan.groups for link in group.links)
        assert all(library.work_of[doubt.mention] != library.work_of[doubt.other] for doubt in plan.doubts)


@QUICK
@given(st.lists(likely, max_size=12, unique_by=str), st.randoms())
def test_the_order_of_a_batch_changes_nothing(records, random):
    mentions = mentions_of(records)
    shuffled = random.sample(mentions, len(mentions))
    assert cluster_labels(shuffled) == cluster_labels(mentions)
    if mentions:
        assert describe(shuffled) == describe(mentions)
        assert select_variants(shuffled) == select_variants(mentions)
        assert 1 <= len(select_variants(mentions)) <= MOST_VARIANTS


@QUICK
@given(odd)
def test_terms_suit_any_index(one):
    assert [term for term in canopy_terms(one) if not re.fullmatch("[a-z0-9_]{1,40}", term)] == []


def test_a_much_cited_work_stays_whole_and_small():
    spellings = [
        "Fog harvesting with nettle mesh",
        "The fog harvesting with nettle mesh",
        "Harvesting with nettle mesh",
    ]
    library = Library()
    library.add(
        *[record(title, "Ansgard, P.", 2019, "Dryland Notes", volume="4", page="21") for title in spellings] * 60
    )
    assert len(library.works()) == 1
    assert [len(variants) for variants in library.kept.values()] == [3]
