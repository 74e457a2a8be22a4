"""Whether a grammar meets the expectations of one case."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from jazzlogic.analysis.result import Reading
from jazzlogic.errors import LimitError, QueryError
from jazzlogic.solver.grammar import Grammar
from jazzlogic.workbench.conditions import Condition, schemata_text
from jazzlogic.workbench.explain import explain_query
from jazzlogic.workbench.layout import difference, indented, reading_table
from jazzlogic.workbench.passage import ModelLike
from jazzlogic.workbench.query import Query
from jazzlogic.workbench.suite import Case, Expectation

_NO_PARSE = "the grammar finds no reading"


@dataclass(frozen=True, slots=True)
class Failure:
    """`update` is the value that would pass, where one may be written in its place."""

    expectation: Expectation
    report: str
    update: str | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """`witnesses` are the readings that met the case's `best` and `some` lines."""

    case: Case
    failures: tuple[Failure, ...]
    grammar: Grammar = field(repr=False)
    witnesses: tuple[Reading, ...] = field(repr=False)

    @property
    def status(self) -> Literal["passed", "failed", "known failure", "fixed"]:
        if self.case.known_failure:
            return "known failure" if self.failures else "fixed"
        return "failed" if self.failures else "passed"

    @property
    def ok(self) -> bool:
        """A known failure that now passes is not, so that its mark gets removed."""
        return self.status in ("passed", "known failure")

    def __str__(self) -> str:
        case = self.case
        lines = [f"{case.place}: {self.status}: {case.name}"]
        if self.status == "fixed":
            lines.append("  this passes now; remove its `known failure` line")
        if self.status == "failed":
            lines.append("  chords: " + " ".join(chord.symbol for chord in case.chart.chords))
            for failure in self.failures:
                lines.append(f"  line {failure.expectation.line}, {failure.expectation.kind}:")
                lines.append(indented(failure.report, 4))
        return "\n".join(lines)


def run_case(case: Case, grammar: Grammar, model: ModelLike = None) -> Outcome:
    query = Query(case.chart, grammar, model)
    results = [_judged(query, expectation) for expectation in case.expectations]
    failures = tuple(each for each in results if isinstance(each, Failure))
    witnesses = tuple(each for each in results if isinstance(each, Reading))
    return Outcome(case, failures, grammar, witnesses)


def _judged(query: Query, expectation: Expectation) -> Failure | Reading | None:
    obeying = query.where(*expectation.conditions)
    try:
        match expectation.kind:
            case "best":
                return _best(query, expectation)
            case "some":
                return obeying.example() or Failure(expectation, str(explain_query(obeying)))
            case "no" | "no parse":
                reading = obeying.example()
                return reading and _forbidden(query, expectation, reading)
            case "readings":
                return _count(query, expectation)
            case "fragment":
                return _fragment(query, expectation)
    except (QueryError, LimitError) as error:
        return Failure(expectation, error.message)


def _best(query: Query, expectation: Expectation) -> Failure | Reading:
    best = query.passage.best
    if best is None:
        return Failure(expectation, _NO_PARSE)
    if not expectation.conditions:
        return Failure(expectation, difference("", schemata_text(best)), schemata_text(best))
    values, reports = zip(*_compared(query, best, expectation.conditions), strict=True)
    if not any(reports):
        return best
    return Failure(expectation, "\n".join(filter(None, reports)), "; ".join(values))


def _compared(
    query: Query, best: Reading, conditions: tuple[Condition, ...]
) -> Iterator[tuple[str, str]]:
    """For each condition, its text as the reading would have it, and any difference."""
    for condition in conditions:
        remark = ""
        try:
            if condition.holds(best, query.passage):
                yield condition.text, ""
                continue
        except QueryError as error:
            remark = f"\n{error.message}"
        found = condition.found(best, query.passage)
        yield found, difference(condition.text, found) + remark


def _forbidden(query: Query, expectation: Expectation, reading: Reading) -> Failure:
    obeyed = f" has `{expectation.value}`" if expectation.value else " exists"
    table = reading_table(query.passage.chart, reading)
    return Failure(expectation, f"this reading{obeyed}\n{table}")


def _count(query: Query, expectation: Expectation) -> Failure | None:
    count = query.count()
    if expectation.value and count == expectation.number:
        return None
    if not count:
        return Failure(expectation, _NO_PARSE)
    return Failure(expectation, difference(expectation.value, str(count)), str(count))


def _fragment(query: Query, expectation: Expectation) -> Failure | None:
    if query.count(normal_form=False, category=expectation.value):
        return None
    likeliest = islice(query.fragments(normal_form=False), 100)
    categories = list(dict.fromkeys(tree.category.text for tree in likeliest))
    found = " or ".join(categories[:4]) or "no single category"
    return Failure(expectation, difference(expectation.value, found))
