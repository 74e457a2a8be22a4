"""HMMPath: a point and a function for each chord, with no grammar.

The naive path goes to the nearest point that sounds like each chord's root. A state says how the
analysis departs from it: by a substitution, or by going to that pitch in another block.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jazzlogic.solver.meaning import Point
from jazzlogic.solver.space import Space
from jazzlogic.solver.terms import Piece


class State(NamedTuple):
    """`offset` leads from the written root to the point's, and `x` and `y` to the right block."""

    function: str
    offset: int
    x: int
    y: int


def states_of(
    space: Space, piece: Piece, points: Sequence[Point], roots: Sequence[int]
) -> list[State]:
    """The states that give each chord its point, which sounds like its item of `roots`."""
    states = []
    for at, (word, point, root) in enumerate(zip(piece.words, points, roots, strict=True)):
        x, y = _naive(space, root, (points[at - 1], roots[at - 1]) if at else None)
        states.append(State(point.function, (root - word.root) % 12, point.x - x, point.y - y))
    return states


def points_of(space: Space, piece: Piece, states: Sequence[State]) -> Iterator[tuple[Point, int]]:
    """Each chord's point and its root. Neighbours with one place and function share a point."""
    before: tuple[Point, int] | None = None
    for chord, (word, state) in enumerate(zip(piece.words, states, strict=True)):
        root = (word.root + state.offset) % 12
        x, y = _naive(space, root, before)
        point = Point(chord, x + state.x, y + state.y, state.function)
        if before is None or point[1:] != before[0][1:]:
            before = point, root
        yield before


def _naive(space: Space, root: int, before: tuple[Point, int] | None) -> tuple[int, int]:
    if before is None:
        return space.block[root]
    point, last_root = before
    x, y = space.nearest[(root - last_root) % 12]
    return point.x + x, point.y + y
