"""The search index as one visitor may see it. Every search goes through here."""

from portal.catalogue.models import Standing, Work
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, Hits, Query, Term
from portal.search.entries import search_index


class VisibleIndex:
    def __init__(self, user: Visitor) -> None:
        self.user = user
        self._index = search_index.current()
        self._lowest = Standing.lowest_seen_by(user)
        self._hidden = [Term("standing", int(Standing.HIDDEN))] if self._lowest > Standing.HIDDEN else []

    def search(
        self, query: Query, limit: int, offset: int = 0, order: str | None = None, facets: dict[str, int] | None = None
    ) -> Hits:
        return self._index.search(AllOf([query], excluded=self._hidden), limit, offset, order, facets)

    def works(self, hits: Hits) -> list[Work]:
        """The database has the last word, since the index hears of a change a little later."""
        works = Work.objects.visible_to(self.user).defer("provenance", "variants", "corrections").in_bulk(hits.ids)
        return [works[id] for id in hits.ids if id in works]

    def all_ids(self, query: Query, order: str | None = None) -> list[int]:
        changed = Work.objects.filter(id__in=search_index.follower.notices().values("item"))
        lately_hidden = set(changed.filter(standing__lt=self._lowest).values_list("id", flat=True))
        ids = self._index.all_ids(AllOf([query], excluded=self._hidden), order)
        return [id for id in ids if id not in lately_hidden]
