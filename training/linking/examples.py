"""Labelled pairs to train on: the canopy pairs of each trainable set, and generated ones."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from typing import cast

from extraction.names import split_name
from extraction.record import Record
from linking.batch import Batch
from linking.canopies import worth_comparing
from linking.distinctions import distinction
from linking.forms import with_parsed_fields
from linking.plan import Mention
from linking.profile import Profile
from training.linking.citing import Fields, misparsed
from training.linking.databases import DatabaseGenerator
from training.linking.generated import Generator
from training.linking.sets import Row, read_rows, records_of, training_rows

Example = tuple[Profile, Profile, bool]

GENERATED = 45_000
TRANSLATED = 3_000
HEADERS = 3_000
CORPORATE = 5_000
REISSUED = 500
EXPORTS = 4_500
CROSSREF_STRINGS = 6_000


def examples(data: Path) -> dict[str, list[Example]]:
    """By source, the pairs that linking would ask the model about."""
    folder = data / "linking"
    sources = {name: _canopy_pairs(training_rows(folder, name)) for name in ("dblp-acm", "digital-work", "graph")}
    sources["dblp-scholar"] = filter(_follows_policy, _canopy_pairs(training_rows(folder, "dblp-scholar")))
    styles = sorted(read_rows(folder, "crossref-styles"), key=lambda row: row["cluster"][::-1])
    sources["crossref-styles"] = _canopy_pairs(styles[:CROSSREF_STRINGS])
    sources["russian-twins"] = _twins(data)
    sources["bibliographies"] = _list_mates(data)
    works = real_works(data)
    sources["generated"] = _generated(data, works)
    sources["exports"] = _parsed(list(DatabaseGenerator(works).exports(EXPORTS)), slips=0)
    return {
        name: [(a, b, same) for a, b, same in pairs if worth_comparing(a, b) and not distinction(a, b)]
        for name, pairs in sources.items()
    }


def _canopy_pairs(rows: list[Row]) -> Iterator[Example]:
    batch = Batch([Mention(i, record) for i, record in enumerate(records_of(rows))])
    for i, j in batch.index.pairs().tolist():
        a, b = rows[batch.mentions[i].id], rows[batch.mentions[j].id]
        if a.get("side", 0) != b.get("side", 1):  # pairs within a side are unlabelled
            yield batch.profiles[i][0], batch.profiles[j][0], a["cluster"] == b["cluster"]


def _follows_policy(example: Example) -> bool:
    """DBLP-Scholar counts a paper's conference and journal versions as one work; Citarium does not."""
    a, b, same = example
    years_apart = abs(a.year - b.year) if a.year and b.year else 0
    if "report" in (a.kind, b.kind):
        return not same or years_apart < 2
    return not (same and (years_apart or (a.kind and b.kind and a.kind != b.kind)))


def _twins(data: Path) -> Iterator[Example]:
    """Two entries of one paper's lists are one work only if they are twins."""
    paper_of = {row["id"]: row.get("cited_by_doi") for row in read_rows(data / "russian", "references_raw")}
    rows = training_rows(data / "linking", "russian-twins")
    papers = defaultdict(list)
    for row, record in zip(rows, records_of(rows), strict=True):
        papers[paper_of[row["cluster"]]].append((row["cluster"], Profile(record)))
    for entries in papers.values():
        for (cluster, a), (other_cluster, b) in combinations(entries, 2):
            yield a, b, cluster == other_cluster


