"""What the grammar's semantics makes of one derivation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from jazzlogic.charts.chart import Key, Mode
from jazzlogic.solver import bridge
from jazzlogic.solver.bridge import atom, listed
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Category, Derivation, Entry, Piece, Word


class Point(NamedTuple):
    """A point of the tonal space, named by the index of its first chord."""

    chord: int
    x: int
    y: int
    function: str


class Arc(NamedTuple):
    """A tension depends on its resolution, and a tonic on nothing, with its root as the label."""

    point: int
    head: int | None
    label: str | int


class Cadence(NamedTuple):
    """Points that lead to one goal: their own last point, the piece's start, or an implied one."""

    goal: Literal["point", "start", "implied"]
    root: int
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Meaning:
    """`owners` names the point that each chord belongs to."""

    logical_form: str
    owners: tuple[int, ...]
    cadences: tuple[Cadence, ...]
    dependencies: tuple[Arc, ...]

    @property
    def path(self) -> tuple[Point, ...]:
        return tuple(point for cadence in self.cadences for point in cadence.points)

    def by_chord(self, entries: Sequence[Entry]) -> list[tuple[str, int | None]]:
        """Each chord's function and resolution. A modifier has its point's function, and none."""
        functions = {point.chord: point.function for point in self.path}
        heads = {arc.point: arc.head for arc in self.dependencies}
        return [
            (functions[point], None if entry.modifier else heads[point])
            for entry, point in zip(entries, self.owners, strict=True)
        ]


@dataclass(frozen=True, slots=True)
class Constituent:
    """A node of a derivation, over the chords from `start` up to `end`.

    `rule` is the combinator that made it or, for a single chord, the schema. The logical form
    of a node over hundreds of chords is left out, as `…`.
    """

    start: int
    end: int
    rule: str
    category: Category
    logical_form: str
    children: tuple["Constituent", ...]

    def walk(self) -> Iterator["Constituent"]:
        """This node and all below it, parents first, from left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def postfix(self) -> list["Constituent"]:
        """This node and all below it, children first, as a derivation's steps make them."""
        return sorted(self.walk(), key=lambda node: (node.end, -node.start))


class Stay(NamedTuple):
    """A run of cadences onto one tonic, whose chord has this `type`."""

    key: Key
    type: str
    bars: float
    approach: Sequence[Word]


def interpret(grammar: Grammar, piece: Piece, derivation: Derivation) -> Meaning:
    """The logical form, path and dependencies of a derivation of a whole piece."""
    text, owners, rows = bridge.call(
        f"reading:meaning({grammar.module},{steps_term(piece, derivation)})"
    )
    cadences = tuple(
        Cadence(goal, root, tuple(Point(*row[:4]) for row in points)) for goal, root, points in rows
    )
    arcs = tuple(Arc(row[0], row[4], row[5]) for _, _, points in rows for row in points)
    return Meaning(text, tuple(owners), cadences, arcs)


def constituents(grammar: Grammar, piece: Piece, derivation: Derivation) -> tuple[Constituent, ...]:
    """The trees that the derivation's ending takes, or the one tree of a fragment."""
    rows = bridge.call(f"reading:nodes({grammar.module},{steps_term(piece, derivation)})")
    categories = grammar.categories([id_ for id_, _ in rows])
    stack: list[Constituent] = []
    for step, category, (_, form) in zip(derivation.steps, categories, rows, strict=True):
        if isinstance(step, int):
            chord = stack[-1].end if stack else 0
            schema = piece.words[chord].entries[step].tag.schema
            stack.append(Constituent(chord, chord + 1, schema, category, form, ()))
        else:
            left, right = stack[-2:]
            stack[-2:] = [Constituent(left.start, right.end, step, category, form, (left, right))]
    return tuple(stack)


def written_terms(grammar: Grammar, piece: Piece, derivation: Derivation) -> tuple[str, list[str]]:
    """The logical form and each step's sign, as Prolog text that can share one clause."""
    form, *signs = bridge.call(f"reading:written({grammar.module},{steps_term(piece, derivation)})")
    return form, signs


def local_keys(grammar: Grammar, home: Key, stays: Sequence[Stay]) -> list[tuple[int, Key]]:
    """For each stay, how many chords are still in the key before, and the key of the rest."""
    terms = listed(
        f"stay({_key_term(stay.key)},{atom(stay.type)},{stay.bars:.3f},"
        f"{listed(word.term for word in stay.approach)})"
        for stay in stays
    )
    rows = bridge.call(f"reading:local_keys({grammar.module},{_key_term(home)},{terms})")
    return [(pivot, Key(root, mode)) for pivot, root, mode in rows]


def expected_mode(grammar: Grammar, cadence: Sequence[Word]) -> Mode:
    """The mode of the tonic that these chords lead to, where it never sounds."""
    chords = listed(word.term for word in cadence)
    mode: Mode = bridge.call(f"reading:expected_mode({grammar.module},{chords})")
    return mode


def steps_term(piece: Piece, derivation: Derivation) -> str:
    """The derivation as reading.pl takes it."""
    words = iter(piece.words)
    rules = {step: f"rule({atom(step)})" for step in set(derivation.steps) if isinstance(step, str)}
    steps = [
        next(words).entries[step].id if isinstance(step, int) else rules[step]
        for step in derivation.steps
    ]
    if derivation.ending:
        steps.append(f"ending({atom(derivation.ending)})")
    return listed(steps)


def _key_term(key: Key) -> str:
    return f"key({key.root},{key.mode})"
