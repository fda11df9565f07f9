"""Learning a rule from the values that a cataloguer sees on one page.

Rules are proposed around each place where the page prints the value. The cheapest that reads it back wins.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from lxml.html import HtmlElement

from extraction.catalogues.normal import normalised
from extraction.catalogues.values import listed
from extraction.record import name_text
from extraction.scripts import fold
from extraction.webpages.page import BREAK, Page, text_of
from extraction.webpages.paths import paths_to
from extraction.webpages.rules import PEOPLE, REPEATED, Rule

PLACES = 25
TRIALS = 1500
PROSE = 300  # characters; an imprint is shorter
PARTLY_TYPED = 3.0  # the cost of a rule that finds more than was typed
NUMBERS = ("issued", "volume", "issue", "page")
TELLING = {
    "title": "title|headline|zag",
    "other-titles": "title",
    "author": "author|creator|contrib|avtor",
    "other-authors": "author",
    "container-title": "journal|source",
    "issued": "date|year|publi",
    "volume": r"vol|\bт(?:ом|\.)",
    "issue": r"issue|numb|\bno\b|№|вып|номер",
    "page": r"page|\b(?:pp?|с|стр)\.",
    "udc": "udc|udk|удк",
    "abstract": "abstract|annot|summary",
    "keywords": "keyw|kwd|subject",
    "references": "ref|bibl|liter",
}
ASIDE = re.compile(r"(?:^|[\s_-])(?:nav|menu|breadcrumbs?|footer|sidebar|related|cite|share)(?:$|[\s_-])", re.I)

Proposal = tuple[float, Rule]


def derive_rule(page: Page, field: str, seen: Sequence[str], separator: str = "") -> Rule | None:
    """None if the page does not show these values. Of a list or an abstract, the beginning is enough."""
    seen = [value.strip() for value in seen if value.strip()]
    if field == "pdf":
        return _link_rule(page, seen[0]) if seen else None
    typed = Rule(field, separator=separator or (";" if len(seen) > 1 and field != "references" else "")).shaped(seen)
    if not (wanted := _gist(field, typed)):
        return None
    # One name to an element is the safer reading, but only several names can show that it is the right one.
    separators = [separator] if separator else [";", ""] if field in PEOPLE and len(wanted) > 1 else [""]
    best: tuple[float, Rule | None] = (float("inf"), None)
    tried: set[Rule] = set()
    for cost, rule in sorted(_proposals(page, field, typed, separators), key=lambda proposal: proposal[0]):
        if cost >= best[0] or len(tried) >= TRIALS:
            break
        if rule not in tried:
            tried.add(rule)
            if field in PEOPLE and _gist(field, rule.read(page, most=1))[:1] != wanted[:1]:
                continue  # before splitting a whole page into names
            cost += _misfit(field, wanted, _gist(field, rule.read(page)))
            if cost < best[0] and field not in REPEATED and not rule.before and len(page.shown.xpath(rule.path)) > 1:
                cost += 1  # right only because it comes first
            if cost < best[0]:
                best = cost, rule
    return best[1]


def _gist(field: str, value: object) -> list[str]:
    """What is left of values once spacing, case, punctuation and the order of a name's parts are set aside."""
    if field in PEOPLE:
        return [" ".join(sorted(re.findall(r"\w+", fold(name_text(name))))) for name in listed(value)]
    if field in ("issued", "page", "DOI", "ISSN"):
        value = normalised({"raw": "-", field: value}).get(field, "")
    return [key for item in listed(value) if (key := re.sub(r"\W", "", fold(str(item))))]


def _misfit(field: str, wanted: list[str], found: list[str]) -> float:
    if field == "references" and len(found) >= len(wanted) and all(map(str.__contains__, found, wanted)):
        return 0 if len(found) > 1 else PARTLY_TYPED * 3  # a bibliography is never typed whole
    if found == wanted:
        return 0
    if field == "abstract" and found and found[0].startswith(wanted[0]):
        return PARTLY_TYPED + len(found[0]) / 1000
    if field in REPEATED and found[: len(wanted)] == wanted:
        return PARTLY_TYPED
    return float("inf")


