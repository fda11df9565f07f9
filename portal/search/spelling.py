"""Did you mean? A correction is taken from works that the visitor may see, so it gives nothing else away."""

from collections import Counter
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from extraction.record import Record
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, AnyOf, Fuzzy, Query
from portal.search.analysis import WORD, spelling, stem, words
from portal.search.entries import abstracts_of, headline_of
from portal.search.queries import essential, every_part, part_query
from portal.search.syntax import Part
from portal.search.visibility import VisibleIndex

WORKS_READ = 20
MAX_FUZZY_WORDS = 6
_LATIN_KEYS, _RUSSIAN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`", "йцукенгшщзхъфывапролджэячсмитьбюё"
_OTHER_LAYOUT = str.maketrans(_LATIN_KEYS + _RUSSIAN_KEYS, _RUSSIAN_KEYS + _LATIN_KEYS)


def in_other_layout(text: str) -> str:
    """What the same keys give when the keyboard is switched between English and Russian."""
    return text.lower().translate(_OTHER_LAYOUT)


def respelt_parts(index: VisibleIndex, parts: Sequence[Part]) -> dict[str, str]:
    """Replacements for the misspelt words, from the works that almost match."""
    typed = [word for part in essential(parts) for word in part.words]
    for query in _near_queries(parts, index.user):
        works = index.works(index.search(query, WORKS_READ))
        votes = Counter(filter(None, (_replacements(typed, work.record) for work in works)))
        if votes:
            return dict(min(votes, key=lambda pairs: (sum(_distance(*pair) for pair in pairs), -votes[pairs])))
    return {}


def respelt(text: str, replacements: dict[str, str]) -> str:
    def replace(word: str) -> str:
        new = replacements.get(word, word)
        return new.capitalize() if new != word and word[0].isupper() else new

    return WORD.sub(lambda match: replace(match[0]), text)


def _near_queries(parts: Sequence[Part], user: Visitor) -> list[Query]:
    """In a long query the other words find the work; in a short one, only similar spellings can."""

    def nearly(part: Part) -> Query:
        if part.excluded or not any(map(_edits, part.words)):
            return part_query(part, user)
        similar = [Fuzzy("spelling", spelling(word), _edits(word)) for word in part.words]
        return AnyOf([part_query(part, user), AllOf(similar)])

    exact = every_part(parts, lambda part: part_query(part, user))
    queries: list[Query] = []
    if len(exact.required) > 2:
        queries.append(AllOf([AnyOf(exact.required, len(exact.required) - 1)], excluded=exact.excluded))
    if sum(len(part.words) for part in essential(parts)) <= MAX_FUZZY_WORDS:
        queries.append(AllOf([every_part(parts, nearly)], excluded=[exact]))
    return queries


def _replacements(typed: Sequence[str], record: Record) -> tuple[tuple[str, str], ...]:
    """The closest word of a work for each typed word that it lacks."""
    known = words(" ".join([headline_of(record), record.get("container-title", ""), *abstracts_of(record)]))
    stems, spellings = set(map(stem, known)), list(map(spelling, known))
    pairs = []
    for word in typed:
        if stem(word) not in stems and _edits(word):
            near = process.extractOne(spelling(word), spellings, scorer=OSA.distance, score_cutoff=_edits(word))
            if near:
                pairs.append((word, known[near[2]].lower()))
    return tuple(pairs)


def _edits(word: str) -> int:
    """None for a very short word, or for one with digits: BRCA1 is no slip for BRCA2."""
    if len(word) < 3 or not spelling(word).isalpha():
        return 0
    return 1 if len(word) < 8 else 2


def _distance(word: str, other: str) -> int:
    return OSA.distance(spelling(word), spelling(other))
