"""Straight code on values that are each written once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Union

CORE, PAIR, VECTOR = "core", "pair", "vector"

Constant = Union[int, Sequence[int]]
"""One word, or another for each pass of a loop."""


@dataclass(eq=False)
class Value:
    bank: str


@dataclass(eq=False)
class Node:
    """One instruction. In the template, {0}, {1}, ... are the results and then the sources, in
    the views that syntax.py defines."""

    template: str
    results: list[Value]
    sources: list[Value]
    in_place: int = 0
    """So many of the first results take the registers of the first sources."""
    reads: str = ""
    writes: str = ""
    """Names for memory or a fixed register. A writer keeps its order with all other users."""
    constant: tuple[Constant, ...] = ()
    """Words that it loads from the function's pool, at {offset} or as the next in turn."""


@dataclass
class Program:
    nodes: list[Node] = field(default_factory=list)

    def add(self, node: Node) -> list[Value]:
        self.nodes.append(node)
        return node.results

    def emit(
        self,
        bank: str,
        template: str,
        *sources: Value,
        in_place: bool = False,
        reads: str = "",
        writes: str = "",
        constant: tuple[Constant, ...] = (),
    ) -> Value:
        node = Node(template, [Value(bank)], list(sources), in_place, reads, writes, constant)
        return self.add(node)[0]

    def store(self, template: str, source: Value, place: str) -> None:
        self.nodes.append(Node(template, [], [source], writes=place))

    def interleave_at(self, split: int) -> None:
        """Merges the nodes before and after this position, so that both advance at one pace."""
        parts = self.nodes[:split], self.nodes[split:]
        placed = [(i / len(nodes), node) for nodes in parts for i, node in enumerate(nodes)]
        self.nodes = [node for _, node in sorted(placed, key=lambda pair: pair[0])]

    def needed(self) -> list[Node]:
        """Without what no store depends on."""
        live: set[Value] = set()
        kept = []
        for node in reversed(self.nodes):
            if node.writes or live.intersection(node.results):
                live.update(node.sources)
                kept.append(node)
        return kept[::-1]


def uses_of(nodes: list[Node]) -> dict[Value, list[int]]:
    """The positions at which each value is read."""
    uses: dict[Value, list[int]] = {value: [] for node in nodes for value in node.results}
    for position, node in enumerate(nodes):
        for source in dict.fromkeys(node.sources):
            uses[source].append(position)
    return uses
