import logging
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, File, Form, Query, Router, Schema, UploadedFile

from portal.accounts.roles import SignedInRequest
from portal.api.auth import librarians
from portal.api.schemas import NO_NUL, Named, Page, Window
from portal.catalogue import models
from portal.ingest import states
from portal.ingest.adding import Refusal, add_file
from portal.ingest.collections import collection_named, open_collection
from portal.ingest.progress import outcomes_of, uploads_in
from portal.ingest.tasks import queue_reading

logger = logging.getLogger(__name__)
router = Router(auth=librarians, tags=["Uploads"])


class Upload(Schema):
    id: int
    name: str
    collection: int
    state: models.Source.State
    error: str
    warnings: list[str]
    repeat: bool = Field(description="The library had this content already")
    work: int | None = Field(description="A document's own work, once it is linked")
    references: int


class Receipt(Schema):
    uploads: list[Upload]
    refused: list[str] = Field(description="Each file that was not stored, with the cause")


class Collection(Named):
    access: models.Access
    standing: models.Standing


class Target(Schema):
    collection: str = Field(min_length=1, max_length=200, pattern=NO_NUL, description="Its name; made if it is new")


def _described(uploads: list[models.Upload]) -> list[dict[str, Any]]:
    return [
        {
            "id": outcome.upload.id,
            "name": outcome.upload.name,
            "collection": outcome.upload.collection_id,
            "state": outcome.upload.source.state,
            "error": outcome.upload.source.error,
            "warnings": outcome.upload.source.warnings,
            "repeat": outcome.upload.repeat,
            "work": outcome.work.id if outcome.work else None,
            "references": outcome.references,
        }
        for outcome in outcomes_of(uploads)
    ]


@router.post("/uploads", response=Receipt)
def upload(request: SignedInRequest, target: Form[Target], files: File[list[UploadedFile]]) -> dict[str, Any]:
    """Add documents, catalogue files or ZIP archives. It returns once they are stored; poll each upload's state."""
    collection = collection_named(target.collection)
    results = [result for file in files for result in add_file(collection, file.name or "", file, request.user)]
    stored = [result for result in results if not isinstance(result, Refusal)]
    queue_reading([upload.source_id for upload in stored])
    refused = [result for result in results if isinstance(result, Refusal)]
    for refusal in refused:
        logger.warning("Storing %s failed: %s", refusal.name, refusal.cause)
    return {"uploads": _described(stored), "refused": list(map(str, refused))}


@router.get("/uploads/{int:id}", response=Upload)
def get_upload(request: HttpRequest, id: int) -> dict[str, Any]:
    """What has become of a file."""
    return _described([get_object_or_404(models.Upload, id=id)])[0]


@router.post("/uploads/{int:id}/retry", response=Upload)
def retry_upload(request: HttpRequest, id: int) -> dict[str, Any]:
    """Read a failed or cancelled file again."""
    queue_reading(states.retry(models.Source.objects.filter(uploads=id)))
    return get_upload(request, id)


@router.post("/uploads/{int:id}/cancel", response=Upload)
def cancel_upload(request: HttpRequest, id: int) -> dict[str, Any]:
    """Stop a file that is not read yet."""
    states.cancel(models.Source.objects.filter(uploads=id))
    return get_upload(request, id)


@router.get("/collections", response=Page[Collection])
def list_collections(request: HttpRequest, window: Query[Window]) -> dict[str, Any]:
    """Every collection, the hidden and removed ones too."""
    return window.of(models.Collection.objects.all())


@router.get("/collections/{int:id}/uploads", response=Page[Upload])
def list_uploads(request: HttpRequest, id: int, window: Query[Window]) -> dict[str, Any]:
    """A collection's files, the latest first."""
    page = window.of(uploads_in(open_collection(id)))
    return page | {"items": _described(page["items"])}
