"""A derivation cut into figures that are small enough to read: a cadence at a time."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from jazzlogic.solver.meaning import Constituent
from jazzlogic.views.lettering import plain
from jazzlogic.views.outline import Outline

NO_DERIVATION = "HMMPath made this reading, so it has no derivation."


class Node(NamedTuple):
    """A constituent in a figure, over the columns from `start` up to `end`.

    A leaf, at level 0, is a chord under its schema, or else stands for an earlier figure.
    """

    start: int
    end: int
    level: int
    rule: str
    category: str
    form: str
    symbol: str = ""
    chord: int | None = None


@dataclass(slots=True)
class Figure:
    """`nodes` are in postfix order. `joins` says how the figure combines with those before it."""

    caption: str
    nodes: list[Node]
    joins: list[str] = field(default_factory=list)

    @property
    def levels(self) -> list[list[Node]]:
        """From the leaves down."""
        depth = self.nodes[-1].level + 1
        return [[node for node in self.nodes if node.level == level] for level in range(depth)]

    @property
    def columns(self) -> int:
        return self.nodes[-1].end


def figures(outline: Outline, columns: int) -> list[Figure]:
    """None has more than this many columns, and a piece that fits in one is left whole."""
    cutter = _Cutter(outline, max(columns, 2))
    for tree in outline.analysis.trees(outline.reading):
        cutter.cut(tree)
    return cutter.figures


def conclusion(outline: Outline) -> str:
    """The words that come before the whole piece's logical form."""
    return f"With the ending {plain(outline.reading.ending or 'none')}, the logical form is"


class _Cutter:
    def __init__(self, outline: Outline, columns: int) -> None:
        self.outline, self.columns = outline, columns
        self.figures: list[Figure] = []
        self.cadence_of = [cadence.chords for cadence in outline.cadences for _ in cadence.chords]

    def cut(self, tree: Constituent) -> None:
        """Without recursion, since a tree can be deeper than Python's stack."""
        parts = tree.postfix()
        joins = [part for part in parts if len(parts) >= 2 * self.columns and self._is_join(part)]
        joined = {id(part) for part in joins}
        apart = {id(tree), *(id(child) for part in joins for child in part.children)}
        stack: list[tuple[Constituent, list[Node]]] = []
        for part in parts:
            if id(part) in joined:
                where = self.outline.where(range(part.start, part.end))
                join = f"{self._symbol(part)} joins {where} as {plain(part.category.text)}"
                self.figures[-1].joins.append(join)
                continue
            if part.children:
                stack[-2:] = [(part, self._combined(part, stack[-2:]))]
            else:
                stack.append((part, [self._leaf(part)]))
            if id(part) in apart:
                self._finish(*stack.pop())

    def _is_join(self, part: Constituent) -> bool:
        return part.end - 1 not in self.cadence_of[part.start]

    def _leaf(self, part: Constituent) -> Node:
        texts = part.rule, part.category.text, part.logical_form
        schema, category, form = map(plain, texts)
        return Node(0, 1, 0, schema, category, form, self.outline.symbols[part.start], part.start)

    def _combined(
        self, part: Constituent, sides: list[tuple[Constituent, list[Node]]]
    ) -> list[Node]:
        halves = [nodes for _, nodes in sides]
        while sum(nodes[-1].end for nodes in halves) > self.columns:
            wider = halves[1][-1].end > halves[0][-1].end
            self._finish(*sides[wider])
            top = halves[wider][-1]
            halves[wider] = [Node(0, 1, 0, "", top.category, "…", f"({len(self.figures)})")]
        left, right = halves
        shift = left[-1].end
        right = [node._replace(start=node.start + shift, end=node.end + shift) for node in right]
        level = max(left[-1].level, right[-1].level) + 1
        sign = plain(part.category.text), plain(part.logical_form)
        return [*left, *right, Node(0, right[-1].end, level, self._symbol(part), *sign)]

    def _finish(self, part: Constituent, nodes: list[Node]) -> None:
        where = self.outline.where(range(part.start, part.end))
        self.figures.append(Figure(f"({len(self.figures) + 1}) {where}", nodes))

    def _symbol(self, part: Constituent) -> str:
        return plain(self.outline.analysis.grammar.rules[part.rule].symbol)


def raised(category: str) -> list[tuple[str, bool]]:
    """A category's text in pieces, each with whether it is a superscript."""
    pieces = re.split(r"\^(\{[^}]*\}|\w+)", category)
    return [(piece.strip("{}"), index % 2 == 1) for index, piece in enumerate(pieces)]
