"""A page that needs nothing else: every picture of every reading, linked chord by chord."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from jazzlogic.analysis.result import Analysis
from jazzlogic.views import Options, View, pictures, remarks
from jazzlogic.views.lettering import plain
from jazzlogic.views.outline import Outline, title_of
from jazzlogic.views.spelling import Spelling

_TEMPLATES = Environment(
    loader=PackageLoader("jazzlogic.views"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_TEMPLATES.filters["plain"] = plain
_TEMPLATES.globals.update(pictures=pictures, remarks=remarks)


def body(analysis: Analysis, options: Options) -> str:
    outlines = [(rank, Outline(analysis, reading)) for rank, reading in options.shown(analysis)]
    return _filled("chart", title=_title(analysis), chart=analysis.chart, outlines=outlines)


def listing(analysis: Analysis) -> tuple[str, ...]:
    """A chart's row in the index."""
    chart = analysis.chart
    key = Spelling(chart, analysis.key).key_in_full(analysis.key)
    return _title(analysis), plain(chart.composer or ""), key, str(chart.bars or "")


def index(rows: Sequence[tuple[str, Sequence[str]]], failures: Sequence[str]) -> str:
    """Each row is a link and a `listing`."""
    return _filled("index", rows=rows, failures=failures)


def _title(analysis: Analysis) -> str:
    return title_of(analysis) or "Harmonic analysis"


def _filled(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(f"{template}.html").render(values)


VIEW = View(body, lambda title: _filled("head", title=title), tail="</body>\n</html>\n")
