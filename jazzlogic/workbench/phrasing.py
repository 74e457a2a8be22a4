"""Conditions as people write them, such as `Db7 is a dominant; Db7 resolves to chord 3`."""

import re
from collections.abc import Iterator

from jazzlogic.charts import Chart
from jazzlogic.errors import Place, QueryError
from jazzlogic.workbench.conditions import (
    Condition,
    Ending,
    Form,
    Is,
    Path,
    Resolves,
    Schemata,
    Uses,
)

_CHORD = r"(?i:chord\s+)?(\S+)"
_POINT = re.compile(r"\s*\(\s*(-?\d{1,6})\s*,\s*(-?\d{1,6})\s*\)\s*([A-Za-z]+)\s*")
_EXAMPLES = (
    "a schema for each chord, `G7 is Dom`, `G7 resolves to C`, `uses RULE`, `ending NAME`, "
    "`form [...]` or `path (1,0)D (0,0)T`"
)


def read_conditions(text: str, chart: Chart, column: int = 1) -> tuple[Condition, ...]:
    """The conditions that `;` parts. An error's column counts from that of the text's start."""
    parts = re.finditer(r"[^;\s](?:[^;]*[^;\s])?", text)
    found = tuple(_condition(part[0], chart, column + part.start()) for part in parts)
    if not found:
        raise QueryError(f"a condition is missing; write {_EXAMPLES}", Place(column=column))
    return found


def _condition(text: str, chart: Chart, column: int) -> Condition:
    def chord(match: re.Match[str], group: int) -> int:
        return _chord(match[group], chart, Place(column=column + match.start(group)))

    if match := re.fullmatch(r"(?i:(?:logical )?form\s*)?(\[.*)", text):
        if match[1].count("(") != match[1].count(")") or not match[1].endswith("]"):
            problem = "this logical form's brackets do not balance"
            raise QueryError(problem, Place(column=column + match.start(1)))
        return Form(text, match[1])
    if match := re.fullmatch(r"(?i:path\b\s*|(?=\())(.*)", text):
        return Path(text, tuple(_points(match[1], column + match.start(1))))
    if match := re.fullmatch(r"(?i:ending)\s+(\S+)", text):
        return Ending(text, match[1])
    if match := re.fullmatch(r"(?i:uses)\s+(no\s+)?(.+)", text):
        return Uses(text, " ".join(match[2].split()), not match[1])
    if match := re.fullmatch(rf"{_CHORD}\s+is\s+(not\s+)?(.+)", text):
        return Is(text, chord(match, 1), " ".join(match[3].split()), not match[2])
    if match := re.fullmatch(rf"{_CHORD}\s+resolves\s+(?:on)?to\s+{_CHORD}", text):
        return Resolves(text, chord(match, 1), chord(match, 2))
    names = tuple(re.findall(r"[^\s|,]+", text.removeprefix("schemata ")))
    if not {"is", "resolves", "resolve", "to", "form"}.isdisjoint(names):
        raise QueryError(f"this is not a condition; write {_EXAMPLES}", Place(column=column))
    if len(names) != len(chart.chords):
        problem = (
            f"{len(chart.chords)} chords need as many schemata, and here are {len(names)}; "
            "`_` stands for any, and a chord that is held counts once"
        )
        raise QueryError(problem, Place(column=column))
    return Schemata(text, names)


def _chord(name: str, chart: Chart, place: Place) -> int:
    if re.fullmatch(r"[0-9]{1,9}", name):
        if not 1 <= int(name) <= len(chart.chords):
            raise QueryError(f"the chords are numbered from 1 to {len(chart.chords)}", place)
        return int(name) - 1
    found = [at for at, chord in enumerate(chart.chords) if chord.symbol == name]
    if not found:
        raise QueryError(f"the chart has no chord {name}", place)
    if len(found) > 1:
        choice = " or ".join(f"`chord {at + 1}`" for at in found[:4])
        raise QueryError(f"{name} comes {len(found)} times; write {choice}", place)
    return found[0]


def _points(text: str, column: int) -> Iterator[tuple[int, int, str]]:
    at = 0
    while at < len(text) or not at:
        if not (match := _POINT.match(text, at)):
            raise QueryError("expected a point such as (1,0)D", Place(column=column + at))
        yield int(match[1]), int(match[2]), match[3].upper()
        at = match.end()
