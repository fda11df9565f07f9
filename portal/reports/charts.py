"""Bar charts by year, for parts/chart.html. Places are percentages, so that a chart fits any width."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from portal.reports import metrics
from portal.reports.counting import Count
from portal.reports.graph import Numbers

FEWEST_BARS = 8
TOP, BASE = 14, 84  # of the tallest bar


@dataclass(frozen=True)
class Bar:
    label: str
    value: int
    url: str
    place: dict[str, str]  # empty for the unknown year, which only the table shows
    tick: str = ""
    captioned: bool = False


def _chart(values: Numbers, url: Callable[[dict[str, Any]], str], most_bars: int) -> list[Bar]:
    years = np.flatnonzero(values[1:]) + 1
    undated = [Bar(_("Year unknown"), int(values[0]), url({"undated": True}), {})] if values[0] else []
    if not len(years):
        return undated
    earliest, last = int(years[0]), int(years[-1])
    first = min(earliest, last - FEWEST_BARS + 1)
    spans = [(year, year) for year in range(max(first, last - most_bars + 1), last + 1)]
    gathered = spans[0][0] > earliest
    if gathered:  # one bar for all the early years, so that a stray old date does not squeeze the rest
        spans[0] = (earliest, spans[0][1])
    totals = [int(values[max(start, 1) : max(end + 1, 1)].sum()) for start, end in spans]
    slot, tallest, step = 100 / len(spans), max(totals), -(-len(spans) // 5)
    bars = []
    for number, ((start, end), total) in enumerate(zip(spans, totals, strict=True)):
        height = max((BASE - TOP) * total / tallest, 1)
        place = {"x": slot * (number + 0.12), "middle": slot * (number + 0.5), "width": slot * 0.76}
        place |= {"y": BASE - height, "height": height}
        bars.append(
            Bar(
                label=str(end) if start == end else f"{start}–{end}",
                value=total,
                url=url({"since": start, "until": end}) if total else "",
                place={name: f"{percent:.2f}%" for name, percent in place.items()},
                tick="" if (len(spans) - 1 - number) % step else f"≤{end}" if start != end else str(end),
                captioned=number == totals.index(tallest) or (len(spans) <= 12 and tallest < 1000),
            )
        )
    return bars + undated


def by_year_received(count: Count, most_bars: int = 25) -> list[Bar]:
    values = metrics.by_year(count.graph, count.made)
    return _chart(values, lambda years: count.scope.by(**years).citations_url(), most_bars)


def by_year_published(count: Count, most_bars: int = 25) -> list[Bar]:
    values = metrics.by_year(count.graph, count.received)
    return _chart(values, lambda years: count.scope.of(**years).citations_url(), most_bars)
