"""The page of one file of records: its refused records and, for a table, its columns."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from extraction.errors import UnreadableFile
from portal.accounts.roles import SignedInRequest, librarian_required
from portal.catalogue.models import Standing, Upload
from portal.ingest.forms import ColumnsForm
from portal.ingest.models import RecordFile
from portal.ingest.states import choose_columns
from portal.ingest.tasks import queue_reading

PREVIEW_ROWS = 3


@librarian_required
def record_file(request: SignedInRequest, id: int) -> HttpResponse:
    upload = get_object_or_404(Upload.objects.at_least(Standing.HIDDEN), id=id)
    file = get_object_or_404(RecordFile, source=upload.source_id)
    context: dict[str, Any] = {"upload": upload, "file": file, "unlisted": file.refused - len(file.problems)}
    if file.table:
        try:
            context |= _columns(request, file)
        except UnreadableFile as error:
            context["unreadable"] = str(error)
    if context.get("saved"):
        return redirect("uploads", upload.collection_id)
    return render(request, "ingest/record_file.html", context)


def _columns(request: SignedInRequest, file: RecordFile) -> dict[str, Any]:
    from extraction.catalogues.tables import Layout, preview  # loads a library for each format

    layout = Layout(**file.layout)
    labels, fields, rows = preview(file.source.path, layout, PREVIEW_ROWS)
    form = ColumnsForm(request.POST or None, labels, fields, layout.headed)
    if form.is_valid():
        headed = form.cleaned_data["headed"]
        if headed != layout.headed:
            labels, _, _ = preview(file.source.path, Layout(headed=headed), 0)
        choose_columns(file.source, Layout(dict(zip(labels, form.chosen(), strict=False)), headed))
        queue_reading([file.source_id])
        return {"saved": True}
    examples = [[row[i] for row in rows if i < len(row) and row[i].strip()] for i in range(len(labels))]
    return {"form": form, "columns": list(zip((form[name] for name in form.column_names), examples, strict=True))}
