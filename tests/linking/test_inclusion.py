from tests.linking.library import Library, record

TITLE = "Scheduling snow ploughs with soft deadlines"
AUTHORS = "Karjanmaa, T.; Belliard, O."
JOURNAL = record(TITLE, AUTHORS, 2015, "Journal of Civic Operations", volume="22", issue="3", page="310-339")
ABBREVIATED = record(TITLE.upper(), "T. Karjanmaa", 2015, "J. Civic Oper.", volume="22", page="310")
CONFERENCE = record(TITLE, AUTHORS, 2013, "Proceedings of the 9th Workshop on Municipal Optimisation", page="44-51")
UNTITLED = record(None, "Karjanmaa T; Belliard O", 2015, "J Civ Oper", volume="22", page="310")
BARE = record(TITLE, AUTHORS)
OTHER = record("Fog harvesting with woven nettle mesh", "Ansgard, Petra", 2019, "Dryland Water Notes")


def test_a_batch_is_linked_within_itself():
    library = Library()
    library.add(JOURNAL, OTHER, ABBREVIATED, CONFERENCE, UNTITLED)
    assert library.works() == [[0, 2, 4], [1], [3]]


def test_a_newcomer_joins_a_known_work_with_a_score_and_a_reason():
    library = Library()
    library.add(JOURNAL, OTHER)
    (group,) = library.add(ABBREVIATED).groups
    assert group.works == [0]
    assert group.links[0].score > 0.9
    assert group.links[0].reason == "Same title, year, venue, volume and pages; similar authors"


def test_a_newcomer_shows_two_works_to_be_one():
    library = Library()
    library.add(UNTITLED, BARE)
    assert library.works() == [[0], [1]]
    library.add(JOURNAL)
    assert library.works() == [[0, 1, 2]]


def test_a_newcomer_never_bridges_works_that_a_librarian_keeps_apart():
    library = Library()
    library.add(UNTITLED, BARE)
    library.apart.add((0, 1))
    library.add(JOURNAL, JOURNAL)
    assert library.work_of[0] != library.work_of[1]


def test_a_reference_that_fits_two_works_equally_joins_neither():
    library = Library()
    library.add(JOURNAL, JOURNAL | record(year=2017, volume="24", issue="1", page="20-41"))
    plan = library.add(BARE)
    assert library.works() == [[0], [1], [2]]
    assert {(doubt.mention, doubt.other, doubt.ambiguous) for doubt in plan.doubts} == {(2, 0, True), (2, 1, True)}


def test_a_vague_reference_does_not_chain_two_versions():
    library = Library()
    library.add(JOURNAL, CONFERENCE, *[BARE] * 20)
    assert library.work_of[0] != library.work_of[1]


def test_an_empty_batch_changes_nothing():
    assert Library().add().groups == []


def test_a_newcomer_that_equals_half_of_a_librarians_merge_joins_it():
    library = Library()
    library.add(JOURNAL, CONFERENCE)
    library.merge(0, 1)
    library.add(CONFERENCE, ABBREVIATED)
    assert library.works() == [[0, 1, 2, 3]]


def test_an_ambiguous_work_stays_so_when_it_is_cited_again():
    library = Library()
    library.add(JOURNAL, JOURNAL | record(year=2017, volume="24", issue="1", page="20-41"))
    library.add(BARE)
    library.add(BARE)
    assert library.works() == [[0], [1], [2, 3]]


def test_many_bare_dois_join_their_work():
    library = Library()
    library.add(JOURNAL | {"DOI": "10.5555/jco.22.310"}, *[{"DOI": "10.5555/JCO.22.310"}] * 80)
    assert len(library.works()) == 1


def test_repeated_citations_ask_the_catalogue_once():
    library = Library()
    library.add(JOURNAL, OTHER)
    asked, candidates = [], library.candidates
    library.candidates = lambda queries, limit: asked.extend(queries) or candidates(queries, limit)
    library.add(*[JOURNAL, ABBREVIATED] * 10)
    assert len(asked) == 1
    assert library.works() == [[0, *range(2, 22)], [1]]


def test_a_vague_reference_stays_ambiguous_beside_a_full_one():
    library = Library()
    later = JOURNAL | record(year=2017, volume="24", issue="1", page="20-41")
    library.add(JOURNAL, JOURNAL, later, later)
    library.add(JOURNAL, later, BARE)
    assert library.works() == [[0, 1, 4], [2, 3, 5], [6]]


def test_a_work_is_found_behind_its_look_alikes():
    library = Library()
    sequels = [JOURNAL | {"title": f"{TITLE}. Part {part}"} for part in range(1, 9)]
    library.add(*sequels)
    library.candidates = lambda queries, limit: [sorted(library.kept)[:limit] for _ in queries]
    library.add(sequels[-1])
    assert library.work_of[8] == library.work_of[7] != library.work_of[6]
