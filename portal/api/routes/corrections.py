"""The desk's operations. Each route's body is made from the operation's own signature, so the two cannot drift."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import create_model

from portal.accounts.roles import SignedInRequest
from portal.api.auth import librarians, readers
from portal.api.routes.works import visible_work
from portal.api.schemas import NO_NUL, Csl, Id, Page, Window
from portal.desk import models, operations
from portal.desk.publishing import publish
from portal.desk.review.queue import Case, waiting_cases
from portal.reports.subjects import survivor_or_404, visible_venues

router = Router(auth=librarians, tags=["Corrections"])

Text = Annotated[str, Field(pattern=NO_NUL)]
JSON_TYPES: dict[object, object] = {
    int: Id,
    int | None: Id | None,
    Sequence[int]: Annotated[list[Id], Field(max_length=5000)],
    str: Text,
    str | None: Text | None,
    Sequence[str]: list[Text],
    Mapping[str, object]: dict[str, Any],
    Mapping[str, object] | None: dict[str, Any] | None,
}


class Operation(Schema):
    id: int
    kind: str
    note: str
    user: str = Field(alias="user.username")
    created_at: datetime
    reverses_id: int | None
    under_way: bool = Field(description="Works and search have yet to follow it; ask the log again")


class Mention(Schema):
    id: int
    origin: str
    record: Csl
    cited_in_id: int | None = Field(description="For a reference, the mention whose bibliography lists it")
    removed: bool
    score: float
    reason: str


class Authorship(Schema):
    id: int
    position: int
    author_id: int | None


class Spelling(Schema):
    id: int
    name: str


class Remark(Schema):
    text: Text


@router.get("/works/{int:id}/mentions", response=Page[Mention])
def list_mentions(request: HttpRequest, id: int, window: Query[Window]) -> dict[str, Any]:
    """The headers, records and references that were linked into a work."""
    return window.of(visible_work(request, id).mentions.order_by("id"))


@router.get("/works/{int:id}/authorships", response=list[Authorship])
def list_authorships(request: HttpRequest, id: int) -> list[Any]:
    """The names on a work, for splitting an author."""
    return list(visible_work(request, id).authorships.order_by("position"))


@router.get("/venues/{int:id}/spellings", response=list[Spelling])
def list_spellings(request: HttpRequest, id: int) -> list[Any]:
    """A venue's names, for splitting it."""
    return list(survivor_or_404(visible_venues(request.user), id).names.order_by("name"))


@router.post("/works/{int:id}/mistakes", response={204: None}, auth=readers)
def report_mistake(request: SignedInRequest, id: int, remark: Remark) -> None:
    """Tell the librarians of a mistake. Any account may."""
    operations.report_mistake(request.user, visible_work(request, id).id, remark.text)


@router.get("/review", response=list[Case])
def list_cases(request: HttpRequest, window: Query[Window]) -> list[Case]:
    """What waits for a verdict, the cases that move the most citations first."""
    return waiting_cases(window.rows.stop)[window.rows]


@router.get("/corrections", response=Page[Operation])
def list_corrections(request: HttpRequest, window: Query[Window]) -> dict[str, Any]:
    """The log, latest first. Send the latest id as a correction's `seen`, to get 409 if a colleague is quicker."""
    return window.of(models.Operation.objects.listed())


def _add_route(operation: Callable[..., models.Operation]) -> None:
    _user, *parameters = inspect.signature(operation).parameters.values()
    fields: dict[str, Any] = {
        parameter.name: (
            JSON_TYPES[parameter.annotation],
            ... if parameter.default is parameter.empty else parameter.default,
        )
        for parameter in parameters
    }
    name = operation.__name__
    schema = create_model(name.title().replace("_", ""), __config__={"extra": "forbid"}, **fields)

    def correct(request: SignedInRequest, body: schema) -> models.Operation:  # type: ignore[valid-type]
        done = operation(request.user, **dict(body))
        publish(done)
        return done

    path, summary = f"/corrections/{name.replace('_', '-')}", name.replace("_", " ").capitalize()
    register = router.post(
        path, response=Operation, operation_id=name, url_name=name, summary=summary, description=operation.__doc__
    )
    register(correct)


for _name in operations.__all__:
    if _name != "report_mistake":  # it is for readers, and leaves no entry in the log
        _add_route(getattr(operations, _name))
