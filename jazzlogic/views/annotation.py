"""The corpus's text edition, so that an analysis can be corrected and trained on."""

from jazzlogic.analysis.result import Analysis
from jazzlogic.corpus import Song, format_corpus
from jazzlogic.corpus.gold import labels_of
from jazzlogic.errors import OutputError
from jazzlogic.views import Options, View
from jazzlogic.views.outline import title_of

_HEAD = format_corpus([])


def body(analysis: Analysis, options: Options) -> str:
    grammar, chart = analysis.grammar, analysis.chart
    derivation = options.chosen(analysis).derivation
    if derivation is None:
        problem = "HMMPath made this reading, so it has no schemata to write as an annotation"
        raise OutputError(problem, analysis.place)
    labels = labels_of(grammar, grammar.look_up(chart), derivation)
    song = Song(title_of(analysis) or "untitled", chart, labels, derivation.ending)
    return format_corpus([song]).removeprefix(_HEAD)


VIEW = View(body, lambda title: _HEAD)
