import re

from django import template
from django.utils.text import capfirst
from django.utils.translation import get_language, gettext, pgettext_lazy

from portal.languages.sentences import SENTENCES

register = template.Library()

PATTERNS = {s: re.compile(re.escape(s).replace(r"\{\}", r"([^:]+?)" if s[0] == "{" else "(.+?)")) for s in SENTENCES}
PLACES = {
    "line": pgettext_lazy("place", "line"),
    "record": pgettext_lazy("place", "record"),
    "row": pgettext_lazy("place", "row"),
}

# What a link's reason is made of: see linking.reasons.
VERDICTS = {
    "same": pgettext_lazy("reason", "same"),
    "similar": pgettext_lazy("reason", "similar"),
    "different": pgettext_lazy("reason", "different"),
    "only one is": pgettext_lazy("reason", "only one is"),
}
TERMS = {
    "title": pgettext_lazy("reason", "title"),
    "authors": pgettext_lazy("reason", "authors"),
    "year": pgettext_lazy("reason", "year"),
    "venue": pgettext_lazy("reason", "venue"),
    "volume": pgettext_lazy("reason", "volume"),
    "issue": pgettext_lazy("reason", "issue"),
    "pages": pgettext_lazy("reason", "pages"),
    "abstract": pgettext_lazy("reason", "abstract"),
    "abstracts": pgettext_lazy("reason", "abstracts"),
    "parts": pgettext_lazy("reason", "parts"),
    "editions": pgettext_lazy("reason", "editions"),
    "arxiv number": pgettext_lazy("reason", "arxiv number"),
    "web address": pgettext_lazy("reason", "web address"),
    "issues of a regular column": pgettext_lazy("reason", "issues of a regular column"),
    "text": pgettext_lazy("reason", "text"),
    "titles in different languages": pgettext_lazy("reason", "titles in different languages"),
    "one title contains the other": pgettext_lazy("reason", "one title contains the other"),
    "a dissertation and its abstract": pgettext_lazy("reason", "a dissertation and its abstract"),
    "first mention of this work": pgettext_lazy("reason", "first mention of this work"),
    "a journal article": pgettext_lazy("reason", "a journal article"),
    "a conference paper": pgettext_lazy("reason", "a conference paper"),
    "a report": pgettext_lazy("reason", "a report"),
    "a thesis": pgettext_lazy("reason", "a thesis"),
    "a preprint": pgettext_lazy("reason", "a preprint"),
    "a book": pgettext_lazy("reason", "a book"),
    "a correction": pgettext_lazy("reason", "a correction"),
    "a retraction": pgettext_lazy("reason", "a retraction"),
    "a reply": pgettext_lazy("reason", "a reply"),
    "a comment": pgettext_lazy("reason", "a comment"),
    "a review": pgettext_lazy("reason", "a review"),
}


@register.filter
def cause(text: str) -> str:
    """A stored error or warning. A sentence that is not known stays in English."""
    if get_language() == "en":
        return text
    for sentence, pattern in PATTERNS.items():
        if match := pattern.search(text):
            text = text.replace(match[0], gettext(sentence).replace("{}", "%s") % match.groups())
    place, space, rest = text.partition(" ")
    return f"{PLACES.get(place, place)}{space}{rest}"


@register.filter
def reason(text: str) -> str:
    """A link's stored reason, such as "Same title and year; different pages"."""
    return text if get_language() == "en" else capfirst("; ".join(map(_clause, text.split("; "))))


def _clause(text: str) -> str:
    if text.lower() in TERMS:
        return str(TERMS[text.lower()])
    verdict = next((verdict for verdict in VERDICTS if text.lower().startswith(f"{verdict} ")), "")
    terms = ", ".join(str(TERMS.get(term.lower(), term)) for term in re.split(", | and ", text[len(verdict) :].strip()))
    return f"{VERDICTS[verdict]}: {terms}" if verdict else terms
