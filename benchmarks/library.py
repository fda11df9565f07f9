"""Fill an empty library with real records and generated citations, for the speed benchmarks.

    CITARIUM_HOME=FOLDER python -m benchmarks.library pool.jsonl.gz

Rows are written directly, as linking would have left them. The search index is left to `citarium reindex`.
"""

import argparse
import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import orjson

from extraction.record import Name, Record, issued_in, name_text, year_of
from linking.people import block_key
from linking.venues import venue_key
from portal.cli import load_django
from training.data_files import iter_lines

COLLECTIONS = 8
CITATIONS_PER_WORK = 1_000_000 / 230_000
REFERENCES_PER_LIST = 20
OWN_REFERENCES = 0.08  # the share of references that go to the first author's own papers
SENTENCE = "We follow the method of this earlier study, and compare our results with those that it reports."

Edges = list[tuple[int, int]]


def read_pool(path: Path, limit: int) -> dict[int, Record]:
    """A random sample in the pool's order, so that a tenth is as varied as the whole."""
    lines = list(iter_lines(path))
    chosen = sorted(Random(0).sample(range(len(lines)), min(limit, len(lines))))
    return {id: _record(orjson.loads(lines[number])) for id, number in enumerate(chosen, 1)}


def _record(row: dict[str, Any]) -> Record:
    fields = ("title", "container-title", "volume", "issue", "page", "DOI", "abstract")
    record: Any = {"type": "paper-conference"} | {field: row[field] for field in fields if row.get(field)}
    if row.get("author"):
        record["author"] = [_name(text) for text in row["author"][:100]]
    if row.get("year"):
        record["issued"] = issued_in(row["year"])
    return record


@cache
def _name(text: str) -> Name:
    given, _, family = text.rpartition(" ")
    return {"family": family, "given": given} if given else {"family": family}


