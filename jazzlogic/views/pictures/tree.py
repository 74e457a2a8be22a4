"""The derivation as trees that grow down from the chords, a cadence at a time."""

from itertools import accumulate

from jazzlogic.views.figures import NO_DERIVATION, Figure, Node, figures, raised
from jazzlogic.views.outline import Outline
from jazzlogic.views.pictures.panel import Panel, note, text_width

CAPTION = (
    "Each chord has its schema and its category, and each branching the rule that makes it. "
    "A number in brackets stands for an earlier tree."
)

_COLUMN = 86
_LEAVES, _LEVEL = 70, 46


def draw(outline: Outline, width: float) -> list[Panel]:
    panels = [_panel(figure) for figure in figures(outline, int(width // _COLUMN))]
    return panels or [note(NO_DERIVATION, width)]


def _panel(figure: Figure) -> Panel:
    edges = list(accumulate(map(_room, figure.levels[0]), initial=0.0))
    captions = [text_width(figure.caption, 12), *(_width(join, 11) for join in figure.joins)]
    bottom = _LEAVES + _LEVEL * figure.nodes[-1].level + 6
    panel = Panel(max(edges[-1], *captions), bottom)
    panel.text(12j, figure.caption, 12, "bold")
    stack: list[complex] = []
    for node in figure.nodes:
        y = _LEAVES + _LEVEL * node.level
        if node.level:
            left, right = stack[-2:]
            stack[-2:] = [complex((left.real + right.real) / 2, y)]
            fork = stack[-1] - 24j
            for child, side in ((left, -1), (right, 1)):
                gap = side * (text_width(node.rule, 10) / 2 + 3)
                panel.line("branch", child + 6j, complex(child.real, fork.imag), fork + gap)
            panel.text(fork + 3.5j, node.rule, 10, "cadence middle")
        else:
            stack.append(complex((edges[node.start] + edges[node.end]) / 2, y))
        _sign(panel, node, stack[-1])
    for join in figure.joins:
        panel.height += 18
        panel.rich_text(1j * (panel.height - 4), raised(join), 11, "faint")
    return panel


def _sign(panel: Panel, node: Node, at: complex) -> None:
    with panel.chords([] if node.chord is None else [node.chord], node.form):
        if not node.level:
            width = _room(node) - 6
            panel.box(at - width / 2 - 51j, complex(width, 56), "glow", 4)
            panel.text(at - 35j, node.symbol, 14, "bold middle")
            panel.text(at - 20j, node.rule, 10, "faint middle")
        panel.rich_text(at, raised(node.category), 13, "middle")


def _room(leaf: Node) -> float:
    widths = text_width(leaf.symbol, 15), text_width(leaf.rule, 10), _width(leaf.category, 13)
    return max(58, *widths) + 12


def _width(text: str, size: float) -> float:
    return sum(text_width(piece, size * (0.75 if up else 1)) for piece, up in raised(text))
