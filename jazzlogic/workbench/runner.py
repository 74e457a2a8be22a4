"""Running suites, updating them, and finding what they leave untested."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jazzlogic.errors import Place, SuiteError
from jazzlogic.files import StrPath, read_bytes, read_text, write_atomically
from jazzlogic.solver.grammar import Grammar, GrammarLike, as_grammar
from jazzlogic.workbench.conditions import Schemata, names_in
from jazzlogic.workbench.folder import grammar_above, tests_of
from jazzlogic.workbench.passage import ModelLike, as_model
from jazzlogic.workbench.query import Query
from jazzlogic.workbench.suite import Suite, parse_suite, read_suite, suite_files, with_value
from jazzlogic.workbench.verdicts import Outcome, run_case


@dataclass(frozen=True, slots=True)
class Results:
    """`updated` counts the lines that were rewritten before these outcomes were reached."""

    outcomes: tuple[Outcome, ...]
    updated: int = 0

    @property
    def ok(self) -> bool:
        return all(outcome.ok for outcome in self.outcomes)

    def unused(self) -> list[str]:
        """The schemata, rules and endings in no derivation of a reading that a case expects."""
        unused: dict[str, None] = {}
        for grammar in dict.fromkeys(outcome.grammar for outcome in self.outcomes):
            outcomes = [outcome for outcome in self.outcomes if outcome.grammar == grammar]
            unused |= dict.fromkeys(_unused(grammar, outcomes))
        return list(unused)

    def __str__(self) -> str:
        tally = Counter(outcome.status for outcome in self.outcomes)
        counts = [f"{tally.pop('passed', 0)} passed"]
        counts += [f"{count} {status}" for status, count in sorted(tally.items())]
        counts += [f"{self.updated} updated"] * bool(self.updated)
        reports = [str(outcome) for outcome in self.outcomes if not outcome.ok]
        return "\n\n".join([*reports, ", ".join(counts)])


def run_suites(
    *paths: StrPath,
    grammar: GrammarLike = None,
    model: ModelLike = None,
    names: Sequence[str] = (),
    update: bool = False,
) -> Results:
    """Run suite files and folders of them; by default, the grammar's own.

    With no grammar given, a suite inside a grammar folder tests that one. `names` keeps the cases
    whose name holds any of them. `update` rewrites the `best` and `readings` lines that differ.
    """
    given = None if grammar is None else as_grammar(grammar)
    load, loaded_model = cache(Grammar), as_model(model)

    def run(suite: Suite) -> list[Outcome]:
        own = given or load(grammar_above(suite.path))
        cases = (case for case in suite.cases if _named(case.name, names))
        return [run_case(case, own, loaded_model) for case in cases]

    outcomes, updated = [], 0
    for suite in list(
        map(read_suite, suite_files(paths or [tests_of(given.folder if given else None)]))
    ):
        found = run(suite)
        if update and (values := _updates(found)):
            found = run(_rewritten(suite, values))
            updated += len(values)
        outcomes += found
    if not outcomes:
        wanted = f" has {' or '.join(map(repr, names))} in its name" if names else " was found"
        raise SuiteError(f"no case{wanted}")
    return Results(tuple(outcomes), updated)


def _named(name: str, parts: Sequence[str]) -> bool:
    return not parts or any(part.casefold() in name.casefold() for part in parts)


def _updates(outcomes: Iterable[Outcome]) -> dict[int, str]:
    return {
        failure.expectation.line: failure.update
        for outcome in outcomes
        if outcome.status == "failed"
        for failure in outcome.failures
        if failure.update
    }


def _rewritten(suite: Suite, values: dict[int, str]) -> Suite:
    lines = suite.text.split("\n")
    for number, value in values.items():
        lines[number - 1] = with_value(lines[number - 1], value)
    new = parse_suite("\n".join(lines), suite.path)
    if read_text(suite.path, SuiteError) != suite.text:
        raise SuiteError("was edited during the run, so it is not updated", Place(str(suite.path)))
    save_text(suite.path, new.text)
    return new


def save_text(path: Path, text: str) -> None:
    """Replace a suite all at once, with the line ends that it had."""
    windows = path.exists() and b"\r\n" in read_bytes(path, SuiteError)
    write_atomically(path, text.replace("\n", "\r\n") if windows else text)


def _unused(grammar: Grammar, outcomes: Sequence[Outcome]) -> list[str]:
    expected = [(each.case.chart, reading) for each in outcomes for reading in each.witnesses]
    used = {name for _, reading in expected for name in (*names_in(reading), reading.ending)}
    for chart, reading in expected:
        if used.issuperset(grammar.rules):
            break
        schemata = tuple(str(role.schema) for role in reading.chords)
        query = Query(chart, grammar).where(Schemata("", schemata))
        forest = query.forest(query.lattice(weighted=False), normal_form=False)
        used.update(
            str(edge.step) for edge in forest.edges if edge.tails and edge.head < forest.root
        )
    names = dict.fromkeys([*grammar.schemata, *grammar.rules, *grammar.endings])
    return [name for name in names if name not in used]
