"""Wikitext as the text that a reader sees."""

import re

from mwparserfromhell.parser import CTokenizer, tokens
from mwparserfromhell.parser.tokenizer import Tokenizer

from extraction.tidying.templates import Argument, template_text

MAX_BRACKETS = 1000  # the parser backtracks, so unclosed ones cost more than their number

OPENING = {tokens.TemplateOpen, tokens.ArgumentOpen, tokens.WikilinkOpen, tokens.ExternalLinkOpen}
SEPARATING = {
    *(tokens.TemplateParamSeparator, tokens.ArgumentSeparator),
    *(tokens.WikilinkSeparator, tokens.ExternalLinkSeparator),
}
NOT_SHOWN = re.compile(r"(?:file|image|category|файл|изображение|категория):", re.I)
PROJECT = re.compile(r"^:?(?:(?:[wqsb]|wikt|wikipedia|ru|en):)*")
REMAINS = {("{", "}"): re.compile(r"\{\{+(?:[^{}| ]*\|)?|\}\}+"), ("[", "]"): re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]")}
LINE_MARK = re.compile(r"^(?:#[#*:]*|[*:]+) |^(={2,6})([^=]+)\1$")
NOT_A_PRIME = r"(?<!\b[A-Za-z])(?<!')(?!(?<=\d)''(?!'))"  # as in f''(x) and 12''
EMPHASISED = re.compile(rf"(?=''){NOT_A_PRIME}('{{2,5}})(?!')(.{{1,2000}}?)\1")
STARRED = re.compile(r"(?<![\w*])\*\*([^*]+)\*\*(?![\w*])")  # Markdown's bold
STRAY_QUOTES = re.compile(rf"(?=''){NOT_A_PRIME}''+")


class TangledText(ValueError):
    """The message says what limit the text is past."""


def without_templates(text: str, mark_labels: bool) -> str:
    """Templates and links give way to their words, and so do halves of them, which splitting a list leaves."""
    if text.startswith(("#", "*", ":", "==")):
        text = LINE_MARK.sub(r"\2", text)
    if "{{" in text or "[[" in text or "[http" in text:
        rendered = _rendered(text, mark_labels)
        if rendered != text:
            return rendered
    elif "}}" not in text and "]]" not in text:
        return text
    for (opening, closing), remains in REMAINS.items():
        if text.count(opening) != text.count(closing):  # a[b[0]] is no markup
            text = remains.sub("", text)
    return text


def _rendered(text: str, mark_labels: bool) -> str:
    """Reads the parser's tokens, since building its tree would take four times as long."""
    if text.count("{") + text.count("[") > MAX_BRACKETS:
        raise TangledText(f"It has more than {MAX_BRACKETS:,} opening brackets.")
    # Tags, entities, emphasis and list marks have rules of their own, so the parser is not to see any.
    source = " " + text.replace("<", "\1").replace("&", "\2")
    parts = [Argument()]
    outer: list[tuple[tokens.Token, list[Argument]]] = []
    for token in (CTokenizer or Tokenizer)().tokenize(source, 0, True):
        kind = type(token)
        if kind is tokens.Text:
            parts[-1].value += token["text"]
        elif kind in OPENING:
            outer.append((token, parts))
            parts = [Argument()]
        elif kind in SEPARATING:
            parts.append(Argument())
        elif kind is tokens.TemplateParamEquals:
            parts[-1] = Argument(parts[-1].value.strip())
        else:
            inner, (opening, parts) = parts, outer.pop()
            parts[-1].value += _shown(opening, inner, mark_labels)
    return parts[0].value[1:].replace("\1", "<").replace("\2", "&")


def _shown(opening: tokens.Token, parts: list[Argument], mark_labels: bool) -> str:
    head, last = parts[0].value.strip(), parts[-1].value
    if type(opening) is tokens.ExternalLinkOpen:
        return last or head
    if type(opening) is tokens.WikilinkOpen:
        return "" if NOT_SHOWN.match(head) else last if len(parts) > 1 and last else PROJECT.sub("", head)
    return template_text(head, parts[1:], mark_labels)


def without_emphasis(text: str) -> str:
    if "**" in text:
        text = STARRED.sub(r"\1", text)
    return STRAY_QUOTES.sub("", EMPHASISED.sub(r"\2", text)) if "''" in text else text