def _list_mates(data: Path) -> Iterator[Example]:
    """The entries of one bibliography are different works, and so are the parser's training strings."""
    lists = defaultdict(list)
    for paper in read_rows(data / "documents" / "mixed", "truth"):
        if paper["licence"] in ("CC BY", "public domain") and paper["truth"] == "jats":
            lists[paper["file"]] = [reference["raw"] for reference in paper["references"] if reference.get("raw")]
    with_twins = {row["cluster"] for row in read_rows(data / "linking", "russian-twins")}
    russian = [row for row in read_rows(data / "russian", "references_raw") if row["use"] == "train"]
    twinned_papers = {row.get("cited_by_doi") for row in russian if row["id"] in with_twins}
    for row in russian:
        if row.get("cited_by_doi") not in twinned_papers:
            lists[row["cited_by_doi"]].append(row["text"])
    rows = [{"raw": raw, "cluster": f"{paper} {raw}"} for paper, listed in lists.items() for raw in listed]
    profiles = dict(zip((row["raw"] for row in rows), map(Profile, records_of(rows)), strict=True))
    for listed in lists.values():
        yield from ((profiles[a], profiles[b], False) for a, b in combinations(sorted(set(listed)), 2))
    strings = [row["text"] for row in read_rows(data / "references", "train")]
    yield from _canopy_pairs([{"raw": raw, "cluster": raw} for raw in strings])


def real_works(data: Path) -> list[Record]:
    """Full records of many kinds, from sources that may be trained on."""
    folder = data / "linking"
    rows = training_rows(folder, "digital-work")[:2000]
    rows += [row for row in read_rows(folder, "crossref-styles") if row["id"].startswith("apa")][:2000]
    rows += [{"raw": row["text"]} for row in read_rows(data / "references", "train") if row["lang"] == "en"]
    records = records_of(rows)
    russian = [row for row in read_rows(data / "russian", "records") if row.pop("custom")["use"] == "train"]
    works = []
    for record in records + cast(list[Record], russian):
        if record.keys() >= {"title", "author", "issued"} and len(record["title"]) > 10:
            names = [split_name(name["literal"]) or name if "literal" in name else name for name in record["author"]]
            fields = {name: value for name, value in record.items() if name not in ("raw", "id", "note")}
            works.append(cast(Record, fields | {"author": names}))
    return works


def _near_misses(data: Path) -> list[tuple[Record, Record]]:
    """Different works of clean catalogues, with an author in common and titles that are alike but not nested."""
    found = []
    for name in ("graph", "digital-work", "dblp-acm"):
        rows = [row for row in training_rows(data / "linking", name) if row.get("side") != "acm"]
        for a, b, same in _canopy_pairs([row | {"side": row["id"]} for row in rows]):
            if not same and a.titles and b.titles and a.name_words & b.name_words and worth_comparing(a, b):
                ours, theirs = set(a.titles[0].words), set(b.titles[0].words)
                if ours - theirs and theirs - ours and len(ours ^ theirs) > 2:
                    found.append((a.record, b.record))
    return found


def _generated(data: Path, works: list[Record]) -> Iterator[Example]:
    generator = Generator(works)
    abstracts = [row for row in read_rows(data / "russian", "abstracts") if row["use"] == "train"]
    titles = [(row["title"], row["title_en"]) for row in abstracts if row.get("title_en")]
    pairs = [*generator.pairs(GENERATED), *generator.translations(titles, TRANSLATED), *generator.headers(HEADERS)]
    pairs += generator.near_misses(2 * _near_misses(data))
    yield from _parsed(pairs, slips=0.06)
    yield from _parsed(list(generator.corporate(CORPORATE)), slips=0.5)
    yield from _parsed(list(generator.reissued_reports(REISSUED)), slips=0.06)


def _parsed(pairs: list[tuple[Fields, Fields, bool]], slips: float) -> Iterator[Example]:
    """The pairs with their strings parsed, a share of them wrongly. A parser tends to slip on both of a pair."""
    records = with_parsed_fields([cast(Record, record) for a, b, _ in pairs for record in (a, b)])
    random = Random(0)
    for a, b, (*_, same) in zip(records[::2], records[1::2], pairs, strict=True):
        if "raw" in a and random.random() < slips:
            a = cast(Record, misparsed(dict(a), random))
            b = cast(Record, misparsed(dict(b), random)) if "raw" in b and random.random() < 0.6 else b
        yield Profile(a), Profile(b), same
