"""Bar charts by year, for parts/chart.html. Places are percentages, so that a chart fits any width."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from portal.reports import metrics
from portal.reports.counting import Count
from portal.reports.graph import Numbers

FEWEST_BARS, MOST_BARS = 8, 50
TOP, BASE = 14, 84  # of the tallest bar


@dataclass(frozen=True)
class Bar:
    label: str
    value: int
    url: str
    place: dict[str, str]  # empty for the unknown year, which only the table shows
    tick: str = ""
    captioned: bool = False
    gathered: bool = False


def _spans(years: Numbers) -> list[tuple[int, int]]:
    """A bar for each year; but one for all that are very early, so that a stray old date does not squeeze the rest."""
    earliest, last = int(years[0]), int(years[-1])
    first = min(int(years[years > last - MOST_BARS][0]), last - FEWEST_BARS + 1)
    return [(earliest, first - 1)] * (earliest < first) + [(year, year) for year in range(max(first, 1), last + 1)]


def _chart(values: Numbers, url: Callable[[dict[str, Any]], str]) -> list[Bar]:
    years = np.flatnonzero(values[1:]) + 1
    undated = [Bar(_("Year unknown"), int(values[0]), url({"undated": True}), {})] if values[0] else []
    if not len(years):
        return undated
    spans = _spans(years)
    totals = [int(values[start : end + 1].sum()) for start, end in spans]
    # The bar of many early years is cut at the height of the tallest other, which it would dwarf.
    tallest = max(total for (start, end), total in zip(spans, totals, strict=True) if start == end)
    slot = 100 / len(spans)
    ticks = np.linspace(0, len(spans) - 1, len(spans) if len(spans) <= FEWEST_BARS else 4).round().tolist()
    bars = []
    for number, ((start, end), total) in enumerate(zip(spans, totals, strict=True)):
        height = max((BASE - TOP) * min(total / tallest, 1), 1)
        place = {"x": slot * (number + 0.12), "middle": slot * (number + 0.5), "width": slot * 0.76}
        place |= {"y": BASE - height, "height": height}
        bars.append(
            Bar(
                label=str(end) if start == end else f"{start}–{end}",
                value=total,
                url=url({"since": start, "until": end}) if total else "",
                place={name: f"{percent:.2f}%" for name, percent in place.items()},
                tick=(f"≤{end}" if start != end else str(end)) if number in ticks else "",
                captioned=total > tallest or number == totals.index(tallest) or (len(spans) <= 12 and tallest < 1000),
                gathered=start != end,
            )
        )
    return bars + undated


def by_year_received(count: Count) -> list[Bar]:
    values = metrics.by_year(count.graph, count.made)
    return _chart(values, lambda years: count.scope.by(**years).citations_url())


def by_year_published(count: Count) -> list[Bar]:
    values = metrics.by_year(count.graph, count.received)
    return _chart(values, lambda years: count.scope.of(**years).citations_url())
