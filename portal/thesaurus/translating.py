"""Proposing translations of keywords, and learning those that a librarian accepts."""

from collections.abc import Sequence
from functools import cache

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from extraction.keywords.concepts import LONGEST_LABEL, language_of
from extraction.keywords.dictionary import Dictionary, DictionaryUnavailable
from extraction.keywords.forms import same_words, spellings
from extraction.keywords.translation import Proposal, propose
from extraction.spaces import single_spaced
from portal.catalogue.models import Work
from portal.desk.errors import Refusal
from portal.desk.operations import edit_work
from portal.thesaurus.editing import save_subject, thesaurus_change
from portal.thesaurus.labels import labelled
from portal.thesaurus.models import DictionaryServer, Subject, Thesaurus

OTHER = {"ru": "en", "en": "ru"}
MOST_PHRASES = 100

Pair = tuple[str, str]  # a phrase and its translation


def in_thesaurus(phrase: str) -> list[str]:
    """Its translations. Those of the very same form come first, and among them those that librarians accepted."""
    words, language = spellings(phrase), OTHER[language_of(phrase)]
    ranked = [
        (spellings(label) != words, subject.thesaurus.name != Thesaurus.LEARNED, subject.id, getattr(subject, language))
        for subject in labelled([phrase])
        for label in subject.labels
        if getattr(subject, language) and same_words(label, phrase)
    ]
    return list(dict.fromkeys(translation for *_rank, translation in sorted(ranked)))


def propose_translations(phrases: Sequence[str]) -> tuple[list[Proposal], str]:
    """A proposal for each phrase; and why the dictionary failed, if it did. The thesaurus answers regardless."""
    server = DictionaryServer.objects.first() or DictionaryServer()
    dictionary, outage = Dictionary(server.host, server.port), ""

    @cache
    def in_dictionary(phrase: str) -> list[str]:
        nonlocal outage
        database = server.from_russian if language_of(phrase) == "ru" else server.from_english
        try:
            return dictionary.translations(database, phrase) if database and not outage else []
        except DictionaryUnavailable as error:
            outage = str(error)
            return []

    try:
        proposals = [propose(phrase, in_thesaurus, in_dictionary) for phrase in phrases]
    finally:
        dictionary.close()
    return proposals, outage


def accept_pairs(pairs: Sequence[Pair]) -> int:
    """Put pairs into the thesaurus, and return how many were new. Raises Refusal."""
    new = [pair for pair in _checked(pairs) if not _is_known(*pair)]
    if new:
        with thesaurus_change():
            for phrase, translation in new:
                _learn(phrase, translation)
    return len(new)


def translate_work(user: User, work: int, pairs: Sequence[Pair], seen: int | None = None) -> int:
    """Accept pairs, and add the translations to a work's keywords as a correction that can be undone."""
    translations = [translation for _phrase, translation in _checked(pairs)]
    record = Work.objects.filter(id=work).values_list("record", flat=True).first() or {}
    present = record.get("other-keywords", [])
    if (keywords := list(dict.fromkeys([*present, *translations]))) != present:
        edit_work(user, work, {"other-keywords": keywords}, seen=seen)
    return accept_pairs(pairs)


def _checked(pairs: Sequence[Pair]) -> list[Pair]:
    """A phrase whose translation was left empty is passed over."""
    spaced = (map(single_spaced, pair) for pair in pairs)
    tidied = list({phrase: other for phrase, other in spaced if phrase and other}.items())
    for phrase, translation in tidied:
        if max(len(phrase), len(translation)) > LONGEST_LABEL:
            raise Refusal(_("The text is longer than %(limit)d characters.") % {"limit": LONGEST_LABEL})
        if language_of(phrase) == language_of(translation) == "ru":
            raise Refusal(_("The translation of “%(phrase)s” still has Russian letters.") % {"phrase": phrase})
    return tidied


def _is_known(phrase: str, translation: str) -> bool:
    return [known.lower() for known in in_thesaurus(phrase)[:1]] == [translation.lower()]


def _learn(phrase: str, translation: str) -> None:
    source = language_of(phrase)
    target = OTHER[source]
    subjects = labelled([phrase, translation])
    learned = [subject for subject in subjects if subject.thesaurus.name == Thesaurus.LEARNED]

    def is_label(subject: Subject, language: str, text: str) -> bool:
        return spellings(getattr(subject, language)) == spellings(text)

    for subject in learned:  # an earlier answer is being corrected
        if is_label(subject, source, phrase):
            return _amend(subject, {target: translation})
        if phrase.lower() in map(str.lower, subject.synonyms):
            _amend(subject, {"synonyms": [word for word in subject.synonyms if word.lower() != phrase.lower()]})
    for subject in subjects if not in_thesaurus(phrase) else ():  # a subject gets the language that it lacks
        if is_label(subject, source, phrase):
            return _amend(subject, {target: translation})
        if is_label(subject, target, translation) and not getattr(subject, source):
            return _amend(subject, {source: phrase})
    for subject in learned:
        if is_label(subject, target, translation):
            return _amend(subject, {"synonyms": [*subject.synonyms, phrase]})
    thesaurus = Thesaurus.objects.get_or_create(name=Thesaurus.LEARNED)[0]
    return _amend(Subject(thesaurus=thesaurus), {source: phrase, target: translation})


def _amend(subject: Subject, values: dict[str, object]) -> None:
    vars(subject).update(values)
    save_subject(subject)
