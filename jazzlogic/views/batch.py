"""Many charts as one stream of text, or as a folder with a file for each."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from jazzlogic.analysis.result import Analysis
from jazzlogic.errors import JazzLogicError, Place
from jazzlogic.views import SUFFIXES, Options, view


class Rendered(NamedTuple):
    """One chart's part of the output, with what messages and an index say of the chart."""

    body: str
    place: Place
    notes: tuple[str, ...]


Outcome = Rendered | JazzLogicError


def rendered(format: str, options: Options, analysis: Analysis) -> Rendered:
    return Rendered(view(format).body(analysis, options), analysis.place, analysis.chart.notes)


def as_stream(format: str, outcomes: Iterable[Outcome]) -> Iterator[str]:
    """One file's text, a chart at a time."""
    _, lead, between, tail = view(format)
    for outcome in outcomes:
        if isinstance(outcome, Rendered):
            yield lead + outcome.body
            lead = between
        elif format == "json":
            from jazzlogic.views.json import failure

            yield failure(outcome)
    yield tail


def as_files(format: str, outcomes: Iterable[Outcome]) -> Iterator[tuple[str, str]]:
    """The name and the text of a file for each chart."""
    _, head, _, tail = view(format)
    name_for = _namer()
    for outcome in outcomes:
        if isinstance(outcome, Rendered):
            yield name_for(outcome.place) + SUFFIXES[format], head + outcome.body + tail


def _namer() -> Callable[[Place], str]:
    """Names that are safe in any file system and in a link, and never the same twice."""
    uses = {"index": 1}

    def name_for(place: Place) -> str:
        title = place.tune or Path(place.file or "").stem
        name = "-".join(re.findall(r"[^\W_]+", title.replace("'", "").lower()))[:60] or "chart"
        uses[name] = uses.get(name, 0) + 1
        return name if uses[name] == 1 else f"{name}_{uses[name]}"

    return name_for
