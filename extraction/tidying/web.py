"""HTML and JATS. Only known tags count, since an HTML parser would swallow "a<b and c>d" or "List<T>"."""

import html
import re
from html.entities import html5

from extraction.tidying.formulas import as_index

ENTITY = re.compile(r"&(?:amp;|#38;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,32};)")
ATTRIBUTES = r"(?: [\w:-]+ ?=[^<>]*| ?/)?"
BLOCKS = r"(?:jats:)?(?:p|br|hr|sec|title|div|li|[uo]l|h[1-6]|blockquote|list|list-item)"
INLINE = (
    r"[a-z]+:[a-z][\w-]*|[abisu]|em|strong|su[bp]|inf|scp?|span|font|italic|bold|underline|small|big|tt|code|cite"
    r"|nowiki|math|m[inos]|mrow|mtext|msu[bp]|inline-formula|tex-math|ext-link"
)
TAG = re.compile(rf"</?(?:(?P<block>{BLOCKS})|{INLINE}){ATTRIBUTES}>", re.I)
NOT_TEXT = re.compile(
    r"<jats:title> ?Abstract ?</jats:title>|<!--[^<>]*-->|<ref(?: [^<>]*)?/>"
    rf"|<(ref|script|style){ATTRIBUTES}>(?:[^<]|<(?!/?\1))*+</\1>",
    re.I,
)
INDEX = re.compile(r"<((?:jats:)?(?:su[bp]|inf))>([^<>]+)</\1>", re.I)
WIKI_FORMULA = re.compile(r"<math> ?([^<>$]+?) ?</math>")


def without_entities(text: str) -> str:
    return ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    if entity[1].startswith("#"):
        return html.unescape(f"&{entity[1]}")
    return html5.get(entity[1], f"&{entity[1]}")  # `unescape` would find "&not" in "&notes;"


def without_tags(text: str) -> str:
    if "<" not in text:
        return text
    has_closing_tag = "</" in text

    def replacement(tag: re.Match[str]) -> str:
        before, after = tag.string[tag.start() - 1 : tag.start()], tag.string[tag.end() : tag.end() + 1]
        opens_words = not before.strip() and after.isalpha()
        if has_closing_tag or opens_words or re.match(r"<[bh]r|.*[=/]", tag[0], re.I):
            return " " if tag["block"] else ""
        return tag[0]  # "the <b> element", "the mean <p>"

    text = WIKI_FORMULA.sub(r"$\1$", NOT_TEXT.sub("", text))
    text = INDEX.sub(lambda index: as_index(index[2], raised=index[1].lower().endswith("sup")), text)
    return TAG.sub(replacement, text)
