"""The catalogue in the Django admin. Rows are shown, not edited: an edit must go through the graph's operations."""

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from portal.catalogue import models

admin.site.site_header = admin.site.site_title = "Citarium"


class ReadOnlyAdmin(admin.ModelAdmin):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


@admin.register(models.Collection)
class CollectionAdmin(ReadOnlyAdmin):
    list_display = ["name", "access", "standing", "created_at"]


@admin.register(models.Upload)
class UploadAdmin(ReadOnlyAdmin):
    list_display = ["name", "collection", "source__state", "user", "created_at"]
    list_filter = ["collection", "source__state"]
    search_fields = ["name"]


@admin.register(models.Source)
class SourceAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "size", "state", "error"]
    list_filter = ["state"]


@admin.register(models.Work)
class WorkAdmin(ReadOnlyAdmin):
    list_display = ["id", "title", "year", "citation_count", "held", "standing"]
    list_filter = ["held", "standing"]
    search_fields = ["title"]


@admin.register(models.Mention)
class MentionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "origin", "work", "score", "reason"]
    list_filter = ["origin"]
    list_select_related = ["work"]


@admin.register(models.Author, models.Venue)
class NameAdmin(ReadOnlyAdmin):
    search_fields = ["name"]


admin.site.register([models.Citation, models.Doubt, models.Separation], ReadOnlyAdmin)
