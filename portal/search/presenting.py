"""Results, as the page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from portal.browse.templatetags.records import byline, heading
from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.search.facets import FACETS, Choice
from portal.search.finding import Results
from portal.search.request import ORDERS, Search
from portal.search.snippets import Highlighter, Snippet
from portal.search.syntax import parse_years

MAX_BARS = 40
MIN_BARS = 12  # fewer would be drawn too wide
BAR = (
    '<a href="{0}" tabindex="-1" rel="nofollow"><title>{1}: {2}</title>'
    '<rect class="reach" x="{3}" width="10" height="100"/>'
    '<rect class="bar" x="{3}" y="{4}" width="9" height="{5}"/></a>'
)


@dataclass
class Link:
    label: object
    url: str
    chosen: bool = False
    count: int = 0


@dataclass
class Hit:
    work: Work
    url: str
    title: SafeString
    other_title: SafeString | None  # if that is where the words are
    byline: SafeString
    snippet: Snippet | None


def presented(results: Results, user: Visitor) -> dict[str, Any]:
    search = results.search
    links = {
        name: [_toggle(search, name, choice) for choice in choices]
        for name, choices in results.facets.items()
        if name != "year"
    }
    years = search.filters.get("year", [])
    without_years = search.choosing("year", [])
    chosen = [Link(span.replace("..", "–"), _url(without_years)) for span in years]
    return {
        "results": results,
        "hits": _hits(results, user),
        "orders": [
            Link(label, _url(replace(search, order=name)), name == search.order) for name, label in ORDERS.items()
        ],
        "facets": [(FACETS[name].title, listed) for name, listed in links.items() if listed],
        "chosen": chosen + [link for listed in links.values() for link in listed if link.chosen],
        "histogram": _histogram(search, results.facets.get("year", [])),
        "years": parse_years(years[0]) if years else None,
        "without_years": without_years.params(),
        "suggestion_url": _url(replace(search, text=results.suggestion)),
    }


def _url(search: Search) -> str:
    return f"?{search.query_string()}"


def _toggle(search: Search, facet: str, choice: Choice) -> Link:
    chosen = search.filters.get(facet, [])
    values = [value for value in chosen if value != choice.value] if choice.chosen else [*chosen, choice.value]
    if facet == "fulltext" and choice.chosen:
        values = []
    return Link(choice.label, _url(search.choosing(facet, values)), choice.chosen, choice.count)


def _hits(results: Results, user: Visitor) -> list[Hit]:
    highlighter = Highlighter("" if results.reading in ("citation", "identifier") else results.search.text)
    snippets = highlighter.snippets(results.works, user)
    hits = []
    for work in results.works:
        title = highlighter.marked(heading(work.record))
        others = map(highlighter.marked, work.record.get("other-titles", []))
        other = next((other for other in others if other.count("<mark>") > title.count("<mark>")), None)
        names = highlighter.marked_names(byline(work.record))
        hits.append(Hit(work, work.get_absolute_url(), title, other, names, snippets.get(work.id)))
    return hits


def _histogram(search: Search, years: Sequence[Choice]) -> dict[str, Any] | None:
    """A bar a year; the first bar also takes in all years before it."""
    if not years:
        return None
    counts = {int(year.value): year.count for year in years}
    earliest, last = min(counts), max(counts)
    first = min(max(earliest, last - MAX_BARS + 1), last - MIN_BARS + 1)
    bars = {year: (str(year), counts[year]) for year in counts if year >= first}
    if earliest < first:
        bars[first] = (f"{earliest:04}..{first:04}", sum(count for year, count in counts.items() if year <= first))
    tallest = max(count for _, count in bars.values())
    rows = []
    for year, (span, count) in bars.items():
        height = max(3, 100 * count // tallest)
        url = _url(search.choosing("year", [span]))
        rows.append((url, span.replace("..", "–"), count, 10 * (year - first), 100 - height, height))
    return {
        "bars": format_html_join("", BAR, rows),
        "width": str(10 * (last - first + 1)),
        "first": str(min(first, earliest)),
        "last": str(last),
    }
