"""The geometry of the tonal space, as a grammar states it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jazzlogic.solver import bridge
from jazzlogic.solver.grammar import Grammar

Move = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Space:
    """By semitones: a root's place in the `block` at the origin, and the `nearest` move up.

    `tensions` gives, for each function that resolves, how far above its resolution it sounds.
    """

    block: Sequence[Move]
    nearest: Sequence[Move]
    tensions: Mapping[str, int]


@cache
def space_of(grammar: Grammar) -> Space:
    def answers(template: str, goal: str) -> list[tuple[int, int]]:
        return [tuple(row) for row in bridge.call(f"findall({template},{grammar.module}:({goal}))")]

    block = answers("[X,Y]", "between(0,11,R),once(in_block(R,(X,Y)))")
    nearest = answers("[X,Y]", "between(0,11,R),once(nearest(R,(X,Y)))")
    tensions = answers("[T,R]", "motion(_,F,Offset),function_text(F,T),pitch_class(Offset,R)")
    return Space(block, nearest, {str(function): root for function, root in tensions})
