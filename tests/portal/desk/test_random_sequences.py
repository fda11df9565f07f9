from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Author, Authorship, Collection, Mention, Separation, Upload, Venue, VenueName, Work
from portal.catalogue.relinking import relink
from portal.desk import operations as do
from portal.desk.errors import Refusal
from portal.desk.models import Operation, Relation
from tests.portal.desk.shelf import assert_sound, fill, state
from tests.support.catalogue import add_paper, invented


def random_operation(user, chance):
    """Do any operation on any rows, fitting or not. Returns it, or None if it was refused."""

    def some(rows, most=1):
        ids = list(rows.order_by("id").values_list("id", flat=True)) or [0]
        return chance.sample(ids, min(len(ids), chance.randint(1, most)))

    def one(rows):
        return some(rows)[0]

    works, mentions = Work.objects.visible_to(user), Mention.objects.filter(removed=False)
    authors, venues = Author.objects.filter(merged_into=None), Venue.objects.filter(merged_into=None)
    work, author, venue = one(works), one(authors), one(venues)
    other = invented(chance.randrange(8))
    field = chance.choice(["title", "author", "issued", "container-title"])
    text = f"{other['author'][0]['family']} A. {other['title']}. {other['container-title']}. 1999;3:1-9."
    collection = {chance.choice(["standing", "access"]): chance.randrange(3)}
    choices = [
        *[lambda: do.merge_works(user, work, some(works, 2), chance.choice([{}, {field: other[field]}]))] * 2,
        *[lambda: do.split_work(user, some(mentions.filter(work=work), 2))] * 2,
        lambda: do.move_mentions(user, some(mentions, 2), work),
        lambda: do.keep_apart(user, work, some(works)),
        lambda: do.edit_work(user, work, {field: chance.choice([None, other[field]])}),
        lambda: do.edit_work(user, work, {}, reset=[field]),
        lambda: do.add_reference(user, one(mentions.describing()), text),
        lambda: do.fix_reference(user, one(mentions), text),
        lambda: do.remove_mentions(user, some(mentions)),
        lambda: do.relate_works(user, work, "edition", one(works)),
        lambda: do.remove_relation(user, one(Relation.objects)),
        lambda: do.merge_authors(user, author, some(authors, 2)),
        lambda: do.split_author(user, author, some(Authorship.objects.filter(author=author))),
        lambda: do.merge_venues(user, venue, some(venues, 2), "Annals"),
        lambda: do.split_venue(user, venue, some(VenueName.objects.filter(venue=venue))),
        lambda: do.edit_collection(user, one(Collection.objects), collection),
        lambda: do.remove_uploads(user, some(Upload.objects)),
    ]
    with suppress(Refusal):
        return chance.choice(choices)()


def test_undoing_in_reverse_restores_every_earlier_state(user):
    fill()

    @settings(max_examples=6)
    @given(st.integers())
    def check(seed):
        chance, done = Random(seed), []
        for _ in range(7):
            before = state()
            if operation := random_operation(user, chance):
                done.append((operation, before))
            else:
                assert state() == before
        assert_sound()
        for operation, before in reversed(done):
            do.undo(user, operation.id)
            assert state() == before, operation
        assert_sound()

    check()


@pytest.mark.parametrize("seed", range(2))
def test_undoing_in_any_order_among_ingests_and_relinks_is_sound_or_refused(user, seed):
    fill()
    chance, undone = Random(seed), 0
    for step in range(30):
        draw = chance.random()
        if draw < 0.1:
            add_paper(invented(100 + step), cites=[invented(number) for number in chance.sample(range(8), 3)])
        elif draw < 0.15:
            decided = Mention.objects.filter(decided=True).values_list("id", "work")
            rulings = set(decided.all()), Separation.objects.count()
            relink()
            assert len(rulings[0]) == decided.count() and rulings[1] == Separation.objects.count()
            together = {work: Mention.objects.get(id=id).work_id for id, work in rulings[0]}
            assert set(decided.all()) == {(id, together[work]) for id, work in rulings[0]}
        elif draw < 0.45 and (standing := list(Operation.objects.filter(undone_by=None))):
            with suppress(Refusal):
                do.undo(user, chance.choice(standing).id)
                undone += 1
        else:
            random_operation(user, chance)
        catch_up()
        if step % 5 == 4:
            assert_sound()
    assert undone
