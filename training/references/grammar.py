"""A small stochastic grammar that prints references and knows the field of every piece.

    name: first | 3* second     a symbol and its alternatives, with weights; indented lines continue the list
    $name                       any alternative of the symbol
    @name                       the same alternative throughout one reference
    {a|b|}                      one of these
    <title:...>                 marks a field
    <~upper:...>                changes the text (see `TRANSFORMS`)

A later file replaces the symbols of an earlier one.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

from extraction.references.tagger import OTHER
from training.references.spelling import TRANSFORMS

SYNTAX = re.compile(r"([$@][A-Za-z_]+\d?|<~?[a-z]+:|[{|}>])")
WEIGHT = re.compile(r"(?:([\d.]+)\* )?(.*)")

Piece = tuple[str, str]  # text and field


@dataclass
class Choice:
    alternatives: list[list["Node"]]
    cumulative_weights: list[float] | None = None


@dataclass
class Marked:
    name: str
    content: list["Node"]


Node = str | Choice | Marked


def read_symbols(paths: Iterable[Path]) -> dict[str, list[str]]:
    symbols: dict[str, list[str]] = {}
    for path in paths:
        text = re.sub(r"\n +", " | ", path.read_text(encoding="utf-8"))
        for name, alternatives in re.findall(r"^(\w+): (.*)", text, re.MULTILINE):
            symbols[name] = _alternatives(alternatives)
    return symbols


def _alternatives(text: str) -> list[str]:
    found: list[str] = []
    for part in text.split(" | "):
        if found and found[-1].count("{") > found[-1].count("}"):
            found[-1] += " | " + part
        else:
            found.append(part)
    return found


class Grammar:
    def __init__(self, symbols: Mapping[str, list[str]], values: Mapping[str, Sequence[str]], random: Random) -> None:
        """`values` are further symbols, whose alternatives are plain text."""
        self._symbols = {name: _weighted(alternatives) for name, alternatives in symbols.items()}
        self._values = values
        self._random = random
        self._kept: dict[str, list[Node]] = {}

    def reference(self) -> list[Piece]:
        self._kept.clear()
        return list(self._expand(["$reference"], OTHER))

    def _expand(self, nodes: list[Node], field: str) -> Iterator[Piece]:
        for node in nodes:
            if isinstance(node, Choice):
                yield from self._expand(self._choose(node), field)
            elif isinstance(node, Marked) and node.name in TRANSFORMS:
                text = "".join(text for text, _ in self._expand(node.content, field))
                yield TRANSFORMS[node.name](text), field
            elif isinstance(node, Marked):
                yield from self._expand(node.content, node.name)
            elif node[0] not in "$@":
                yield node, field
            elif node[1:] in self._values:
                yield self._random.choice(self._values[node[1:]]), field
            else:
                chosen = self._choose(self._symbols[node[1:]])
                yield from self._expand(self._kept.setdefault(node, chosen) if node[0] == "@" else chosen, field)

    def _choose(self, choice: Choice) -> list[Node]:
        return self._random.choices(choice.alternatives, cum_weights=choice.cumulative_weights)[0]


def _weighted(alternatives: list[str]) -> Choice:
    pairs = [WEIGHT.findall(alternative)[0] for alternative in alternatives]
    parsed = [_parse(filter(None, SYNTAX.split(text)))[0] for _, text in pairs]
    return Choice(parsed, list(accumulate(float(weight or 1) for weight, _ in pairs)))


def _parse(tokens: Iterator[str]) -> list[list[Node]]:
    """The alternatives up to the next closing bracket."""
    alternatives: list[list[Node]] = [[]]
    for token in tokens:
        if token in ("}", ">"):
            break
        if token == "|":
            alternatives.append([])
        elif token == "{":
            alternatives[-1].append(Choice(_parse(tokens)))
        elif token[0] == "<":
            alternatives[-1].append(Marked(token[1:-1], _parse(tokens)[0]))
        else:
            alternatives[-1].append(token)
    return alternatives
