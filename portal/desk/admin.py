from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from portal.catalogue.admin import ReadOnlyAdmin, selected
from portal.desk import operations
from portal.desk.models import Operation, Relation, Report
from portal.desk.views.common import attempt


@admin.register(Operation)
class OperationAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "note", "user", "created_at"]
    list_filter = ["kind"]
    list_select_related = ["user"]
    actions = ["undo"]

    @admin.action(description=_("Undo"))
    def undo(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for id in reversed(selected(rows)):
            attempt(request, operations.undo, id)


@admin.register(Relation)
class RelationAdmin(ReadOnlyAdmin):
    list_display = ["work", "type", "other"]
    actions = ["remove"]

    @admin.action(description=_("Remove the relation"))
    def remove(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for id in selected(rows):
            attempt(request, operations.remove_relation, id)


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["text", "work", "user", "created_at", "closed"]
    list_filter = ["closed"]
