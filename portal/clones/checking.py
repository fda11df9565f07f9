"""Bringing the stored pairs of some works up to date."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.fields.json import KT

from linking.similarity.measures import alike
from portal.bulk import rows_where
from portal.catalogue.models import Access, Mention, Work
from portal.clones.candidates import by_abstract
from portal.clones.full_texts import compare_works
from portal.clones.models import Pair
from portal.clones.scoring import Ends, score_pairs, texts_of
from portal.search.entries import search_index


def check_works(works: list[int], known: QuerySet[Pair], verdicts: QuerySet[Any]) -> None:
    """Replace the `known` pairs by those that are alike now or have one of the resolved `verdicts`."""
    judged = {(low, high): id for low, high, id in verdicts.values_list("low", "high", "id")}
    # A known pair may have been found from its other side, so it is a candidate too.
    candidates = _candidates(works) | set(known.values_list("first", "second"))
    texts = texts_of({work for pair in (*candidates, *judged) for work in pair})
    present = ((a, b) for a, b in (*candidates, *judged) if a in texts and b in texts)
    pairs = {(a, b) for a, b in present if (a, b) in judged or alike(texts[a], texts[b])}
    shares = _shared_text(pairs)
    rows = [
        Pair(first_id=a, second_id=b, scores=scores, shared_text=shares.get((a, b)), verdict_id=judged.get((a, b)))
        for (a, b), scores in score_pairs(pairs, texts).items()
    ]
    with transaction.atomic():
        known.delete()
        Pair.objects.bulk_create(rows, batch_size=500)


def _candidates(works: list[int]) -> set[Ends]:
    if not works:
        return set()
    search_index.follower.catch_up()
    abstracts = dict(Work.objects.filter(id__in=works).values_list("id", KT("record__abstract")))
    found = zip(abstracts, by_abstract([str(abstract) for abstract in abstracts.values()]), strict=True)
    return {(min(work, other), max(work, other)) for work, others in found for other in others - {work}}


def _shared_text(pairs: Collection[Ends]) -> dict[Ends, float]:
    files = Mention.objects.describing().exclude(source__text=None).values_list("work", flat=True)
    held = set(rows_where(files, "work", {work for pair in pairs for work in pair}))
    compared = ((pair, compare_works(*pair, Access.STAFF)) for pair in pairs if held.issuperset(pair))
    return {pair: comparison.share for pair, comparison in compared if comparison}
