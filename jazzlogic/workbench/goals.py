"""Users' Prolog goals, run on a reading. The goal is code; the values given with it are data."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from jazzlogic import limits
from jazzlogic.analysis.result import Analysis, Reading
from jazzlogic.charts import Chart
from jazzlogic.errors import LimitError, Place, QueryError
from jazzlogic.solver.bridge import LOOP_LIMIT, atom, listed
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import steps_term
from jazzlogic.workbench.passage import ask, unknown

Value: TypeAlias = "str | int | float | Term | Sequence[Value] | None"


@dataclass(frozen=True, slots=True)
class Term:
    """A compound term, such as Term("node", (0, 3))."""

    name: str
    arguments: tuple[Value, ...]

    def __str__(self) -> str:
        if _is_infix(self):
            sides = (
                f"({each})" if _is_infix(each) else value_text(each) for each in self.arguments
            )
            return self.name.join(sides)
        return f"{self.name}({', '.join(map(value_text, self.arguments))})"


@dataclass(frozen=True, slots=True)
class Answer:
    """One way to satisfy a goal. `answer["X"]` is the value of its variable X.

    Atoms and strings come back as str, lists as tuples, and an unbound variable as None.
    """

    values: Mapping[str, Value]
    chart: Chart = field(repr=False)
    reading: Reading = field(repr=False)

    def __getitem__(self, variable: str) -> Any:
        return self.values[variable]


class Goal:
    """A goal that has been read without a syntax error. It can be pickled."""

    def __init__(self, text: str, grammar: Grammar, values: Mapping[str, Value]) -> None:
        self.text = text
        kind, *reply = ask("goals", f"variables({grammar.extra('vocabulary')},{atom(text)})")
        if kind == "syntax":
            raise QueryError(reply[0], self._place(reply[1]))
        if strangers := [name for name in values if name not in reply[0]]:
            raise QueryError(f"the goal has no variable {strangers[0]}")
        self.wanted = [name for name in reply[0] if name not in values and name[0] != "_"]
        given = listed(f"{atom(name)}=({_written(value)})" for name, value in values.items())
        self._term = f"goal({atom(text)},{given},{listed(map(atom, self.wanted))})"

    def answers(self, analysis: Analysis) -> list[Answer]:
        """The distinct answers on the analysis's best reading. HMMPath's has none."""
        grammar, chart, reading = analysis.grammar, analysis.chart, analysis.best
        if reading.derivation is None:
            return []
        steps = steps_term(grammar.look_up(chart), reading.derivation)
        stated = f"reading({grammar.module},{steps},{listed(_facts(chart, reading))})"
        most = f"{limits.GOAL_INFERENCES}-{limits.GOAL_ANSWERS}"
        call = f"answers({grammar.extra('vocabulary')},{self._term},{stated},{most})"
        match ask("goals", call, LOOP_LIMIT + limits.GOAL_INFERENCES):
            case ["ok", rows]:
                bound = (dict(zip(self.wanted, map(_value, row), strict=True)) for row in rows)
                return [Answer(values, chart, reading) for values in bound]
            case ["limit", what]:
                limit = limits.GOAL_ANSWERS if what == "answers" else limits.GOAL_INFERENCES
                problem = f"the goal was stopped at its limit of {limit:,} {what}"
                raise LimitError(problem, analysis.place)
            case ["unknown", name, arity, known]:
                error = unknown("predicate", f"{name}/{arity}", (f"{n}/{a}" for n, a in known))
                found = re.search(rf"\b{re.escape(name)}\b", self.text)
                raise QueryError(error.message, found and self._place(found.start()))
            case reply:
                raise QueryError(f"the goal stopped with an error: {reply[1]}")

    def _place(self, offset: int) -> Place:
        lines = self.text[:offset].split("\n")
        return Place("the goal", len(lines), len(lines[-1]) + 1)


def value_text(value: Value) -> str:
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(value_text, value))}]"
    return "_" if value is None else str(value)


def _is_infix(value: Value) -> bool:
    return isinstance(value, Term) and len(value.arguments) == 2 and not value.name[:1].isalpha()


def _facts(chart: Chart, reading: Reading) -> Iterator[str]:
    """The reading as vocabulary.pl declares it. goals.pl adds the derivation's nodes."""
    places = {point.chord: (point.x, point.y) for point in reading.path}
    yield f"ending({_written(reading.ending)})"
    for at, (chord, role) in enumerate(zip(chart.chords, reading.chords, strict=True)):
        rows: dict[str, tuple[Value, ...]] = {
            "symbol": (chord.symbol,),
            "bar": (chord.bar,),
            "schema": (role.schema,),
            "function": (role.function,),
            "numeral": (role.numeral,),
            "stands_for": (role.stands_for,),
            "tonic": (role.tonic,),
            "key": (role.key.root, role.key.mode),
            "point": (role.point,),
            "resolves": (role.resolves_to,),
            "position": places[role.point],
        }
        yield from (
            _written(Term(name, (at, *row))) for name, row in rows.items() if None not in row
        )


def _written(value: Value) -> str:
    match value:
        case None:
            return "_"
        case bool():
            return str(value).lower()
        case int():
            return f"{value:d}"
        case float() if math.isfinite(value):
            return f"{value:.17e}"
        case str():
            return atom(value)
        case Term(name, arguments):
            return f"{atom(name)}({','.join(map(_written, arguments))})"
        case list() | tuple():
            return listed(map(_written, value))
    raise QueryError(f"a goal takes text, finite numbers, lists and Terms, and not {value!r}")


def _value(sent: Any) -> Value:
    match sent:
        case ["float", text]:
            return float(text)
        case ["list", *items]:
            return tuple(map(_value, items))
        case ["term", name, *arguments]:
            return Term(name, tuple(map(_value, arguments)))
    plain: Value = sent
    return plain
