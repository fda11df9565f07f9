"""The mentions that are linked together, in an order that depends only on what they say."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from linking.canopies import InvertedIndex, worth_comparing
from linking.memo import Memo
from linking.plan import Mention
from linking.profile import Profile

Pair = tuple[int, int]  # two mentions, by their places in a batch


class Batch:
    def __init__(self, mentions: Sequence[Mention], memo: Memo | None = None) -> None:
        self.worth_comparing = memo.worth_comparing if memo else worth_comparing
        self.mentions = sorted(mentions, key=lambda mention: _order(mention.profiles[0]))
        self.profiles = [mention.profiles for mention in self.mentions]
        self.size = len(mentions)  # variants of known works come after the new mentions

    @cached_property
    def index(self) -> InvertedIndex:
        return InvertedIndex([mention.terms for mention in self.mentions[: self.size]])

    def append(self, variants: Sequence[Mention]) -> range:
        """Add a known work's variants, and return their places."""
        self.mentions += variants
        self.profiles += [variant.profiles for variant in variants]
        return range(len(self.mentions) - len(variants), len(self.mentions))

    def close(self, pairs: Iterable[Sequence[int]]) -> list[Pair]:
        """The pairs that are worth scoring."""
        return [(i, j) for i, j in pairs if self._any_close(self.profiles[i], self.profiles[j])]

    def _any_close(self, ours: list[Profile], theirs: list[Profile]) -> bool:
        if len(ours) == len(theirs) == 1:
            return self.worth_comparing(ours[0], theirs[0])
        return any(self.worth_comparing(a, b) for a in ours for b in theirs)


def _order(profile: Profile) -> tuple[object, ...]:
    record = profile.record
    return (
        profile.titles[0].letters if profile.titles else "",
        profile.year or 0,
        profile.volume or 0,
        profile.first_page or 0,
        profile.name_keys,
        record.get("container-title", ""),
        record.get("raw", ""),
    )
