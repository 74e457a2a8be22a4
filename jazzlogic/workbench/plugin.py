"""The pytest plugin: each case of a *.suite file is a test.

pytest imports this in every run, so the rest of jazzlogic is imported only for a suite.
"""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from jazzlogic.errors import JazzLogicError

if TYPE_CHECKING:
    from jazzlogic.solver.grammar import Grammar
    from jazzlogic.workbench.suite import Case


def pytest_addoption(parser: pytest.Parser) -> None:
    help = "the grammar for *.suite files; by default the folder they lie in, or the jazz grammar"
    parser.getgroup("jazzlogic").addoption("--jazzlogic-grammar", metavar="DIR", help=help)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "SuiteFile | None":
    if file_path.suffix.lower() == ".suite" and not file_path.name.startswith("."):
        return SuiteFile.from_parent(parent, path=file_path)
    return None


class SuiteFile(pytest.File):
    def collect(self) -> Iterator["CaseItem"]:
        from jazzlogic.workbench.suite import read_suite

        try:
            cases = read_suite(self.path).cases
        except JazzLogicError as error:
            raise self.CollectError(str(error)) from None
        grammar = cache(self._grammar)
        for case in cases:
            yield CaseItem.from_parent(self, name=case.name, case=case, grammar=grammar)

    def _grammar(self) -> "Grammar":
        from jazzlogic.solver.grammar import Grammar
        from jazzlogic.workbench.folder import grammar_above

        return Grammar(self.config.getoption("jazzlogic_grammar") or grammar_above(self.path))


class CaseItem(pytest.Item):
    def __init__(self, *, case: "Case", grammar: "Callable[[], Grammar]", **node: Any) -> None:
        super().__init__(**node)
        self.case, self.grammar = case, grammar

    def runtest(self) -> None:
        from jazzlogic.terminal import printable
        from jazzlogic.workbench.verdicts import run_case

        try:
            outcome = run_case(self.case, self.grammar())
        except JazzLogicError as error:
            raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None
        if outcome.status == "known failure":
            pytest.xfail(str(self.case.known_failure))
        if not outcome.ok:
            pytest.fail(printable(str(outcome)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, (self.case.place.line or 1) - 1, self.name
