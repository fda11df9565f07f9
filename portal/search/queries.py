"""The parts of a search, as queries to the index."""

from collections.abc import Callable, Sequence

from extraction.scripts import CYRILLIC, name_key, word_keys
from portal.catalogue.models import Access
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, AnyOf, Phrase, Query, Range, Term
from portal.search.analysis import STOP_WORDS, is_initial, spelling, stem, title_key, with_given_name, with_initial
from portal.search.entries import FAME, TEXT_FIELDS
from portal.search.syntax import Part
from portal.thesaurus.labels import subjects_in

BOOSTS = {"title": 4.0, "source": 1.0, "summary": 1.0}
TEXT_BOOST = 0.2
SUBJECT_BOOST = 0.5
NAME_BOOST = 3.0
TELLING_KEY = 6  # letters
WHOLE_TITLE_BOOST = 100.0
WELL_CITED = [Term("keys", f"cited:{count}", 0.4) for count in FAME]


def text_query(text: str, parts: Sequence[Part], user: Visitor) -> Query:
    """Works that have every part, or whose whole title is the text, operators and all."""
    whole_title = Term("keys", title_key(text), WHOLE_TITLE_BOOST)
    if not parts:
        return AnyOf([])
    subjects = _named_subjects(parts)

    def compile(part: Part) -> Query:
        filed = [Term("keys", f"subject:{subject}", SUBJECT_BOOST) for subject in subjects.get(part, ())]
        return AnyOf([part_query(part, user), *filed]) if filed else part_query(part, user)

    query = every_part(parts, compile)
    if all(part.loose and not part.field and not part.alternative for part in parts):
        return AllOf(query.required, preferred=[*query.preferred, whole_title])
    return AnyOf([query, whole_title])


def _named_subjects(parts: Sequence[Part]) -> dict[Part, set[int]]:
    """A work that is indexed under a term has each of its words, whichever language or synonym it uses."""
    wanted = [part for part in parts if not part.field and not part.excluded and part.words]
    return dict(zip(wanted, subjects_in([" ".join(part.words) for part in wanted]), strict=True))


def every_part(parts: Sequence[Part], compile: Callable[[Part], Query]) -> AllOf:
    groups: list[list[Query]] = []
    for part in essential(parts):
        if part.alternative and groups:
            groups[-1].append(compile(part))
        else:
            groups.append([compile(part)])
    return AllOf(
        required=[group[0] if len(group) == 1 else AnyOf(group) for group in groups],
        excluded=[compile(part) for part in parts if part.excluded],
        preferred=preferences(parts),
    )


def essential(parts: Sequence[Part]) -> list[Part]:
    """The parts that a work must have: all but exclusions, initials and words such as "of"."""
    wanted = [part for part in parts if not part.excluded]
    return [part for part in wanted if not _is_slight(part)] or wanted


def _is_slight(part: Part) -> bool:
    return part.loose and (part.initial or (spelling(part.words[0]) in STOP_WORDS and part.field != "author"))


def preferences(parts: Sequence[Part]) -> list[Query]:
    """A work ranks higher if its title has the words in a row, if they are one author's name, and if it is cited."""
    typed = [word for part in parts if not part.excluded for word in part.words]
    if len(typed) < 2:
        return list(WELL_CITED)
    name = [_name_query(typed)] if len(typed) <= 3 else []
    return [Phrase("title", [stem(word) for word in typed], 2.0), *name, *WELL_CITED]


def part_query(part: Part, user: Visitor) -> Query:
    """Where one word or phrase is looked for."""
    stems = [stem(word) for word in part.words]
    if part.years:
        return Range("year", *part.years)
    if part.field == "author":
        return _name_query(part.words)
    if part.field:
        return _in_a_row("title" if part.field == "title" else "source", stems, 1.0)
    readable = {field: TEXT_BOOST for access, field in TEXT_FIELDS.items() if access >= Access.lowest_open_to(user)}
    options = [_in_a_row(field, stems, boost) for field, boost in (BOOSTS | readable).items()]
    if len(stems) <= 3:
        options.append(_name_query(part.words) if len(stems) > 1 else _word_as_name(part.words[0]))
    if len(stems) == 1 and len(stems[0]) == 4 and stems[0].isdecimal():
        options.append(Term("year", int(stems[0])))
    return AnyOf(options)


def _in_a_row(field: str, terms: Sequence[str], boost: float) -> Query:
    return Term(field, terms[0], boost) if len(terms) == 1 else Phrase(field, terms, boost)


def _word_as_name(word: str) -> Query:
    """Short keys meet by chance, as those of "ion" and "Yen" do, so the spelling or a Russian work must back them."""
    if len(name_key(word)) >= TELLING_KEY or CYRILLIC.search(word):
        return _name_query([word])
    return AllOf([_name_query([word])], filters=[AnyOf([Term("spelling", spelling(word)), Term("language", "ru")])])


def _name_query(typed: Sequence[str]) -> Query:
    """One person, in any order of names: "Anna Orlova" finds "Орлова А.", but not "Alla Orlova"."""
    keys = word_keys(" ".join(typed))
    if not keys:
        return AnyOf([])
    options = [_in_a_row("names", keys, NAME_BOOST)]
    readings = [(keys[-1], keys[0]), (keys[0], keys[1])] if 1 < len(keys) <= 4 else []
    for family, given in readings:
        if is_initial(given):
            terms = [with_initial(family, given)]
        else:
            terms = [with_given_name(family, given), with_given_name(family, given[0])]
        options += [Term("names", term, NAME_BOOST) for term in terms]
    return AnyOf(options)
