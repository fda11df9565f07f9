"""The shapes that several routes share."""

from typing import Annotated, Any, Generic, TypeVar

from django.db.models import QuerySet
from ninja import Field, Schema

T = TypeVar("T")

Id = Annotated[int, Field(ge=0, le=2**53)]
Csl = Annotated[dict[str, Any], Field(description="A CSL-JSON record")]
NO_NUL = r"^[^\x00]*$"


class Problem(Schema):
    detail: str


class Window(Schema):
    offset: int = Field(0, ge=0, le=2**31)
    limit: int = Field(20, ge=1, le=200)

    @property
    def rows(self) -> slice:
        return slice(self.offset, self.offset + self.limit)

    def of(self, rows: QuerySet[Any]) -> dict[str, Any]:
        return {"total": rows.count(), "items": list(rows[self.rows])}


class Page(Schema, Generic[T]):
    total: int
    items: list[T]


class Named(Schema):
    id: int
    name: str


class Work(Schema):
    id: int
    record: Csl
    held: bool = Field(description="False for a work that is known only from citations")
    citation_count: int
    independent_count: int = Field(description="Citations from works that share no author with it")
    venue_id: int | None
