"""A row for each chord of each reading."""

import csv
import io
from collections.abc import Iterable, Iterator

from jazzlogic.analysis.result import Analysis
from jazzlogic.views import Options, View
from jazzlogic.views.lettering import plain
from jazzlogic.views.outline import Outline, title_of

COLUMNS = (
    "title", "reading", "chord", "symbol", "root", "bar", "beat", "beats", "key", "numeral",
    "function", "schema", "stands_for", "tonic", "resolves_to", "confidence", "x", "y", "source",
)  # fmt: skip


def body(analysis: Analysis, options: Options) -> str:
    title = title_of(analysis)
    return _text(
        (title, rank, *row)
        for rank, reading in options.shown(analysis)
        for row in _rows(Outline(analysis, reading))
    )


def _rows(outline: Outline) -> Iterator[tuple[object, ...]]:
    points = {point.chord: point for point in outline.reading.path}
    for index, (chord, role) in enumerate(zip(outline.chart.chords, outline.roles, strict=True)):
        point = points[role.point]
        yield (
            index, chord.symbol, chord.root, chord.bar, chord.beat, chord.beats,
            outline.spelling.key_in_full(role.key), role.numeral, role.function, role.schema,
            role.stands_for, role.tonic, role.resolves_to, role.confidence, point.x, point.y,
            outline.reading.source,
        )  # fmt: skip


def _text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _inert(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + plain(cell)


VIEW = View(body, lambda title: _text([COLUMNS]))
