"""Suite files: a name, chords and expectations for each case, one field a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from jazzlogic.charts import Chart, read_string
from jazzlogic.charts.places import located
from jazzlogic.charts.tidy import tidy
from jazzlogic.errors import JazzLogicError, Place, SuiteError
from jazzlogic.files import StrPath, read_text
from jazzlogic.parser import as_chart
from jazzlogic.workbench.conditions import Condition
from jazzlogic.workbench.folder import is_suite
from jazzlogic.workbench.phrasing import read_conditions

VERSION = 1
VERSION_LINE = "# jazzlogic suite format"

_FIELD = re.compile(
    r"\s*(test|chords|readings|fragment|known failure|no parse|best|some|no)"
    r"(?: reading)?\s*(?::\s*|$)",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"^\s*#|\s#(?:\s|$)")
_FIELDS = "test, chords, best, some, no, readings, fragment, no parse or known failure"

Kind = Literal["best", "some", "no", "readings", "fragment", "no parse"]


@dataclass(frozen=True, slots=True)
class Expectation:
    """One line of a case. `value` starts at `column`, and is empty where `--update` is to fill."""

    kind: Kind
    value: str
    line: int
    column: int
    conditions: tuple[Condition, ...] = ()

    def __str__(self) -> str:
        return f"{self.kind}: {self.value}" if self.value else self.kind

    @property
    def number(self) -> int:
        return int(re.sub(r"\D", "", self.value))


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    place: Place
    chart: Chart
    expectations: tuple[Expectation, ...]
    known_failure: str | None = None


@dataclass(frozen=True, slots=True)
class Suite:
    path: Path
    text: str = field(repr=False)
    cases: tuple[Case, ...]


@dataclass(frozen=True, slots=True)
class _Line:
    field: str
    value: str
    number: int
    column: int


def read_suite(path: StrPath) -> Suite:
    return parse_suite(read_text(path, SuiteError), path)


def parse_suite(text: str, path: StrPath) -> Suite:
    """The cases in a suite's text. SuiteError gives the line and column of a fault."""
    try:
        with located(file=str(path)):
            cases = tuple(_case(lines, str(path)) for lines in _blocks(text))
    except JazzLogicError as error:
        raise SuiteError(error.message, error.place) from None
    return Suite(Path(path), text, cases)


def suite_files(paths: Iterable[StrPath]) -> list[Path]:
    """The files themselves, and the suites anywhere in the folders."""
    files = []
    for path in map(Path, paths):
        inside = sorted(filter(is_suite, path.rglob("*"))) if path.is_dir() else [path]
        if not inside:
            raise SuiteError("there is no *.suite file in this folder", Place(str(path)))
        files += inside
    return list(dict.fromkeys(files))


def with_value(line: str, value: str) -> str:
    """The line of an expectation with another value, and with its comment."""
    content = _content(line).rstrip()
    head = re.match(r"[^:]*:\s*", content)
    return (
        (head[0] if head else f"{content}:").removesuffix(" ") + " " + value + line[len(content) :]
    )


def _content(line: str) -> str:
    comment = _COMMENT.search(line)
    return line[: comment.start()] if comment else line


def _blocks(text: str) -> list[list[_Line]]:
    blocks: list[list[_Line]] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = tidy(raw).replace("\n", " ")
        version = re.fullmatch(rf"\s*{VERSION_LINE}\s+(\S+)\s*", line, re.IGNORECASE)
        if version and version[1] != str(VERSION):
            problem = f"this is suite format {version[1]}, and this jazzlogic reads {VERSION}"
            raise SuiteError(problem, Place(line=number, column=version.start(1) + 1))
        if not (content := _content(line).rstrip()):
            continue
        start = Place(line=number, column=len(content) - len(content.lstrip()) + 1)
        if not (match := _FIELD.match(content)):
            raise SuiteError(f"expected a field and a colon: {_FIELDS}", start)
        name = match[1].lower()
        if name == "test":
            blocks.append([])
        elif not blocks:
            raise SuiteError("a case starts with its name, as in `test: A perfect cadence`", start)
        blocks[-1].append(_Line(name, content[match.end() :], number, match.end() + 1))
    return blocks


def _case(lines: list[_Line], file: str) -> Case:
    title, *rest = lines
    place = Place(file, title.number, 1)
    chords = [line for line in rest if line.field == "chords"]
    excuses = [line.value or "no reason given" for line in rest if line.field == "known failure"]
    claims = [line for line in rest if line.field not in ("chords", "known failure")]
    for given, what in ((title.value, "name"), (chords, "`chords:` line"), (claims, "expectation")):
        if not given:
            raise SuiteError(f"this case has no {what}", place)
    chart = replace(_chart(chords), title=title.value, source=file)
    expectations = tuple(_expectation(line, chart) for line in claims)
    return Case(title.value, replace(place, column=None), chart, expectations, *excuses[:1])


def _chart(lines: list[_Line]) -> Chart:
    try:
        return as_chart(read_string("\n".join(line.value for line in lines), format="text")[0])
    except JazzLogicError as error:
        line = lines[min(error.place.line or 1, len(lines)) - 1]
        column = line.column + (error.place.column or 1) - 1
        raise SuiteError(error.message, Place(line=line.number, column=column)) from None


def _expectation(line: _Line, chart: Chart) -> Expectation:
    def made(kind: Kind, *conditions: Condition) -> Expectation:
        return Expectation(kind, line.value, line.number, line.column, conditions)

    with located(line=line.number, column=line.column):
        match line.field:
            case "best" if not line.value:
                return made("best")
            case "best" | "some" | "no" as kind:
                return made(kind, *read_conditions(line.value, chart, line.column))
            case "readings" if re.fullmatch(
                r"[0-9]{0,999}|[0-9]{1,3}(,[0-9]{3}){1,333}", line.value
            ):
                return made("readings")
            case "fragment" if line.value:
                return made("fragment")
            case "no parse" if not line.value:
                return made("no parse")
        wanted = {"readings": "a whole number", "fragment": "a category"}.get(line.field, "nothing")
        raise SuiteError(f"expected {wanted} after `{line.field}`")
