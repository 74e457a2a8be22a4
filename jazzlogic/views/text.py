"""The terminal view."""

from jazzlogic.analysis.result import Analysis
from jazzlogic.terminal import printable
from jazzlogic.views import Options, View


def body(analysis: Analysis, options: Options) -> str:
    pairs = zip(analysis.chart.chords, options.chosen(analysis).chords, strict=True)
    return printable("".join(f"{c.symbol:10} {r.numeral:8} {r.schema}\n" for c, r in pairs))


VIEW = View(body, between="\n")
