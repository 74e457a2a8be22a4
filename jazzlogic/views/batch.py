"""Many charts as one stream of text, or as a folder with a file for each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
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
    listing: tuple[str, ...]


Outcome = Rendered | JazzLogicError


def rendered(format: str, options: Options, analysis: Analysis) -> Rendered:
    listing: tuple[str, ...] = ()
    if format == "html":
        from jazzlogic.views import html

        listing = html.listing(analysis)
    body = view(format).body(analysis, options)
    return Rendered(body, analysis.place, analysis.chart.notes, listing)


def as_stream(format: str, outcomes: Iterable[Outcome], alone: bool) -> Iterator[str]:
    """One file's text, a chart at a time."""
    _, head, between, tail = view(format)
    if format == "html" and not alone:
        outcomes = _anchored_and_indexed(outcomes)
    first = True
    for outcome in outcomes:
        if isinstance(outcome, Rendered):
            yield (head(outcome.place.tune if alone else None) if first else between) + outcome.body
            first = False
        elif format == "json":
            from jazzlogic.views.json import failure

            yield failure(outcome)
    yield tail


def as_files(format: str, outcomes: Iterable[Outcome]) -> Iterator[tuple[str, str]]:
    """The name and the text of a file for each chart, and for pages their index."""
    contents = _Contents()
    for outcome in outcomes:
        name = contents.add(outcome)
        if isinstance(outcome, Rendered):
            yield name + SUFFIXES[format], view(format).whole(outcome.place.tune, outcome.body)
    if format == "html":
        yield "index.html", view(format).whole(None, contents.index("{}.html"))


def _anchored_and_indexed(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """The index is known only at the end, and the page's style lifts it to the top."""
    contents = _Contents()
    for outcome in outcomes:
        name = contents.add(outcome)
        if isinstance(outcome, Rendered):
            yield outcome._replace(body=f'<a id="{name}"></a>\n{outcome.body}')
    yield Rendered(contents.index("#{}"), Place(), (), ())


class _Contents:
    """Gives each chart a name that is safe in a file system and in a link, and its own."""

    def __init__(self) -> None:
        self.uses = Counter({"index": 1})
        self.listed: list[tuple[str, tuple[str, ...]]] = []
        self.failures: list[str] = []

    def add(self, outcome: Outcome) -> str:
        if isinstance(outcome, JazzLogicError):
            self.failures.append(str(outcome))
            return ""
        title = outcome.place.tune or Path(outcome.place.file or "").stem
        name = "-".join(re.findall(r"[^\W_]+", title.replace("'", "").casefold()))[:60] or "chart"
        self.uses[name] += 1
        if self.uses[name] > 1:
            name += f"_{self.uses[name]}"
        if outcome.listing:
            self.listed.append((name, outcome.listing))
        return name

    def index(self, link: str) -> str:
        from jazzlogic.views import html

        return html.index([(link.format(name), row) for name, row in self.listed], self.failures)
