"""Teaching the pair model the librarians' decisions."""

from extraction.record import Record
from linking.adapting import adapt
from linking.model import shipped_model
from portal.desk.learning.outcome import Outcome
from portal.desk.learning.store import adopt
from portal.desk.models import Judgement


def retrain_pair_model() -> Outcome:
    # Always from the shipped model, so that a decision which was undone leaves no trace.
    adaptation = adapt(decided_pairs(), shipped_model())
    if adaptation.better:
        adopt("pairs", adaptation.model.save)
    return Outcome(adaptation.pairs, adaptation.before, adaptation.after, adaptation.better)


def decided_pairs() -> list[tuple[Record, Record, bool]]:
    """Each pair of mentions that a librarian has ruled on, and whether the last word is that they are one work."""
    judged = Judgement.objects.filter(mention__removed=False, other__removed=False).select_related("mention", "other")
    pairs = {frozenset((row.mention_id, row.other_id)): (row.mention, row.other) for row in judged.order_by("id")}
    return [(a.record, b.record, a.work_id == b.work_id) for a, b in pairs.values()]
