"""The path through the tonal space, with fifths across and major thirds upward."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from jazzlogic.solver.meaning import Point
from jazzlogic.views.outline import Outline
from jazzlogic.views.pictures.panel import Panel, text_width

CAPTION = (
    "Fifths run across and major thirds upward, and tonics are dark. The numbers under a note say "
    "when the path is there. An arrow is a resolution, dashed from a substitute; a dotted one "
    "only moves on."
)

_CELL = 66 + 60j
_NODE = 42 + 38j
_LEFT, _TOP = 22, 30
_ROWS = 7
_VISITS = 4  # a node has room for this many numbers


def draw(outline: Outline, width: float) -> list[Panel]:
    """A path that wanders off the page, or goes over itself too often, goes on in a new panel."""
    columns = max(int((width - _LEFT) // _CELL.real), 3)
    return [_panel(outline, leg) for leg in _legs(outline.reading.path, columns)]


def _legs(path: Sequence[Point], columns: int) -> Iterator[list[Point]]:
    leg: list[Point] = []
    for point in path:
        xs, ys = _extent([*leg, point])
        visits = Counter((each.x, each.y) for each in leg)[point.x, point.y]
        if len(leg) > 1 and (len(xs) > columns or len(ys) > _ROWS or visits == _VISITS):
            yield leg
            leg = leg[-1:]
        leg.append(point)
    yield leg


def _extent(points: Sequence[Point]) -> tuple[range, range]:
    xs, ys = [point.x for point in points], [point.y for point in points]
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def _panel(outline: Outline, leg: Sequence[Point]) -> Panel:
    xs, ys = _extent(leg)
    panel = Panel(_LEFT + max(len(xs), 2) * _CELL.real, _TOP + len(ys) * _CELL.imag + 22)
    chords = [leg[0].chord, outline.points[leg[-1].chord][-1]]
    panel.text(12j, outline.where(chords), 12, "bold")

    def centre(x: float, y: float) -> complex:
        across, down = x - xs[0] + 0.5, ys[-1] - y + 0.5
        return complex(_LEFT + across * _CELL.real, _TOP + down * _CELL.imag)

    for x in xs:
        panel.text(complex(centre(x, 0).real, panel.height - 3), str(x), 9, "faint middle")
    for y in ys:
        panel.text(complex(_LEFT - 4, centre(0, y).imag + 3), str(y), 9, "faint end")
    visits: dict[tuple[int, int], list[Point]] = {}
    for point in leg:
        visits.setdefault((point.x, point.y), []).append(point)
    for x, y in product(xs, ys):
        if (x, y) not in visits:
            name = outline.spelling.note((7 * x + 4 * y) % 12, outline.analysis.key)
            panel.text(centre(x, y) + 4j, name, 12, "ghost middle")
    moves = ((centre(a.x, a.y), centre(b.x, b.y), _style(outline, a, b)) for a, b in pairwise(leg))
    for start, end, style in dict.fromkeys(moves):
        if start != end:
            _move(panel, start, end, style)
    for (x, y), points in visits.items():
        _node(panel, outline, centre(x, y), points)
    return panel


def _style(outline: Outline, point: Point, following: Point) -> str:
    chord = outline.principal(point.chord)
    if outline.roles[chord].resolves_to != following.chord:
        return "onward"
    return "substitute" * outline.is_substitute(chord)


def _move(panel: Panel, start: complex, end: complex, style: str) -> None:
    """Bent to its left: a little, to pass an arrow coming back, or enough to clear a node."""
    step = end - start
    heading = step / abs(step)
    if abs(step) > 1.6 * _CELL.real and not (step.real and step.imag):
        out, back = start + heading * (24 - 40j), end + heading * (-24 - 40j)
        panel.arrow(style, _rim(start, out), out, back, _rim(end, back))
    else:
        middle = start + step / 2 - heading * (12j if style else 0)
        panel.arrow(style, _rim(start, middle), middle, _rim(end, middle))


def _rim(centre: complex, toward: complex) -> complex:
    """Where the way from a node's centre leaves the node."""
    way = toward - centre
    return centre + way / max(abs(way.real) / _NODE.real, abs(way.imag) / _NODE.imag) / 1.94


def _node(panel: Panel, outline: Outline, centre: complex, points: Sequence[Point]) -> None:
    chords = [chord for point in points for chord in outline.points[point.chord]]
    role = outline.roles[outline.principal(points[0].chord)]
    numbers = list(dict.fromkeys(str(outline.number(point.chord)) for point in points))
    lines = [", ".join(numbers[:2]), ", ".join(numbers[2:])]
    is_tonic = any(point.function == "T" for point in points)
    ink = "middle light" if is_tonic else "middle"
    with panel.chords(chords, " ".join(outline.symbols[chord] for chord in chords)):
        panel.box(centre - _NODE / 2, _NODE, "glow tonic" if is_tonic else "glow node", 6)
        top = centre - (5.5j if lines[1] else 1j)
        panel.text(top, outline.spelling.note(role.stands_for, role.key), 13, f"bold {ink}")
        for row, line in enumerate(filter(None, lines)):
            size = min(9, (_NODE.real - 3) / text_width(line, 1))
            panel.text(top + 11j + 10j * row + 1j * (not lines[1]), line, size, ink)