def _proposals(page: Page, field: str, typed: Any, separators: list[str]) -> Iterator[Proposal]:
    first, last = (_sought(field, listed(typed)[at]) for at in (0, -1))
    for order, place in enumerate(islice(_places(page.shown, first), PLACES)):
        lineage = [place, *place.iterancestors()]
        aside = any(ASIDE.search(f"{node.tag} {node.get('class', '')} {node.get('id', '')}") for node in lineage[:-2])
        for height, element in enumerate(lineage[:3]):
            text = text_of(element, field not in PEOPLE)
            if height and len(text) > 20_000:
                break
            cuts = list(_cuts(text, first, last, field))
            for (path_cost, path), (cut_cost, cut), separator in product(
                paths_to(element, TELLING.get(field, field)), cuts, separators
            ):
                cost = path_cost + cut_cost + height * 0.5 + order * 0.1 + aside * 2
                if height and cut.after and not cut.before:  # cutting is frailer than taking the inner element whole
                    cost += 1
                if field in REPEATED and path[-2].isdigit():  # "the first link" may be just the first of the list
                    cost += PARTLY_TYPED
                yield cost, replace(cut, path=path, separator=separator)


def _sought(field: str, value: Any) -> re.Pattern[str]:
    if field in PEOPLE:
        value = value.get("family") or name_text(value)
    elif field == "issued":
        value = "".join(re.findall(r"\d{4}", value)[:1]) or value
    elif field == "DOI":
        value = value[value.find("10.") :]
    letters = r"\W*".join(map(re.escape, re.findall(r"\w", value)[:300]))
    edges = (r"(?<!\d)", r"(?!\d)") if field in NUMBERS else ("", "")
    return re.compile(letters.join(edges), re.I)


def _places(element: HtmlElement, sought: re.Pattern[str]) -> Iterator[HtmlElement]:
    """The innermost elements that hold the value."""
    if sought.search(element.text_content()):
        inner = False
        for child in element:
            for place in _places(child, sought):
                inner = True
                yield place
        if not inner:
            yield element


def _cuts(text: str, first: re.Pattern[str], last: re.Pattern[str], field: str) -> Iterator[Proposal]:
    """The whole text, and what lies between the words around the value."""
    yield 0, Rule(field)
    for start in islice(first.finditer(text), 2):
        end = last.search(text, start.start()) or start
        ahead = text[: start.start()]
        if field in PEOPLE:  # given names stand between the label and the family name
            ahead = ahead[: max(ahead.rfind(":"), ahead.rfind(BREAK)) + 1]
        words = re.findall(r"\w+\W*|\W+", ahead[-60:])
        befores = {"": 0.0} | {"".join(words[-count:]).strip(): 0.5 + count * 0.1 for count in (3, 2, 1) if words}
        if marks := re.findall(r"[^\w\s]\s*$", ahead):
            befores.setdefault(marks[0].strip(), 1.5)
        afters = {"": 0.0, BREAK: 0.2}
        for cost, pattern in ((0.5, r"\s*([^\w\s]|\w+)"), (0.7, r"\s*(\W*\w+)")):
            following = re.match(pattern, text[end.end() :])
            # What was typed only in part must not be cut short where the typing stopped.
            if following and field not in (*PEOPLE, "abstract") and not (field in REPEATED and following[1][0] in ",;"):
                afters.setdefault(following[1], cost)
        for before, after in product(befores, afters):
            cost = befores[before] + afters[after] + _chance(field, before, after, text)
            yield cost, Rule(field, before=before, after=after)


def _chance(field: str, before: str, after: str, text: str) -> float:
    """The cost of relying on words that may be the article's own rather than the site's labels."""
    if re.search(rf"(?:{TELLING.get(field, field)})\w*\W*$", before, re.I):
        return -1
    if before.endswith(":"):
        return 0
    return 4 * after[-1:].isalpha() + 2 * bool(before and len(text) > PROSE)


def _link_rule(page: Page, seen: str) -> Rule | None:
    """From a link's address or its words."""
    for link in page.shown.xpath("//a[@href]"):
        address = page.address(link.get("href"))
        if address and (address == page.address(seen) or _gist("pdf", text_of(link)) == _gist("pdf", seen)):
            paths = list(paths_to(link, "pdf|download"))
            if re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*", words := text_of(link)):
                paths.append((0.5, f"//a[normalize-space() = '{words}']"))
            paths.append((1.5, "//a[contains(@href, '.pdf')]"))
            rules = (Rule("pdf", path) for _, path in sorted(paths))
            return next((rule for rule in rules if page.address(str(rule.read(page))) == address), None)
    return None
