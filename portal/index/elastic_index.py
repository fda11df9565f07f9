"""The server index, in the requests that both Elasticsearch and OpenSearch document."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from elastic_transport import TransportError
from elasticsearch import Elasticsearch

from portal.bulk import chunks
from portal.index.interface import (
    KEY_MARK,
    AllOf,
    AnyOf,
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

Json = dict[str, Any]

TIMEOUT_SECONDS = 120
ITEMS_PER_REQUEST = 200
IDS_PER_REQUEST = 10_000
NOT_FOUND = 404
IDS_ONLY = {"stored_fields": "_none_", "docvalue_fields": ["id"]}  # `_id` would be unpacked from a stored block


@cache
def _client(url: str) -> Elasticsearch:
    return Elasticsearch(url, request_timeout=TIMEOUT_SECONDS, max_retries=0)


class ElasticIndex:
    def __init__(self, url: str, name: str, schema: Schema) -> None:
        self.client = _client(url)
        self.name = name
        self.schema = schema

    def exists(self) -> bool:
        return self._request("GET", "/_alias", missing_ok=True) is not None

    def create(self) -> None:
        fields: Json = {name: {"type": "long"} for name in ("id", *self.schema.numbers)}
        fields |= {name: {"type": "text", "analyzer": "whitespace"} for name in self.schema.words}
        fields |= {name: {"type": "keyword"} for name in self.schema.labels}
        mappings = {"dynamic": "strict", "_source": {"enabled": False}, "properties": fields}
        # One shard, so that term frequencies are those of the whole library.
        settings = {"number_of_shards": 1, "auto_expand_replicas": "0-1"}
        # All else goes through the alias: a write to a deleted index then fails, instead of making an empty one.
        self._request("PUT", "-data", {"settings": settings, "mappings": mappings, "aliases": {self.name: {}}})

    def drop(self) -> None:
        self._request("DELETE", "-data", missing_ok=True)

    def write(self, entries: Iterable[Entry], deleted: Sequence[int] = ()) -> None:
        for ids in chunks(deleted):
            self._bulk([{"delete": {"_id": id}} for id in ids])
        for chunk in chunks(entries, ITEMS_PER_REQUEST):
            self._bulk([line for entry in chunk for line in ({"index": {"_id": entry["id"]}}, entry)])
        self._request("POST", "/_refresh")

    def search(
        self, query: Query, limit: int, offset: int = 0, order: str | None = None, facets: dict[str, int] | None = None
    ) -> Hits:
        body = {
            "query": _compile(query),
            "from": offset,
            "size": limit,
            "track_total_hits": True,
            **IDS_ONLY,
            "sort": [{order or "_score": "desc"}, "_doc"],
            "aggs": {name: {"terms": {"field": name, "size": size}} for name, size in (facets or {}).items()},
        }
        reply = self._request("POST", "/_search?allow_partial_search_results=false", body)
        hits = Hits(reply["hits"]["total"]["value"], _ids(reply))
        for name, counted in reply.get("aggregations", {}).items():
            hits.facets[name] = {bucket["key"]: bucket["doc_count"] for bucket in counted["buckets"]}
        return hits

    def all_ids(self, query: Query, order: str | None = None) -> list[int]:
        body = {
            "query": _compile(query),
            "size": IDS_PER_REQUEST,
            "sort": [{order or "_score": "desc"}, "id"],
            "stored_fields": "_none_",
            "track_total_hits": False,
        }
        ids: list[int] = []
        while True:
            reply = self._request(
                "POST", "/_search?allow_partial_search_results=false&filter_path=hits.hits.sort", body
            )
            places = [hit["sort"] for hit in reply.get("hits", {}).get("hits", [])]
            ids += [id for _, id in places]
            if len(places) < IDS_PER_REQUEST:
                return list(dict.fromkeys(ids))  # a write between two requests can repeat an entry
            body["search_after"] = places[-1]

    def similar(
        self, field: str, queries: Sequence[Sequence[str]], limit: int, rarest: int = 10, least_share: float = 0.0
    ) -> list[list[int]]:
        def search(terms: Sequence[str]) -> Json:
            like = {
                "fields": [field],
                "like": " ".join(dict.fromkeys(terms)),
                "max_query_terms": rarest,
                # The defaults ignore the very terms that identify a work: those that are rare.
                "min_term_freq": 1,
                "min_doc_freq": 1,
                "minimum_should_match": 1,
            }
            keys = {"match": {field: " ".join(term for term in terms if KEY_MARK in term)}}
            query = {"bool": {"should": [{"more_like_this": like}, keys]}}
            return {"query": query, "size": limit, "track_total_hits": False, **IDS_ONLY}

        found = []
        for chunk in chunks(queries, ITEMS_PER_REQUEST):
            lines = [line for terms in chunk for line in ({}, search(terms))]
            for reply in self._request("POST", "/_msearch", lines)["responses"]:
                if "error" in reply:
                    raise IndexUnavailable(str(reply["error"]))
                scores = [hit["_score"] for hit in reply["hits"]["hits"]]
                found.append(_ids(reply)[: sum(score >= least_share * scores[0] for score in scores)])
        return found

    def _bulk(self, lines: list[Json]) -> None:
        for item in self._request("POST", "/_bulk?require_alias=true", lines)["items"]:
            (outcome,) = item.values()
            if "error" in outcome:
                raise IndexUnavailable(str(outcome["error"]))

    def _request(self, method: str, path: str, body: Json | list[Json] | None = None, missing_ok: bool = False) -> Any:
        # The client's own calls send a media type that OpenSearch refuses, so go through its transport.
        headers = self.client._headers.copy()  # the credentials of the URL
        headers["accept"] = "application/json"
        headers["content-type"] = "application/x-ndjson" if isinstance(body, list) else "application/json"
        try:
            meta, reply = self.client.transport.perform_request(
                method, f"/{self.name}{path}", body=body, headers=headers
            )
        except TransportError as error:
            raise IndexUnavailable(str(error)) from error
        if missing_ok and meta.status == NOT_FOUND:
            return None
        if meta.status >= 300:
            raise IndexUnavailable(f"HTTP {meta.status}: {reply}")
        return reply


def _ids(reply: Json) -> list[int]:
    return [hit["fields"]["id"][0] for hit in reply["hits"]["hits"]]


def _compile(query: Query) -> Json:
    match query:
        case Term(field, value, boost):
            return {"term": {field: {"value": value, "boost": boost}}}
        case Phrase(field, terms, boost):
            return {"match_phrase": {field: {"query": " ".join(terms), "boost": boost}}}
        case Prefix(field, start):
            return {"prefix": {field: start}}
        case Fuzzy(field, value, edits):
            return {"fuzzy": {field: {"value": value, "fuzziness": edits, "rewrite": "constant_score"}}}
        case Range(field, low, high):
            return {"range": {field: {"gte": low, "lte": high}}}
        case AnyOf([]):
            return {"match_none": {}}
        case AnyOf(options, at_least):
            return {"bool": {"should": [_compile(option) for option in options], "minimum_should_match": at_least}}
        case AllOf(required, filters, excluded, preferred):
            parts = {"must": required, "filter": filters, "must_not": excluded, "should": preferred}
            clauses = {name: [_compile(part) for part in listed] for name, listed in parts.items()}
            return {"bool": clauses | {"must": clauses["must"] or [{"match_all": {}}]}}
    raise TypeError(query)
