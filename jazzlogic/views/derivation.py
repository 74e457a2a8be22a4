"""The derivation in the papers' layout: each rule underlines what it combines."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from jazzlogic.analysis.result import Analysis
from jazzlogic.views import Options, View, remarks
from jazzlogic.views.figures import NO_DERIVATION, Figure, Node, conclusion, figures
from jazzlogic.views.lettering import cells, formula, padded, wrapped
from jazzlogic.views.outline import Outline, title_of

_GAP = 2
_COLUMN = 16  # what a tension chord's logical form takes, with the gap


def body(analysis: Analysis, options: Options) -> str:
    width = options.width
    blocks = [wrapped(title_of(analysis), width)]
    for rank, reading in options.shown(analysis):
        if len(analysis.readings) > 1:
            blocks.append([f"Reading {rank} ({remarks.chance(reading)})"])
        outline = Outline(analysis, reading)
        for figure in figures(outline, (width + _GAP) // _COLUMN):
            blocks += [[figure.caption, *_rows(figure, width)]]
            blocks += [wrapped(join, width, "  ") for join in figure.joins]
        if reading.logical_form is None:
            blocks.append(wrapped(NO_DERIVATION, width))
        else:
            blocks.append(
                wrapped(conclusion(outline), width) + formula(reading.logical_form, width)
            )
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _rows(figure: Figure, width: int) -> Iterator[str]:
    natural = max(-(-_room(node) // (node.end - node.start)) for node in figure.nodes)
    column = min(natural, (width + _GAP) // figure.columns)
    for level in figure.levels:
        texts = [_lines(node, (node.end - node.start) * column - _GAP) for node in level]
        for row in zip_longest(*texts, fillvalue=""):
            yield _placed(row, [node.start * column for node in level])


def _room(node: Node) -> int:
    return max(map(cells, (node.symbol, f"─{node.rule}", node.category, node.form))) + _GAP


def _lines(node: Node, width: int) -> list[str]:
    rule = node.rule.rjust(width, "─")
    texts = (node.symbol, rule, node.category, node.form)
    return [_centred(line, width) for text in texts for line in formula(text, width)]


def _centred(text: str, width: int) -> str:
    return " " * ((width - cells(text)) // 2) + text


def _placed(texts: Sequence[str], starts: Sequence[int]) -> str:
    line = ""
    for text, start in zip(texts, starts, strict=True):
        line = padded(line, start) + text
    return line.rstrip()


VIEW = View(body, between="\n\n")
