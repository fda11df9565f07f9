"""The words that make two works of one title: "2nd ed.", "Part II", "Erratum", "автореф. дис."."""

import re
from typing import NamedTuple

from extraction.record import Record
from extraction.scripts import fold
from linking.decorations import SUBJECT_PLACE, without_notes

NUMERALS = {
    word: number
    for words in (
        "i ii iii iv v vi vii viii ix x xi xii",
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "первая вторая третья четвертая пятая шестая седьмая восьмая девятая десятая",
        "первое второе третье четвертое пятое шестое седьмое восьмое девятое десятое",
        "первый второй третий четвертый пятый шестой седьмой восьмой девятый десятый",
        "a b c d",
    )
    for number, word in enumerate(words.split(), 1)
}
_NUMERAL = rf"(\d{{1,2}}|{'|'.join(NUMERALS)})"
_ANY_NUMERAL = re.compile(rf"(?<!\w){_NUMERAL}(?:st|nd|rd|th|d)?\b")
_EDITION = re.compile(
    r"\b(\d{1,2}|first|second|third|\w{3,5}th|второе|третье)(?:st|nd|rd|th|d|-?о?е|-?e)?\.? ?"
    r"(?:(?:rev|revised|updated)\.? )?(?:edn?|edition|aufl|auflage|изд|издание|izd)\b"
    r"|\b(?:изд|издание|izd)\.? ?(\d{1,2})-?о?[еe]\b"
)
_PART = re.compile(
    rf"\b(?:part|pt|volume|vol|book|teil|часть|ч|том|т|книга|кн|сообщение|chast'?)\b\.? ?{_NUMERAL}\b"
    r"|[.,:;—–-] ?(i{1,3}|iv|vi{0,3}|ix)(?: ?[.:—–]| ?$)| (i{1,3}|iv)(?: ?[.:]| ?$)"
)
_NOTICES = {
    "a correction": 'erratum|errata|corrigendum|corrigenda|addendum|(?:author |publisher )?correction(?= ?[:"“]| to\\b)'
    "|исправлени[ея](?= к\\b| ?:)|поправк[аи](?= к\\b)",
    "a retraction": "retraction(?= ?:| of\\b| note| notice)|expression of concern",
    "a reply": "(?:(?:the )?authors?['’]?s?['’]? |in |a )?(?:reply|rejoinder)"
    "|authors?['’]?s?['’]? response(?= to\\b| ?:)"
    "|(?:in )?response to(?= ?:| [\"“'‘]| (?:the |a )?(?:comments?|commentary|letters?)\\b)|ответ(?= на\\b)",
    "a comment": "(?:a )?comment(?:s|ary)?(?= on\\b| to\\b| ?:)|re(?= ?:)|discussion of(?= [\"“'‘])"
    "|letter(?: to the editors?)?\\W{1,2}(?:regarding|concerning|re|comments? on)|correspondence(?= on [\"“'‘])"
    "|комментари[йи](?= к\\b)|замечани[ея](?= к\\b)",
    "a review": "book reviews?|review of(?= [\"“'‘])|рецензия|рец(?=\\. на)",
}
_NOTICE_STARTS = re.compile(r"\W*(?:{})\b".format("|".join(f"({pattern})" for pattern in _NOTICES.values())))
_NOTICE_ENDS = re.compile(  # the same kinds, in the same order
    r"(?:[:.(\[—–-] ?(?:an? )?(erratum|corrigendum|correction(?: to .*\(\d{4}\))?|addendum)"
    r"|[:.(\[—–-] ?(retraction)"
    r"|(?:[:.(\[—–-] ?(?:an? |in )?| (?=authors?\W*s?\W* r))"
    r"((?:authors?\W*s?\W* )?(?:reply|response|rejoinder))(?: to .*al)?"
    r"|(?:[:.(\[—–-] ?(?:an? )?| editorial )(comments?|commentary)|[:.(\[—–-] ?(book review))\W*$"
)
_RECURRING = re.compile(
    r"\b(?:editorial|editors?|preface|foreword|column|chair(?:man|s)?"
    r"|(?:president|treasurer|secretary)'s|message from|keynote|obituary"
    r"|table of contents|(?:author|subject) index|front matter|call for papers"
    r"|personal communication|unpublished|in this issue"
    r"|предисловие|редакции|редактора|личное сообщение)\b"
    r"|^\W*(?:introduction|references|abstract|letters?|(?:book )?reviews?|erratum|reply|discussion|введение"
    r"|announcements?|news|reviewers|contents|index|хроника|содержание)\W*$"
)
_BACK_REFERENCE = re.compile(
    r"[\W\d]*(?:ibid|ibidem|idem|id|op\. ?cit|loc\. ?cit|ebd|ebenda|там же|указ\. ?соч)\b(?!.*\w{5})"
)
_SUMMARY = re.compile(
    r"автореф|avtoref|(?:abstract|synopsis|summary) of (?:\S+ ){0,5}(?:diss|thesis)|\bdiss\w*\.? abstract"
)
_DISSERTATION = re.compile(r"\bдисс?\b|диссертация|\bdiss\b|\bdis\W+(?:kand|dokt|cand)|\bdissertat|\bthesis\b")
_DEGREES = {"thesis_abstract": "summary", "thesis": "dissertation"}


class Marks(NamedTuple):
    edition: int | None
    part: int | None
    notice: str  # such as "a correction", if the work is a notice about another
    thesis: str  # "dissertation", "summary" (an автореферат) or ""


def is_recurring(title: str) -> bool:
    """Whether a title is one that a venue prints again and again, such as "From the editor"."""
    return len(title) < 60 and _RECURRING.search(fold(title)) is not None


def is_back_reference(text: str) -> bool:
    """Whether a cited string only points at an earlier one: "Ibid., p. 15"."""
    return len(text) < 40 and _BACK_REFERENCE.match(text.lower()) is not None


def _number(match: re.Match[str] | None) -> int | None:
    if match is None:
        return None
    word = match[match.lastindex or 0]
    return int(word) if word.isdecimal() else NUMERALS.get(word)


def _notice(title: str) -> str:
    if named := _NOTICE_STARTS.match(title) or _NOTICE_ENDS.search(title[-60:]):
        return list(_NOTICES)[(named.lastindex or 1) - 1]
    if "(" in title and (place := SUBJECT_PLACE.search(title)):
        return "a retraction" if place["retraction"] else "a correction"
    return ""


def marks_of(record: Record) -> Marks:
    title = fold(without_notes(record.get("title", "")[:1000]))
    whole = f"{title} {fold(record.get('genre', ''))} {fold(record.get('raw', '')[:1000])}"
    edition = _number(_ANY_NUMERAL.search(fold(record["edition"]))) if "edition" in record else None
    if edition is None and ("ed" in whole or "зд" in whole or "aufl" in whole or "izd" in whole):
        edition = _number(_EDITION.search(whole))
    part = _number(_PART.search(title))
    if part is None and "volume" in record and "container-title" not in record and "publisher" in record:
        part = _number(_ANY_NUMERAL.search(fold(record["volume"])))
    thesis = _DEGREES.get(record.get("kind", ""), "")
    if not thesis and ("dis" in whole or "дис" in whole or "thesis" in whole or "реф" in whole or "oref" in whole):
        thesis = "summary" if _SUMMARY.search(whole) else "dissertation" if _DISSERTATION.search(whole) else ""
    return Marks(edition, part, _notice(title), thesis)
