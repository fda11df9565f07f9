"""Each report against the figures of worked_graph.py."""

import json

import pytest

from portal.reports.counting import Count
from portal.reports.metrics import Summary, cited_together, shared_references, summary
from portal.reports.scope import Scope
from portal.reports.snapshots import current_graph
from tests.portal.reports.worked_graph import PEOPLE, RECORDS, VENUES

NAMES = {"authors": PEOPLE, "venues": VENUES, "impact": VENUES}


@pytest.fixture
def report(client, ids):
    def figures(name, *columns, **parameters):
        response = client.get(f"/reports/{name}.json", {key.replace("_", "-"): v for key, v in parameters.items()})
        names = {getattr(ids, each): each for each in NAMES.get(name, RECORDS)}
        rows = json.loads(response.getvalue())
        found = [(names[row["id"]] if "id" in row else row["year"], *(row[c] for c in columns)) for row in rows]
        return {row[0]: row[1:] if len(columns) > 1 else row[1] for row in found}

    return figures


def cited(figures):
    return {name: count for name, count in figures.items() if count}


def test_works(client, report, ids):
    assert [row["rank"] for row in client.get("/reports/works/").context["rows"]] == [1, 2, 3, 3, 5, 5]
    works = report("works", "citations", "independent")
    assert works == {"A": (4, 2), "X": (3, 3), "B": (2, 2), "C": (2, 1), "D": (0, 0), "E": (0, 0)}
    assert list(works)[:2] == ["A", "X"]
    assert next(iter(report("works", "citations", order="independent"))) == "X"
    assert cited(report("works", "citations", self="coauthors")) == {"X": 3, "A": 2, "B": 2, "C": 1}
    assert report("works", "citations", since=2011, until=2012) == {"B": 2, "C": 2, "D": 0}
    assert cited(report("works", "citations", citing_since=2013)) == {"A": 1, "C": 1, "X": 1}
    assert report("works", "citations", collection=ids.Core) == {"A": 4, "B": 2, "C": 2}
    assert cited(report("works", "citations", citing_collection=ids.Core)) == {"A": 2, "X": 2, "B": 1}
    assert report("works", "citations", q="лишайник") == {"X": 3}
    assert report("works", "citations", q="zzzzqqqq") == {}
    assert report("wanted", "citations") == {"X": 3}
    assert report("wanted", "citations", citing_collection=ids.Extra) == {"X": 1}


def test_authors_and_venues(report, ids):
    authors = report("authors", "works", "citations", "h_index")
    assert authors == {"Ash": (2, 6, 2), "Birch": (2, 6, 2), "Elm": (1, 3, 1), "Cedar": (2, 2, 1), "Deal": (1, 0, 0)}
    assert cited(report("authors", "citations", self="coauthors")) == {"Ash": 4, "Birch": 3, "Elm": 3, "Cedar": 1}
    assert cited(report("authors", "citations", self="author")) == {"Ash": 5, "Birch": 5, "Elm": 3, "Cedar": 1}
    assert report("authors", "h_index", self="coauthors")["Birch"] == 1
    assert summary(Count(Scope().of(author=ids.Birch).counting("author"))) == Summary(2, 5, 3, h_index=2, i10=0)
    assert report("venues", "works", "citations", "h_index") == {"Alpha": (3, 6, 2), "Beta": (2, 2, 1)}


def test_impact_and_years(report):
    assert report("impact", "citations_2", "works_2", "impact_2", year=2012) == {"Alpha": (4, 2, 2.0)}
    assert report("impact", "impact_2", year=2012, self="coauthors") == {"Alpha": 1.5}
    assert report("impact", "impact_2", "impact_5") == {"Beta": (0.5, 0.5), "Alpha": (0, 0.5)}  # of 2013
    assert report("impact", "impact_2", least=3) == {}
    years = report("years", "works", "citations", "received")
    assert years == {2013: (1, 0, 3), 2012: (2, 2, 6), 2011: (1, 2, 2), 2010: (1, 4, 0), 2005: (1, 3, 0)}


def test_pagerank_and_related_works(report, ids):
    # Each work has 1, and 0.85 of the share of each work that cites it.
    c = 1 + 0.85 * 2 / 3
    b = 1 + 0.85 * (c + 1) / 3
    x = 1 + 0.85 * (b / 2 + (c + 1) / 3)
    ranks = {"A": x + 0.85 / 3, "B": b, "C": c, "D": 1, "E": 1, "X": x}
    average = sum(ranks.values()) / 6
    assert report("pagerank", "pagerank") == pytest.approx({n: r / average for n, r in ranks.items()}, abs=0.001)
    assert cited_together(current_graph(), ids.A)[[ids.X, ids.B, ids.C]].tolist() == [3, 2, 2]
    assert shared_references(current_graph(), ids.C)[[ids.B, ids.D, ids.E]].tolist() == [2, 2, 2]
