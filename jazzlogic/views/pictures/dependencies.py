"""The dependency graph, a cadence at a time: an arc from each point to its resolution."""

from collections.abc import Iterator, Sequence

from jazzlogic.solver.meaning import Arc
from jazzlogic.views import remarks
from jazzlogic.views.lettering import plain
from jazzlogic.views.outline import Outline
from jazzlogic.views.pictures.panel import Panel, note, text_width

CAPTION = (
    "Each tension chord points to its resolution, with a dashed arc if it is a substitute. "
    "Tonics are dark, and the chords that only prolong a point stand under it."
)

_LEVEL = 21
_GAP = 10
_NODE_HEIGHT = 26
_MOST_UNDER = 4


def draw(outline: Outline, width: float) -> list[Panel]:
    panels = [
        _panel(outline, arcs)
        for cadence in outline.cadences
        for arcs in _lines(outline, cadence.arcs, width)
    ]
    return panels or [note("HMMPath made this reading, so it has no dependencies.", width)]


def _lines(outline: Outline, arcs: Sequence[Arc], width: float) -> Iterator[Sequence[Arc]]:
    start, x = 0, 0.0
    for index, arc in enumerate(arcs):
        x += _room(outline, arc)
        if x > width and index > start:
            yield arcs[start:index]
            start, x = index, _room(outline, arc)
    yield arcs[start:]


def _room(outline: Outline, arc: Arc) -> float:
    symbols = (outline.symbols[chord] for chord in outline.points[arc.point])
    return max(52, *(text_width(symbol, 14) + 12 for symbol in symbols)) + _GAP


def _panel(outline: Outline, arcs: Sequence[Arc]) -> Panel:
    centres, x = {}, 0.0
    for arc in arcs:
        centres[arc.point] = x + _room(outline, arc) / 2
        x += _room(outline, arc)
    levels = _levels(arcs)
    floor = 14 + _LEVEL * max(2, *levels.values())
    panel = Panel(x, floor)
    for arc in arcs:
        foot = complex(centres[arc.point], floor)
        _arc(panel, outline, arc, foot, centres, levels[arc.point])
        _point(panel, outline, arc, foot)
    return panel


def _levels(arcs: Sequence[Arc]) -> dict[int, int]:
    """How high each arc must go to clear those under it. One that leaves the panel is on top."""
    places = {arc.point: index for index, arc in enumerate(arcs)}
    levels: dict[int, int] = {}
    for index, arc in reversed(list(enumerate(arcs))):
        end = places.get(-1 if arc.head is None else arc.head, -1)
        if end > index:
            levels[arc.point] = 1 + max((levels[a.point] for a in arcs[index + 1 : end]), default=0)
        else:
            levels[arc.point] = 2 if isinstance(arc.label, str) else 1
    return levels


def _arc(
    panel: Panel, outline: Outline, arc: Arc, foot: complex, centres: dict[int, float], level: int
) -> None:
    if isinstance(arc.label, int):
        return
    chord = outline.principal(arc.point)
    dash, rise = "substitute" * outline.is_substitute(chord), -1j * _LEVEL * level
    if arc.head in centres and arc.head > arc.point:
        start, end = foot + 8, complex(centres[arc.head] - 19 + 8 * min(level, 3), foot.imag)
        panel.arrow(dash, start, start + rise, start + rise + 10, head=False)
        panel.line(f"arrow {dash}", start + rise + 10, end + rise - 10)
        panel.arrow(dash, end + rise - 10, end + rise, end)
        panel.text((start + end) / 2 + rise - 4j, plain(arc.label), 9, "faint middle")
    else:
        goal = f"({outline.goal(chord)})" if arc.head is None else outline.where([arc.head])
        panel.arrow(dash, foot + 8, foot + 8 - 10j, foot + 8 + rise + 12j)
        panel.text(foot + 8 + rise + 8j, goal, 9, "middle")
        panel.text(foot + 8 + rise - 3j, plain(arc.label), 9, "faint middle")


def _point(panel: Panel, outline: Outline, arc: Arc, top: complex) -> None:
    chord, width = outline.principal(arc.point), _room(outline, arc) - _GAP
    is_tonic = isinstance(arc.label, int)
    with panel.chords(outline.points[arc.point], remarks.account(outline, chord)):
        style = "glow tonic" if is_tonic else "glow node"
        panel.box(top - width / 2, complex(width, _NODE_HEIGHT), style, 6)
        panel.text(top + 18j, outline.symbols[chord], 13, "bold middle" + " light" * is_tonic)
    others = [outline.symbols[other] for other in outline.points[arc.point] if other != chord]
    if len(others) > _MOST_UNDER:
        others[_MOST_UNDER - 1 :] = [f"+{len(others) - _MOST_UNDER + 1}"]
    y = top + 1j * _NODE_HEIGHT
    for text, style in [(outline.where([chord]), "faint"), *((other, "") for other in others)]:
        y += 13j
        panel.text(y, text, 11 - 2 * bool(style), f"middle {style}")
    panel.height = max(panel.height, y.imag + 4)
