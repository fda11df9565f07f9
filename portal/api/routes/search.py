from typing import Annotated, Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from portal.api.auth import anyone
from portal.api.schemas import NO_NUL, Csl, Page, Window, Work
from portal.search import request as searching
from portal.search.checking import MAX_REFERENCES
from portal.search.finding import Reading, find_works
from portal.search.matching import Match, Verdict, match_references

router = Router(auth=anyone, tags=["Search"])

MAX_REFERENCE_LENGTH = 5000


class SearchQuery(Window):
    q: str = Field("", max_length=searching.MAX_LENGTH, description="Anything that the search box takes")
    order: Literal["relevance", "citations", "date"] = "relevance"


class Choice(Schema):
    value: str
    label: str
    count: int


class Found(Page[Work]):
    query: str = Field(description="What was searched for, after any correction of spelling")
    reading: Reading
    facets: dict[str, list[Choice]] = Field(description="To narrow the search, pass NAME=VALUE")


class References(Schema):
    references: list[Annotated[str, Field(max_length=MAX_REFERENCE_LENGTH, pattern=NO_NUL)]] = Field(
        max_length=MAX_REFERENCES
    )


class Matched(Schema):
    record: Csl
    verdict: Verdict
    work: Work | None
    score: float
    reason: str


@router.get("/search", response=Found)
def search(request: HttpRequest, query: Query[SearchQuery]) -> dict[str, Any]:
    """Search the catalogue."""
    asked = searching.Search.from_params(request.GET)
    found = find_works(asked, request.user, query.offset, query.limit, facets=True)
    return vars(found) | {"items": found.works, "query": found.search.text}


@router.post("/parse", response=list[Csl])
def parse(request: HttpRequest, body: References) -> list[Any]:
    """Split references into their fields. Nothing is stored."""
    from extraction.references import parse_references  # loads NumPy and the model

    return parse_references(body.references)


@router.post("/match", response=list[Matched])
def match(request: HttpRequest, body: References) -> list[Match]:
    """Parse references, and find each in the catalogue. Nothing is stored."""
    return match_references(body.references, request.user)