def generate_citations(records: dict[int, Record], people: dict[int, list[str]]) -> Edges:
    """Papers cite those of their own year or earlier, in proportion to a heavy-tailed appeal."""
    chance = np.random.default_rng(0)
    years = np.array([0, *(year_of(record) or 0 for record in records.values())])
    by_age = np.argsort(years[1:], kind="stable") + 1
    appeal = np.cumsum(np.minimum(chance.pareto(1.15, len(by_age)) + 0.02, len(by_age) / 20))
    wanted = round(len(records) * CITATIONS_PER_WORK)
    citers = chance.choice(by_age, wanted // REFERENCES_PER_LIST, replace=False)
    lengths = chance.lognormal(0, 0.7, len(citers))
    citing = chance.choice(citers, int(wanted * 1.5), p=lengths / lengths.sum())
    reach = appeal[np.searchsorted(years[by_age], years[citing], side="right") - 1]
    cited = by_age[np.searchsorted(appeal, chance.random(len(citing)) * reach)]

    papers_of = defaultdict(list)
    for work, names in people.items():
        for name in names:
            papers_of[name].append(work)
    for row in np.flatnonzero(chance.random(len(citing)) < OWN_REFERENCES):
        if names := people[citing[row]]:
            own = papers_of[names[0]][row % len(papers_of[names[0]])]
            if years[own] <= years[citing[row]]:
                cited[row] = own
    distinct = dict.fromkeys(pair for pair in zip(citing.tolist(), cited.tolist(), strict=True) if pair[0] != pair[1])
    return sorted(islice(distinct, wanted), key=lambda pair: pair[0])


def _write(model: Any, fields: str, rows: Iterable[Sequence[object]]) -> None:
    """Columns that are not named get their model's default."""
    from portal.bulk import chunks, insert_rows

    named = fields.split()
    others = [f for f in model._meta.concrete_fields if not (f.name in named or f.primary_key or f.has_db_default())]
    defaults = [field.get_default() for field in others]
    for chunk in chunks(rows):
        insert_rows(model, [*named, *(field.name for field in others)], ([*row, *defaults] for row in chunk))


def _create_collections() -> None:
    from portal.catalogue.models import Access, Collection, Source, Upload

    for id in range(1, COLLECTIONS + 1):
        content = f"Generated collection {id}".encode()
        access = Access.EVERYONE if id % 2 else Access.STAFF
        collection = Collection.objects.create(id=id, name=content.decode(), access=access)
        digest = hashlib.sha256(content).hexdigest()
        source = Source.objects.create(id=id, sha256=digest, size=len(content), state=Source.State.DONE, access=access)
        source.path.parent.mkdir(parents=True, exist_ok=True)
        source.path.write_bytes(content)
        Upload.objects.create(collection=collection, source=source, name=f"collection-{id}.txt")


def _collection_of(work: int) -> int:
    return min((work & -work).bit_length(), COLLECTIONS)  # a half of the works, a quarter, an eighth...


def _references(records: dict[int, Record], edges: Edges) -> Iterator[tuple[object, ...]]:
    @cache
    def printed(work: int) -> dict[str, object]:
        record = records[work]
        names = ", ".join(map(name_text, record.get("author", [])[:3]))
        raw = f"{names}. {record.get('title')}. {year_of(record)}."
        return {"raw": raw, "title": record.get("title"), "contexts": [{"sentence": SENTENCE, "page": 2}]}

    positions: Counter[int] = Counter()
    for id, (citing, cited) in enumerate(edges, len(records) + 1):
        positions[citing] += 1
        yield id, _collection_of(citing), "reference", printed(cited), citing, positions[citing], cited


def write_library(records: dict[int, Record]) -> None:
    from portal.catalogue import models

    people = {work: [name_text(name) for name in record.get("author", [])] for work, record in records.items()}
    edges = generate_citations(records, people)
    own = [not set(people[citing]).isdisjoint(people[cited]) for citing, cited in edges]
    received = Counter(cited for _, cited in edges)
    independent = Counter(cited for (_, cited), shared in zip(edges, own, strict=True) if not shared)
    citers = {citing for citing, _ in edges}
    held = dict.fromkeys(work for work in records if work in citers or work not in received or work % 3)
    first_reference = {cited: id for id, (_, cited) in reversed(list(enumerate(edges, len(records) + 1)))}
    venue_of = {work: record.get("container-title", "")[: models.VenueName.LENGTH] for work, record in records.items()}
    venues = {name: id for id, name in enumerate(dict.fromkeys(filter(None, venue_of.values())), 1)}
    authors = {name: id for id, name in enumerate(dict.fromkeys(n for names in people.values() for n in names), 1)}
    blocks = {name: block_key(_name(name))[:100] for name in authors}

    def work_row(id: int) -> tuple[object, ...]:
        record, variants = records[id], [id if id in held else first_reference[id]]
        described = record, variants, record.get("title", ""), year_of(record), venues.get(venue_of[id])
        return id, *described, id in held, int(models.Standing.PUBLIC), received[id], independent[id]

    _create_collections()
    _write(models.Venue, "id name", ((id, name) for name, id in venues.items()))
    _write(models.VenueName, "name block venue", ((name, venue_key(name)[:100], id) for name, id in venues.items()))
    _write(models.Author, "id name", ((id, name) for name, id in authors.items()))
    columns = "id record variants title year venue held standing citation_count independent_count"
    _write(models.Work, columns, map(work_row, records))
    signatures = ((work, *signature) for work, names in people.items() for signature in enumerate(names))
    _write(models.Authorship, "work position block author", ((w, p, blocks[n], authors[n]) for w, p, n in signatures))
    _write(models.Holding, "work collection", ((work, _collection_of(work)) for work in held))
    columns = "id source origin record cited_in position work"
    _write(models.Mention, columns, ((w, _collection_of(w), "record", records[w], None, w, w) for w in held))
    _write(models.Mention, columns, _references(records, edges))
    citations = ((*edge, year_of(records[edge[0]]), shared) for edge, shared in zip(edges, own, strict=True))
    _write(models.Citation, "citing cited year self_citation", citations)
    print(f"{len(records):,} works, {len(authors):,} authors, {len(venues):,} venues, {len(edges):,} citations;")
    print(f"the most-cited work has {max(received.values()):,}, and {sum(own):,} are self-citations.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pool", type=Path, help="gzipped JSON Lines: title, author, container-title, year")
    parser.add_argument("--works", type=int, default=230_000)
    args = parser.parse_args()
    load_django()
    from django.apps import apps
    from django.core.management import call_command
    from django.core.management.color import no_style
    from django.db import connection, transaction

    from portal.catalogue.models import Work

    call_command("migrate", verbosity=0, skip_checks=True)
    if Work.objects.exists():
        parser.error("The library is not empty. Point CITARIUM_HOME, and DATABASE_URL if it is set, at a new one.")
    with transaction.atomic():
        write_library(read_pool(args.pool, args.works))
    with connection.cursor() as cursor:
        tables = list(apps.get_app_config("catalogue").get_models())
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # as the server soon would by itself


if __name__ == "__main__":
    main()
