"""One call to the Prolog chart: a weighted lattice and a beam in, a packed forest out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from jazzlogic.errors import LimitError
from jazzlogic.solver import bridge
from jazzlogic.solver.bridge import listed
from jazzlogic.solver.forest import Edge, Forest, Node
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece

UNIT = 1_000_000  # the chart counts in whole millionths of a nat

Lattice = Sequence[Mapping[int, float]]
"""For each chord, the log-weights of the entries on offer, by their index in its word."""


@dataclass(frozen=True, slots=True)
class Beam:
    """How much the chart keeps, and how many inferences it may spend. By default, everything.

    An item stays if it is within `width` nats of the best that ends at the same chord, among the
    best `cell` of its span, and among the best `column` that end there.
    """

    width: float = 1e9
    cell: int = 10**9
    column: int = 10**9
    budget: int = 60_000_000


UNPRUNED = Beam()


def whole_lexicon(piece: Piece) -> Lattice:
    """Every entry of every chord, unweighted."""
    return [dict.fromkeys(range(len(word.entries)), 0.0) for word in piece.words]


def build_forest(
    grammar: Grammar,
    piece: Piece,
    lattice: Lattice,
    beam: Beam = UNPRUNED,
    *,
    goal: Literal["piece", "fragment", "all"] = "piece",
    normal_form: bool = True,
    scorer: str = "none",
) -> Forest:
    """The derivations of `piece` from the entries in `lattice`; LimitError past the budget.

    A "fragment" is any one category over all the chords, with no ending. "all" is as "piece", but
    also keeps the nodes that lead nowhere. `scorer` is a Prolog closure, as chart.pl describes.
    """
    offered = listed(
        listed(f"{word.entries[index].id}- {round(weight * UNIT)}" for index, weight in row.items())
        for word, row in zip(piece.words, lattice, strict=True)
    )
    settings = (
        f"settings(beam({round(beam.width * UNIT)},{beam.cell},{beam.column}),{scorer},"
        f"{'normal' if normal_form else 'any'},{goal},{beam.budget})"
    )
    goal_text = f"chart:forest({grammar.module},{offered},{settings})"
    answer = bridge.call(goal_text, inferences=2 * beam.budget + bridge.LOOP_LIMIT)
    if answer is None:
        raise LimitError(f"the parse was stopped at its limit of {beam.budget:,} inferences")
    return _unpacked(grammar, lattice, *answer)


def _unpacked(
    grammar: Grammar, lattice: Lattice, rows: list[list[int]], endings: list[list[int]]
) -> Forest:
    rules = list(grammar.rules)
    choices = [list(row.items()) for row in lattice]
    categories = grammar.categories([row[2] for row in rows])
    nodes, edges, weights = [], [], []
    for head, row in enumerate(rows):
        nodes.append(Node(row[0], row[1], categories[head]))
        for at in range(3, len(row), 4):
            rule, left, right, weight = row[at : at + 4]
            if rule < 0:
                index, lexical = choices[row[0]][left]
                edges.append(Edge(head, index, ()))
                weights.append(lexical)
            else:
                edges.append(Edge(head, rules[rule], (left, right)))
                weights.append(weight / UNIT)
    for ending, *tails in endings:
        edges.append(Edge(len(rows), "" if ending < 0 else grammar.endings[ending], tuple(tails)))
        weights.append(0.0)
    return Forest(nodes, edges, weights)
