"""Adaptive supertagging: offer the chart few entries, and more only if it finds no parse."""

import math
from collections.abc import Iterable, Sequence

from jazzlogic.errors import LimitError
from jazzlogic.models.surface import Floats
from jazzlogic.solver.chart import Beam, Lattice, build_forest
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece

Round = tuple[float, Beam]  # the least probability on offer, as a share of a chord's best

ROUNDS: Sequence[Round] = (
    (2e-3, Beam(width=9, cell=8, column=16)),
    (1e-5, Beam(width=16, cell=10, column=20)),
    (0.0, Beam(width=1000, cell=12, column=24)),
)


def lattice_of(marginals: Sequence[Floats], least: float) -> Lattice:
    """Each chord's likely entries, weighted by their log-probability."""
    lattice = []
    for row in marginals:
        chances = row.tolist()
        floor = least * max(chances, default=0)
        lattice.append({at: math.log(p + 1e-30) for at, p in enumerate(chances) if p >= floor})
    return lattice


def parse_adaptively(
    grammar: Grammar, piece: Piece, marginals: Sequence[Floats], rounds: Sequence[Round] = ROUNDS
) -> Forest | None:
    """The forest of the first round that derives the piece within its budget."""
    attempts = ((lattice_of(marginals, least), beam) for least, beam in rounds)
    return first_forest(grammar, piece, attempts)


def first_forest(
    grammar: Grammar, piece: Piece, attempts: Iterable[tuple[Lattice, Beam]], scorer: str = "none"
) -> Forest | None:
    for lattice, beam in attempts:
        try:
            forest = build_forest(grammar, piece, lattice, beam, scorer=scorer)
        except LimitError:
            return None
        if forest:
            return forest
    return None
