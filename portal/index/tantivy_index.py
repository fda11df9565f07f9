"""The embedded index: a folder of Tantivy segments."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

import orjson
import tantivy
from tantivy import Occur

from portal.index.interface import (
    KEY_MARK,
    AllOf,
    AnyOf,
    Counts,
    Entry,
    Fuzzy,
    Hits,
    IndexUnavailable,
    Phrase,
    Prefix,
    Query,
    Range,
    Schema,
    Term,
)

WRITER_BYTES = 64_000_000
VALUES_PER_SEGMENT = 1000
# A term in more entries than this costs much and tells little, so `similar` uses it only for want of rarer ones.
COMMON_TERM = 1000
FEWEST_TERMS = 4


@lru_cache(maxsize=4)
def _open(folder: Path, commit: tuple[int, int]) -> tantivy.Index:
    """Reopened only when some process has committed since."""
    index = tantivy.Index.open(str(folder))
    index.config_reader(reload_policy="manual")
    return index


@contextmanager
def _failures_reported() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # Tantivy raises ValueError for all of its own
        raise IndexUnavailable(str(error)) from error


class TantivyIndex:
    def __init__(self, folder: Path, schema: Schema) -> None:
        self.folder = folder
        builder = tantivy.SchemaBuilder()
        for name in ("id", *schema.numbers):
            builder.add_integer_field(name, indexed=True, fast=True)
        for name in schema.words:
            builder.add_text_field(name, tokenizer_name="whitespace")
        for name in schema.labels:
            builder.add_text_field(name, tokenizer_name="raw", fast=True, index_option="basic")
        self.schema = builder.build()

    def exists(self) -> bool:
        try:
            self._index()
        except (OSError, ValueError):  # missing or damaged: either way it has to be built again
            return False
        return True

    @_failures_reported()
    def create(self) -> None:
        self.folder.mkdir(parents=True)
        tantivy.Index(self.schema, str(self.folder))

    def drop(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    @_failures_reported()
    def write(self, entries: Iterable[Entry], deleted: Sequence[int] = ()) -> None:
        with tantivy.Index.open(str(self.folder)).writer(WRITER_BYTES, num_threads=1) as writer:
            for id in deleted:
                writer.delete_documents_by_term("id", id)
            for entry in entries:
                writer.delete_documents_by_term("id", entry["id"])
                writer.add_json(orjson.dumps(entry).decode())

    @_failures_reported()
    def search(
        self, query: Query, limit: int, offset: int = 0, order: str | None = None, facets: dict[str, int] | None = None
    ) -> Hits:
        searcher = self._index().searcher()
        compiled = self._compile(query)
        found = searcher.search(compiled, max(limit, 1), offset=offset, order_by_field=order)
        hits = Hits(found.count, _ids(searcher, found)[:limit])  # type: ignore[attr-defined]
        if facets:
            hits.facets = self._facets(searcher, compiled, facets)
        return hits

    def _facets(self, searcher: tantivy.Searcher, query: tantivy.Query, sizes: dict[str, int]) -> dict[str, Counts]:
        wanted = {
            name: {"terms": {"field": name, "size": size, "segment_size": max(size, VALUES_PER_SEGMENT)}}
            for name, size in sizes.items()
        }
        facets = {}
        for name, counted in searcher.aggregate(query, wanted).items():
            counts = {bucket["key"]: bucket["doc_count"] for bucket in counted["buckets"]}
            # Each segment reports only its own top values, so the sums may fall short.
            if counted["doc_count_error_upper_bound"] and searcher.num_segments > 1:
                for value in counts:
                    narrowed = query.and_must_match(self._compile(Term(name, value)))
                    counts[value] = searcher.search(narrowed, 1, order_by_field="id").count  # type: ignore[attr-defined]
            facets[name] = counts
        return facets

    @_failures_reported()
    def all_ids(self, query: Query, order: str | None = None) -> list[int]:
        searcher = self._index().searcher()
        found = searcher.search(self._compile(query), max(searcher.num_docs, 1), count=False, order_by_field=order)
        return _ids(searcher, found)

    @_failures_reported()
    def similar(
        self, field: str, queries: Sequence[Sequence[str]], limit: int, rarest: int = 10, least_share: float = 0.0
    ) -> list[list[int]]:
        searcher = self._index().searcher()
        frequency = cache(lambda term: searcher.doc_freq(field, term))

        @cache
        def clause(term: str) -> tuple[Occur, tantivy.Query]:
            return Occur.Should, self._compile(Term(field, term, 2 if KEY_MARK in term else 1))

        def search(terms: Sequence[str]) -> list[int]:
            asked = sorted(filter(frequency, dict.fromkeys(terms)), key=frequency)[:rarest]
            asked[FEWEST_TERMS:] = [term for term in asked[FEWEST_TERMS:] if frequency(term) <= COMMON_TERM]
            found = searcher.search(tantivy.Query.boolean_query(list(map(clause, asked))), limit, count=False)
            scores = [score for score, _ in found.hits]
            return _ids(searcher, found)[: sum(score >= least_share * scores[0] for score in scores)]

        return [search(terms) if searcher.num_docs else [] for terms in queries]

    def _index(self) -> tantivy.Index:
        meta = (self.folder / "meta.json").stat()
        return _open(self.folder, (meta.st_ino, meta.st_mtime_ns))

    def _compile(self, query: Query) -> tantivy.Query:
        build = tantivy.Query
        match query:
            case Term(field, value, boost) | Phrase(field, [value], boost):
                return build.boost_query(build.term_query(self.schema, field, value, "freq"), boost)
            case Phrase(field, terms, boost):
                return build.boost_query(build.phrase_query(self.schema, field, list(terms)), boost)
            case Prefix(field, start):
                return build.fuzzy_term_query(self.schema, field, start, distance=0, prefix=True)
            case Fuzzy(field, value, edits):
                return build.fuzzy_term_query(self.schema, field, value, distance=edits)
            case Range(field, None, None):
                return build.exists_query(field)
            case Range(field, low, high):
                return build.range_query(self.schema, field, tantivy.FieldType.Integer, low, high)
            case AnyOf(options, at_least):
                return build.boolean_query([(Occur.Should, self._compile(option)) for option in options], at_least)
            case AllOf(required, filters, excluded, preferred):
                clauses = [(Occur.Must, self._compile(part)) for part in required]
                clauses += [(Occur.Must, build.const_score_query(self._compile(part), 0)) for part in filters]
                clauses = clauses or [(Occur.Must, build.all_query())]
                clauses += [(Occur.MustNot, self._compile(part)) for part in excluded]
                return build.boolean_query(clauses + [(Occur.Should, self._compile(part)) for part in preferred])
        raise TypeError(query)


def _ids(searcher: tantivy.Searcher, found: tantivy.SearchResult) -> list[int]:
    return [int(id or 0) for id in searcher.fast_field_values("id", [address for _, address in found.hits])]
