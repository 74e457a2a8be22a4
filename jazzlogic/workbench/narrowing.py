"""Narrowing a forest, exactly, to the derivations with some property of the whole tree.

Each node is split by the state of a small automaton that runs up the tree, and the edges that the
automaton refuses are dropped. What is left can be counted and ranked like any other forest.
"""

import itertools
import math
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from typing import Literal, TypeVar

from jazzlogic import limits
from jazzlogic.errors import LimitError
from jazzlogic.solver.forest import Edge, Forest, Node
from jazzlogic.workbench.passage import Passage

State = TypeVar("State", bound=Hashable)


def product(
    forest: Forest,
    leaf: Callable[[int, int], Iterable[State]],
    join: Callable[[str, State, State, int], State | None],
    accept: Callable[[str, State], bool],
) -> Forest:
    """`leaf` takes a chord and an entry, and `join` a rule or an ending, two states and the chord
    where the right one starts. `accept` takes the ending and the state of the whole."""
    nodes: list[Node] = []
    edges: list[Edge] = []
    weights: list[float] = []
    splits: list[dict[State, int]] = [{} for _ in forest.nodes]
    root, steps = forest.root, 0
    for (head, step, tails), weight in zip(forest.edges, forest.weights, strict=True):
        ways: list[tuple[State | None, tuple[int, ...]]]
        if isinstance(step, int):
            ways = [(state, ()) for state in leaf(forest.nodes[head].start, step)]
        elif len(tails) == 1:
            ways = [(state, (node,)) for state, node in splits[tails[0]].items()]
        else:
            middle = forest.nodes[tails[1]].start
            pairs = itertools.product(splits[tails[0]].items(), splits[tails[1]].items())
            ways = [(join(step, a, b, middle), (left, right)) for (a, left), (b, right) in pairs]
        if (steps := steps + len(ways)) > limits.QUERY_STEPS:
            raise LimitError(f"the query was stopped at its limit of {limits.QUERY_STEPS:,} steps")
        for state, children in ways:
            if state is None or (head == root and not accept(str(step), state)):
                continue
            new = len(nodes) if head == root else splits[head].setdefault(state, len(nodes))
            if head != root and new == len(nodes):
                nodes.append(forest.nodes[head])
            edges.append(Edge(new, step, children))
            weights.append(weight)
    return Forest(nodes, edges, weights)


def topped(forest: Forest, accept: Callable[[Edge], bool]) -> Forest:
    """The derivations whose last edge is accepted."""
    edges, root = zip(forest.edges, forest.weights, strict=True), forest.root
    return forest.reweighted(
        [-math.inf if edge.head == root and not accept(edge) else own for edge, own in edges]
    )


def using(forest: Forest, passage: Passage, names: Container[str], wanted: bool) -> Forest:
    """The derivations that do, or do not, use any of these schemata and rules."""
    words = passage.piece.words
    return product(
        forest,
        lambda chord, entry: [words[chord].entries[entry].tag.schema in names],
        lambda rule, left, right, _: left or right or rule in names,
        lambda _, used: used == wanted,
    )


# A node that lacks the chord is "clear" if only forward modifiers stand in it before the target.
_Phase = Literal["clear", "blocked", "waiting", "resolved"]


def resolving(forest: Forest, passage: Passage, chord: int, target: int) -> Forest:
    """The derivations in which a tension chord resolves to the point that `target` is in.

    The chord waits until it is in a left child, under a rule that does not share its resolution.
    It then resolves to the point that starts the right child, or at last to the piece's first.
    """
    theory, words = passage.theory, passage.piece.words

    def leaf(at: int, entry: int) -> list[_Phase]:
        if at == chord:
            return ["waiting"]
        between = chord < at < target
        return [
            "blocked" if between and words[at].entries[entry].modifier != "forward" else "clear"
        ]

    def join(rule: str, left: _Phase, right: _Phase, middle: int) -> _Phase | None:
        if right in ("waiting", "resolved"):
            return right
        if left == "waiting" and rule in theory.sharing_rules:
            return left
        if left in ("waiting", "resolved"):
            in_time = left == "resolved" or middle <= target
            return "resolved" if in_time and right == "clear" else None
        return "clear" if left == right == "clear" else "blocked"

    def accept(ending: str, phase: _Phase) -> bool:
        return phase == "resolved" or (target < chord and ending in theory.round_endings)

    return product(forest, leaf, join, accept)


def spelling(
    forest: Forest,
    spelt: Mapping[tuple[int, int], Sequence[Hashable]],
    target: Sequence[Hashable],
    stops: Container[int],
) -> Forest:
    """The derivations whose entries spell `target` from left to right, as far as one of `stops`.

    `spelt` gives what each (chord, entry) spells. A node's state is its stretch of the target.
    """
    sizes: dict[int, set[int]] = {}
    for head, step, _ in forest.edges:
        if isinstance(step, int):
            chord = forest.nodes[head].start
            sizes.setdefault(chord, set()).add(len(spelt[chord, step]))
    ordered = [sizes[chord] for chord in sorted(sizes)]
    least = [0, *itertools.accumulate(map(min, ordered))]
    most = [0, *itertools.accumulate(map(max, ordered))]
    shortest = min(stop for stop in range(len(target) + 1) if stop in stops)

    def leaf(chord: int, entry: int) -> Iterable[tuple[int, int]]:
        own = list(spelt[chord, entry])
        earliest = max(least[chord], shortest - (most[-1] - most[chord]))
        for start in range(earliest, min(most[chord], len(target)) + 1):
            if list(target[start : start + len(own)]) == own:
                yield start, start + len(own)

    return product(
        forest,
        leaf,
        lambda _, left, right, __: (left[0], right[1]) if left[1] == right[0] else None,
        lambda _, stretch: stretch[0] == 0 and stretch[1] in stops,
    )
