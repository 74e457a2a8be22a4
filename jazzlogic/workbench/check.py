"""Checking a grammar folder: first its files, then its lexicon, then its normal form."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jazzlogic import paths
from jazzlogic.charts.chart import CHORD_TYPES
from jazzlogic.errors import GrammarError, LimitError, Place
from jazzlogic.files import StrPath
from jazzlogic.solver.bridge import atom, listed
from jazzlogic.solver.grammar import FRONT_DOOR, Grammar, load_file, new_module, read_sources
from jazzlogic.workbench.normal_form import normal_form_faults
from jazzlogic.workbench.passage import ask

_DOORS = (FRONT_DOOR, "vocabulary.pl", "diagnosis.pl")


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault in a grammar. A `warning` is SWI-Prolog's, such as a variable used only once."""

    message: str
    place: Place
    warning: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {'warning: ' * self.warning}{self.message}"


def check_grammar(folder: StrPath | None = None) -> list[Finding]:
    """Every fault of the first stage that has any, since later ones would only echo them."""
    home = Path(folder or paths.GRAMMAR)
    findings: list[Finding] = []
    stages = _stages(home, read_sources(home))
    try:
        while all(each.warning for each in findings) and (stage := next(stages, None)) is not None:
            findings += stage
    except (GrammarError, LimitError) as error:
        file = Path(error.place.file or "").name
        inside = home / file if file.endswith(".pl") else home
        findings.append(Finding(error.message, Place(str(inside), error.place.line)))
    return sorted(dict.fromkeys(findings), key=lambda f: (f.place.file or "", f.place.line or 0))


def _stages(home: Path, sources: dict[str, str]) -> Iterator[list[Finding]]:
    def findings(rows: list[Any]) -> list[Finding]:
        return [
            Finding(text, Place(str(home / place[0]), place[1]) if place else Place(str(home)))
            for text, *place in rows
        ]

    # A load of its own, since a Grammar stops at the first error.
    module = new_module()
    for door in _DOORS:
        messages = load_file(module, home, sources, door)
        yield [Finding(each.message, each.place, kind == "warning") for kind, each in messages]
    yield findings(ask("faults", f"undefined({module})"))
    types = listed(map(atom, CHORD_TYPES))
    yield findings(ask("faults", f"diagnosed({module},{atom(f'{module}/diagnosis')},{types})"))
    grammar = Grammar(home)
    _ = grammar.neighbours
    yield findings(normal_form_faults(grammar))
