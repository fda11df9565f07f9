"""A work's aggregated description: each field from the best evidence among its mentions."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from extraction.record import Record, name_text, year_of
from extraction.scripts import is_cyrillic, name_key
from linking.plan import Mention
from linking.venues import venue_key, venue_kind

_ABOUT_THE_MENTION = {
    *("id", "raw", "parallel", "source-page", "source-pages", "contexts"),
    *("file", "warnings", "references", "confidence", "original"),
}
DESCRIPTIVE_FIELDS = tuple(name for name in Record.__annotations__ if name not in _ABOUT_THE_MENTION)
_DESCRIPTIVE = frozenset(DESCRIPTIVE_FIELDS)
_NAME_LISTS = ("author", "other-authors", "editor", "translator")
_IMPRINT = ("type", "container-title", "issued", "volume", "issue", "page", "publisher", "DOI")
_OFTEN_MISPARSED = {
    *("container-title", "collection-title", "event-title", "editor", "translator", "genre", "edition"),
    *("publisher", "publisher-place", "institution", "number-of-pages", "note"),
}
HEADER_VOTES = 2.5  # a file's own header outweighs two citations that agree, but not three


@dataclass(frozen=True, slots=True)
class Description:
    record: Record
    sources: dict[str, int]  # the mention that each field came from


def describe(mentions: Sequence[Mention]) -> Description:
    """Take each field from a catalogue record if one has it, or else from the mentions that agree most."""
    if len(mentions) == 1 and "parallel" not in mentions[0].record:
        fields = {name: value for name, value in mentions[0].record.items() if name in _DESCRIPTIVE}
        return Description(cast(Record, fields), dict.fromkeys(fields, mentions[0].id))
    published = [mention for mention in mentions if not _is_preprint(mention.record)]
    if not any("container-title" in mention.record for mention in published):
        published = list(mentions)
    present = {name for mention in mentions for name in mention.record}
    fields, sources = {}, {}
    for name in filter(present.__contains__, DESCRIPTIVE_FIELDS):
        witnesses = [mention for mention in (published if name in _IMPRINT else mentions) if name in mention.record]
        if witnesses and not (name in _OFTEN_MISPARSED and _is_stray(witnesses, mentions)):
            best = _best_witness(name, witnesses)
            fields[name], sources[name] = _value(best, name), best.id
    description = Description(cast(Record, fields), sources)
    _add_title_in_other_script(description, mentions)
    return description


def _is_stray(witnesses: list[Mention], mentions: Sequence[Mention]) -> bool:
    return 4 * len(witnesses) < len(mentions) and all(mention.origin == "reference" for mention in witnesses)


def _is_preprint(record: Record) -> bool:
    return venue_kind(record.get("container-title", "")) == "preprint" or ("arxiv" in record and "volume" not in record)


def _value(mention: Mention, name: str) -> Any:
    return cast(dict[str, Any], mention.record)[name]


def _best_witness(name: str, witnesses: list[Mention]) -> Mention:
    witnesses = [mention for mention in witnesses if mention.origin == "record"] or witnesses
    if len(witnesses) == 1:
        return witnesses[0]
    gists = [_gist(name, mention) for mention in witnesses]
    votes: dict[Hashable, float] = {}
    for mention, gist in zip(witnesses, gists, strict=True):
        votes[gist] = votes.get(gist, 0) + (HEADER_VOTES if mention.origin == "header" else 1)
    spellings = [_spelling(name, mention) for mention in witnesses]
    repeats = Counter(spellings)

    def merit(i: int) -> tuple[object, ...]:
        value, text = _value(witnesses[i], name), spellings[i]
        fullness = len(value) if name in _NAME_LISTS else len(text) if name in ("container-title", "page") else 0
        own = witnesses[i].origin == "header"
        return votes[gists[i]], is_cyrillic(text), not text.isupper(), own, fullness, repeats[text], len(text), text

    return witnesses[max(range(len(witnesses)), key=lambda i: (merit(i), -witnesses[i].id))]


def _spelling(name: str, mention: Mention) -> str:
    value = _value(mention, name)
    return ", ".join(map(name_text, value)) if name in _NAME_LISTS else str(value)


def _gist(name: str, mention: Mention) -> Hashable:
    """What two values share when they say the same thing, more or less fully."""
    value = _value(mention, name)
    if name in _NAME_LISTS:
        return tuple(name_key(person.get("family") or name_text(person)) for person in value[:1])
    if name == "issued":
        return year_of(mention.record)
    if name == "container-title":
        return venue_key(value)
    return name_key(value.partition("-")[0] if name == "page" else str(value)[:300])


def _add_title_in_other_script(description: Description, mentions: Sequence[Mention]) -> None:
    """Keep the title by which readers of the other language cite the work."""
    record = description.record
    if "title" not in record or "other-titles" in record:
        return
    forms = [Mention(m.id, form, m.origin) for m in mentions for form in (m.record, m.record.get("parallel")) if form]
    cyrillic = is_cyrillic(record["title"])
    if others := [form for form in forms if "title" in form.record and is_cyrillic(form.record["title"]) != cyrillic]:
        best = _best_witness("title", others)
        record["other-titles"], description.sources["other-titles"] = [best.record["title"]], best.id
