"""The catalogue in the Django admin. Rows are never edited directly: each action is one of the desk's operations."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from portal.catalogue import models
from portal.desk import operations
from portal.desk.views.common import attempt

admin.site.site_header = admin.site.site_title = "Citarium"

MOST_IN_A_LINK = 200


def selected(rows: QuerySet[Any]) -> list[int]:
    return list(rows.order_by("id").values_list("id", flat=True))


class ReadOnlyAdmin(admin.ModelAdmin):
    """Open to every librarian, to look at and to act on."""

    show_full_result_count = False
    desk_page = ""  # the name of the page where a row is corrected

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [*self.list_display, *["correct"] * bool(self.desk_page)]

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return ["correct"] * bool(self.desk_page)

    @admin.display(description=_("Desk"))
    def correct(self, row: Model) -> str:
        return format_html('<a href="{}">{}</a>', reverse(self.desk_page, args=[row.pk]), _("Correct"))


@admin.register(models.Collection)
class CollectionAdmin(ReadOnlyAdmin):
    list_display = ["name", "access", "standing", "created_at"]
    desk_page = "desk:collection"
    actions = ["hide", "show", "remove"]

    @admin.action(description=_("Hide from readers"))
    def hide(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for id in selected(rows):
            attempt(request, operations.edit_collection, id, {"standing": models.Standing.HIDDEN})

    @admin.action(description=_("Show to everyone"))
    def show(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for id in selected(rows):
            attempt(request, operations.edit_collection, id, {"standing": models.Standing.PUBLIC})

    @admin.action(description=_("Remove from the catalogue"))
    def remove(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for id in selected(rows):
            attempt(request, operations.remove_collection, id)


@admin.register(models.Upload)
class UploadAdmin(ReadOnlyAdmin):
    list_display = ["name", "collection", "source__state", "removed", "user", "created_at"]
    list_filter = ["collection", "source__state", "removed"]
    search_fields = ["name"]
    actions = ["remove"]

    @admin.action(description=_("Remove from the catalogue"))
    def remove(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        attempt(request, operations.remove_uploads, selected(rows))


@admin.register(models.Source)
class SourceAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "size", "state", "error"]
    list_filter = ["state"]


@admin.register(models.Work)
class WorkAdmin(ReadOnlyAdmin):
    list_display = ["id", "title", "year", "citation_count", "held", "standing"]
    list_filter = ["held", "standing"]
    search_fields = ["title"]
    desk_page = "desk:edit"
    actions = ["compare", "keep_apart"]

    @admin.action(description=_("Compare, to merge or relate"))
    def compare(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse:
        return redirect(f"{reverse('desk:compare')}?{urlencode({'work': selected(rows)[:MOST_IN_A_LINK]}, True)}")

    @admin.action(description=_("Mark the oldest as different from the others"))
    def keep_apart(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        first, *others = selected(rows) or [0]
        attempt(request, operations.keep_apart, first, others)


@admin.register(models.Mention)
class MentionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "origin", "work", "score", "reason", "removed"]
    list_filter = ["origin", "removed"]
    list_select_related = ["work"]
    search_fields = ["work__title"]
    actions = ["split", "move", "remove"]

    @admin.action(description=_("Split off as a new work"))
    def split(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        attempt(request, operations.split_work, selected(rows))

    @admin.action(description=_("Move to another work"))
    def move(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        linked = rows.exclude(work=None)
        if not 0 < linked.count() <= MOST_IN_A_LINK:
            messages.error(request, _("Select at most %(limit)d at once.") % {"limit": MOST_IN_A_LINK})
            return None
        page = reverse("desk:choose", args=[linked[0].work_id])
        return redirect(f"{page}?{urlencode({'mention': selected(linked)}, True)}")

    @admin.action(description=_("Remove from the catalogue"))
    def remove(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        attempt(request, operations.remove_mentions, selected(rows))


class NameAdmin(ReadOnlyAdmin):
    list_display = ["id", "name"]
    search_fields = ["name"]
    actions = ["merge"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(merged_into=None)

    @admin.action(description=_("Merge into the oldest"))
    def merge(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        first, *others = selected(rows) or [0]
        attempt(
            request, operations.merge_authors if self.model is models.Author else operations.merge_venues, first, others
        )


@admin.register(models.Author)
class AuthorAdmin(NameAdmin):
    desk_page = "desk:author"


@admin.register(models.Venue)
class VenueAdmin(NameAdmin):
    desk_page = "desk:venue"


admin.site.register([models.Citation, models.Doubt, models.Separation], ReadOnlyAdmin)
