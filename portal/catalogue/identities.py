"""Keeping the ids of works, authors and venues when their members are grouped afresh."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence


def assign_owners(
    labels: Mapping[int, Hashable],
    previous: Mapping[int, int | None],
    fixed: Collection[int],
    create: Callable[[Sequence[Sequence[int]]], Sequence[int]],
) -> dict[int, int]:
    """The owner of each member, given the label of its new group.

    A fixed member keeps its owner and draws its group to it. Each other previous owner goes to the group that has
    most of its members. `create` makes owners for the groups that are left.
    """
    groups = defaultdict(list)
    for member, label in labels.items():
        groups[label].append(member)
    kept = {member: owner for member in fixed if (owner := previous.get(member))}
    owners: dict[Hashable, int] = {}
    for (label, owner), _ in Counter((labels[member], owner) for member, owner in kept.items()).most_common():
        owners.setdefault(label, owner)
    taken = set(kept.values())
    votes = Counter((label, owner) for member, label in labels.items() if (owner := previous.get(member)))
    for (label, owner), _ in votes.most_common():
        if label not in owners and owner not in taken:
            owners[label] = owner
            taken.add(owner)
    new = [label for label in groups if label not in owners]
    owners |= dict(zip(new, create([groups[label] for label in new]), strict=True))
    return {member: owners[label] for member, label in labels.items()} | kept


def heirs(previous: Mapping[int, int | None], current: Mapping[int, int]) -> dict[int, int]:
    """For each owner that lost all of its members, the one that got most of them."""
    alive = set(current.values())
    moves = Counter((old, new) for member, new in current.items() if (old := previous.get(member)) and old not in alive)
    return dict(move for move, _ in reversed(moves.most_common()))
