"""Translations that bilingual headers suggest: keywords at the same place in the two lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction.keywords.concepts import LONGEST_LABEL, language_of
from extraction.spaces import single_spaced
from portal.bulk import rows_where
from portal.catalogue.models import Work
from portal.thesaurus.labels import stems_of
from portal.thesaurus.models import Label, RejectedPair


@dataclass
class Suggestion:
    ru: str
    en: str
    work: int  # one of those that print it
    works: int = 0


def suggested_pairs() -> list[Suggestion]:
    """The commonest first, but none with a side that the thesaurus translates. Hidden works suggest nothing."""
    works = Work.objects.public().filter(held=True, record__has_keys=["keywords", "other-keywords"]).order_by("id")
    found: dict[tuple[str, str], Suggestion] = {}
    for work, keywords, others in works.values_list("id", "record__keywords", "record__other-keywords").iterator():
        for ru, en in _aligned(keywords, others):
            found.setdefault((stems_of(ru), stems_of(en)), Suggestion(ru, en, work)).works += 1
    bilingual = Label.objects.exclude(subject__ru="").exclude(subject__en="").values_list("stems", flat=True)
    translated = set(rows_where(bilingual, "stems", {side for pair in found for side in pair}))
    rejected = {(stems_of(ru), stems_of(en)) for ru, en in RejectedPair.objects.values_list("ru", "en")}
    open_pairs = (found[pair] for pair in found if pair not in rejected and translated.isdisjoint(pair))
    return sorted(open_pairs, key=lambda suggestion: -suggestion.works)


def reject_pairs(pairs: Sequence[tuple[str, str]]) -> None:
    """Never suggest these again."""
    RejectedPair.objects.bulk_create(RejectedPair(ru=single_spaced(ru), en=single_spaced(en)) for ru, en in pairs)


def _aligned(keywords: Sequence[str], others: Sequence[str]) -> Iterator[tuple[str, str]]:
    for pair in zip(keywords, others, strict=True) if len(keywords) == len(others) else ():
        sides = {language_of(keyword): keyword for keyword in pair if len(keyword) <= LONGEST_LABEL}
        if len(sides) == 2:
            yield sides["ru"], sides["en"]
