"""Harte's .lab files: a start, an end and a chord label a line."""

import re
from collections.abc import Iterator

from jazzlogic.charts.chart import Chart
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.timed import Span, chart_of, seconds
from jazzlogic.charts.places import located
from jazzlogic.charts.symbols import parse_symbol
from jazzlogic.errors import ChartError

_SEPARATORS = (r"\s*;\s*", r"\s+", r"\s*,\s*")
_NEXT_COLUMN = r"[\s,;](?![^(]*\))"  # not a comma inside a label's brackets


def read(text: str) -> Iterator[Tune]:
    yield Tune(None, lambda: _chart(text))


def _chart(text: str) -> Chart:
    spans: list[Span] = []
    for number, line in enumerate(text.split("\n"), 1):
        row = line[:200].replace('"', "").strip(" \t;,")
        heading = not spans and not re.match(r"[-\d.]+[\s,;]+[-\d.]", row)
        if row and not row.startswith("#") and not heading:
            with located(line=number):
                spans.append(_span(row))
    return chart_of(spans, [])


def _span(row: str) -> Span:
    for separator in _SEPARATORS:
        cells = re.split(separator, row, maxsplit=2)
        if len(cells) == 3:
            start, end = (seconds(cell.rstrip(",")) for cell in cells[:2])
            if end < start:
                raise ChartError("the chord ends before it starts")
            return Span(start, end, parse_symbol(re.split(_NEXT_COLUMN, cells[2])[0]))
    raise ChartError("a line needs a start, an end and a chord, such as '0.0 1.5 C:maj7'")
