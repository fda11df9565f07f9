"""Teaching the reference parser the library's names, journals and publishers.

It learns only from what does not come from its own guesses: headers, catalogue records, and references that a
librarian has checked. A fixed share of the works is never learnt from; the references to those are the test.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from extraction.references import iter_references, shipped_tagger
from extraction.references.lexicon import Lexicon, field_values
from extraction.references.tagger import Tagger
from extraction.scripts import name_key
from portal.bulk import chunks, rows_where
from portal.catalogue.models import Mention, Standing
from portal.desk.learning.outcome import Outcome
from portal.desk.learning.store import adopt, adopted_or_shipped
from portal.desk.models import Confirmation

ONE_IN = 4
FEWEST_CHECKS, MOST_REFERENCES = 30, 5000

Value = tuple[str, str]  # a field, and its text without case, spaces or punctuation
Example = tuple[str, set[Value]]


def refresh_lexicon() -> Outcome:
    trusted = _mentions().filter(Q(cited_in=None) | Q(id__in=Confirmation.objects.values("mention")))
    examples = _examples(trusted.filter(fold=0))
    checks = sum(len(values) for _, values in examples)
    before = _errors(examples, Lexicon.load(adopted_or_shipped("lexicon")))
    if checks < FEWEST_CHECKS:
        return Outcome(checks, before, before, adopted=False)
    lexicon = shipped_tagger().lexicon
    for records in chunks((record for _, record in _records(trusted.exclude(fold=0))), 50_000):
        lexicon += Lexicon.of_records(records)
    after = _errors(examples, lexicon)
    if after <= before:
        adopt("lexicon", lexicon.save)
    return Outcome(checks, before, after, adopted=after <= before)


def _mentions() -> QuerySet[Any]:
    return Mention.objects.at_least(Standing.HIDDEN).exclude(work=None).alias(fold=F("work") % ONE_IN).order_by("id")


def _records(mentions: QuerySet[Any]) -> Iterator[tuple[int, Any]]:
    for work, record, corrections in mentions.values_list("work", "record", "work__corrections").iterator():
        yield work, {name: value for name, value in (record | corrections).items() if value is not None}


def _values(record: Any) -> set[Value]:
    return {(field, name_key(text)) for field, text in field_values(record) if field != "given"}


def _examples(trusted: QuerySet[Any]) -> list[Example]:
    """References, each with the values of its work that it prints in full."""
    cited = trusted.filter(work__citation_count__gt=0)[:MOST_REFERENCES]
    truth = {work: _values(record) for work, record in _records(cited)}
    references = rows_where(_mentions().exclude(cited_in=None).values_list("work", "record"), "work", truth)
    examples = []
    for work, record in next(chunks(references, MOST_REFERENCES), []):
        if raw := record.get("raw"):
            printed = name_key(raw)
            examples.append((raw, {(field, key) for field, key in truth[work] if key and key in printed}))
    return examples


def _errors(examples: Sequence[Example], lexicon: Lexicon) -> int:
    parsed = iter_references([raw for raw, _ in examples], Tagger(shipped_tagger().crf, lexicon))
    return sum(len(values - _values(record)) for (_, values), record in zip(examples, parsed, strict=True))
