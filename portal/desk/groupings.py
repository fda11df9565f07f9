"""Authors group authorships as venues group spellings, so both are merged, split and renamed alike."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from extraction.record import name_text
from portal.catalogue.models import Author, Authorship, Venue, VenueName
from portal.desk.errors import Refusal
from portal.desk.fields import checked_text
from portal.desk.journal import Journal


@dataclass(frozen=True)
class Grouping:
    owner: Any
    member: Any
    field: str
    name_of: Callable[[Any], str]  # a member, as it is printed

    def members(self, owners: Collection[int]) -> QuerySet[Any]:
        return self.member.objects.filter(**{f"{self.field}__in": owners})

    def fold(self, journal: Journal, survivor: int, others: Collection[int]) -> None:
        journal.update(self.members(others), **{self.field: survivor})
        journal.update(self.owner.objects.filter(merged_into__in=others), merged_into=survivor)
        journal.update(self.owner.objects.filter(id__in=others), merged_into=survivor)

    def merge(self, journal: Journal, survivor: int, others: Sequence[int], name: str | None) -> None:
        owners = journal.take(self.owner, [survivor, *others])
        if len(owners) < 2:
            raise Refusal(_("Select at least two to merge."))
        journal.note(owners)
        self.fold(journal, survivor, [owner.id for owner in owners[1:]])
        self._settle(journal, survivor, name)

    def split(self, journal: Journal, owner: int, members: Sequence[int], name: str) -> None:
        (old,) = journal.take(self.owner, [owner])
        leaving = journal.load(self.member, members)
        if any(getattr(member, f"{self.field}_id") != owner for member in leaving):
            raise Refusal(_("Some of those no longer belong to “%(name)s”.") % {"name": old})
        if not self.members([owner]).exclude(id__in=members).exists():
            raise Refusal(_("Leave at least one behind."))
        self._settle(journal, owner)
        new = journal.branch(old, name=checked_text(name) if name else max(map(self.name_of, leaving), key=len))
        journal.update(self.member.objects.filter(id__in=members), **{self.field: new.id})
        journal.note([old, new])

    def rename(self, journal: Journal, owner: int, name: str) -> None:
        (old,) = journal.take(self.owner, [owner])
        journal.note([old, name])
        self._settle(journal, owner, name)

    def _settle(self, journal: Journal, owner: int, name: str | None = None) -> None:
        """Regrouping leaves decided members where they are, and their owner's name as it is."""
        journal.update(self.members([owner]), decided=True)
        if name is not None:
            journal.update(self.owner.objects.filter(id=owner), name=checked_text(name))


def printed_name(authorship: Authorship) -> str:
    names = authorship.work.record.get("author", [])
    return name_text(names[authorship.position]) if authorship.position < len(names) else authorship.block


AUTHORS = Grouping(Author, Authorship, "author", printed_name)
VENUES = Grouping(Venue, VenueName, "venue", str)
