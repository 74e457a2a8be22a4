"""A Prolog fact for each reading, in the grammar's own terms."""

from collections.abc import Iterable, Iterator

from jazzlogic.analysis.result import Analysis, Reading
from jazzlogic.solver.bridge import atom
from jazzlogic.solver.meaning import written_terms
from jazzlogic.views import Options, View

_HEAD = """\
% reading(Title, Rank, Properties). Chords count from 0, and roots from C = 0.
%
%   chord(Index, Symbol, Chord, Numeral, Key)
%   point(Index, (X, Y), Function)
%   arc(Point, Head, Label)
%   node(From, To, Rule, Category : LogicalForm), children first. A chord's Rule is its schema.
"""


def body(analysis: Analysis, options: Options) -> str:
    title = atom(analysis.title or "")
    return "".join(
        f"\nreading({title}, {rank}, {_list(_properties(analysis, reading), 1)}).\n"
        for rank, reading in options.shown(analysis)
    )


def _properties(analysis: Analysis, reading: Reading) -> Iterator[str]:
    piece = analysis.grammar.look_up(analysis.chart)
    yield f"source({reading.source})"
    yield f"score({reading.score:.4f})"
    yield f"key({reading.key.root}, {reading.key.mode})"
    chords = (
        f"chord({index}, {atom(piece.chart.chords[index].symbol)}, {piece.words[index].term}, "
        f"{atom(role.numeral)}, key({role.key.root}, {role.key.mode}))"
        for index, role in enumerate(reading.chords)
    )
    yield f"chords({_list(chords)})"
    points = (f"point({at}, ({x}, {y}), {atom(function)})" for at, x, y, function in reading.path)
    yield f"path({_list(points)})"
    if reading.derivation is None:
        return
    arcs = (f"arc({', '.join(map(_constant, arc))})" for arc in reading.dependencies or ())
    yield f"dependencies({_list(arcs)})"
    form, signs = written_terms(analysis.grammar, piece, reading.derivation)
    parts = (part for tree in analysis.trees(reading) for part in tree.postfix())
    nodes = (
        f"node({part.start}, {part.end}, {atom(part.rule)}, {sign})"
        for part, sign in zip(parts, signs, strict=True)
    )
    yield f"derivation({_list(nodes)})"
    yield f"ending({_constant(reading.ending)})"
    yield f"logical_form({form})"


def _constant(value: str | int | None) -> str:
    return "none" if value is None else atom(value) if isinstance(value, str) else str(value)


def _list(terms: Iterable[str], depth: int = 2) -> str:
    indent = "    " * depth
    return f"[\n{indent}" + f",\n{indent}".join(terms) + f"\n{indent[4:]}]"


VIEW = View(body, lambda title: _HEAD)
