"""The lead sheet: shaded keys, brackets over cadences, and arrows for resolutions."""

from jazzlogic.views import remarks
from jazzlogic.views.bars import NO_CHORD, Bar, Slot, bars_of
from jazzlogic.views.outline import Outline
from jazzlogic.views.pictures.panel import Panel, text_width
from jazzlogic.views.systems import Placed, Setter, Stretch, System

CAPTION = (
    "Arrows are resolutions, dashed from a substitute. Shading shows the local key, and ? a doubt."
)

_MARGIN = 30
_BRACKET, _ARROW, _TOP, _SYMBOL, _NUMERAL, _KEY, _BOTTOM = 10, 37, 38, 57, 74, 88, 93
_TINTS = 6
_BAR = 170  # the least width that a bar is given, unless the tune is long
_PAGE_OF_BARS = 48


def draw(outline: Outline, width: float) -> list[Panel]:
    """A panel for each line. A long tune is set eight bars to a wider line, to keep to a page."""
    bars = bars_of(outline.chart)
    bars_a_line = 4 if width > 4 * _BAR else 2
    if bars_a_line == 4 and len(bars) > _PAGE_OF_BARS:
        bars_a_line, width = 8, width * 1.5
    sheet = _Sheet(outline, width)
    setter = Setter(width - _MARGIN - 1, sheet.room, _lead, bars_a_line)
    return [sheet.line(system) for system in setter.systems(outline, bars)]


class _Sheet:
    def __init__(self, outline: Outline, width: float) -> None:
        self.outline, self.width = outline, width
        keys = dict.fromkeys([outline.reading.key, *(region.key for region in outline.regions)])
        # Tint 0 is the main key's alone.
        self.tints = {key: index and 1 + (index - 1) % _TINTS for index, key in enumerate(keys)}

    def room(self, slot: Slot) -> float:
        chord, outline = slot.chord, self.outline
        if chord is None:
            return text_width(NO_CHORD, 16) + 8
        widths = [text_width(outline.symbols[chord], 17), 26]
        if not slot.held:
            widths.append(text_width(outline.numeral(chord), 13))
            if goal := self._far_goal(chord):
                widths.append(30 + text_width(goal, 10))
        return max(widths) + 9

    def line(self, system: System) -> Panel:
        panel = Panel(self.width, _BOTTOM + 2)
        self._keys(panel, system)
        self._bar_lines(panel, system)
        starts = {slot.chord: _MARGIN + x for slot, x, _ in system.slots if not slot.held}
        for placed in system.slots:
            self._chord(panel, placed)
        for chord in starts:
            if chord is not None:
                self._arrows(panel, chord, starts, _MARGIN + system.width)
        for stretch in system.stretches:
            _bracket(panel, stretch)
        return _under_section(panel, system.bars[0][0].section)

    def _keys(self, panel: Panel, system: System) -> None:
        for key, left, right in system.regions(self.outline):
            start, end = (_MARGIN + _edge(system, x) for x in (left, right))
            size = complex(end - start - 1.5 * (right < system.width), _BOTTOM - _TOP)
            panel.box(complex(start, _TOP), size, f"tint{self.tints[key]}")
            name = self.outline.spelling.key_in_full(key)
            if text_width(name, 10) > right - left - 8:
                name = self.outline.spelling.key(key)
            panel.text(complex(_MARGIN + left, _KEY), name, 10, "key")

    def _bar_lines(self, panel: Panel, system: System) -> None:
        panel.text(
            complex(_MARGIN - 5, _SYMBOL - 2), str(system.bars[0][0].number), 10, "faint end"
        )
        if self.outline.chart.measures:
            for x in [*(x for _, x in system.bars), system.width]:
                panel.line("bar", complex(_MARGIN + x, _TOP), complex(_MARGIN + x, _BOTTOM))
        for bar, x in system.bars:
            panel.text(complex(_MARGIN + x + 5, _NUMERAL - 4), bar.metre, 15, "metre")

    def _chord(self, panel: Panel, placed: Placed) -> None:
        (chord, _, held), x = placed.slot, _MARGIN + placed.x
        if chord is None:
            panel.text(complex(x, _SYMBOL), NO_CHORD, 16, "faint")
            return
        with panel.chords([chord], remarks.account(self.outline, chord)):
            size = complex(self.room(placed.slot) - 2, _NUMERAL - _TOP + 2)
            panel.box(complex(x - 4, _TOP + 2), size, "glow", 4)
            symbol = self.outline.symbols[chord]
            panel.text(complex(x, _SYMBOL), symbol, 16, "faint" if held else "bold")
            if not held:
                panel.text(complex(x, _NUMERAL), self.outline.numeral(chord), 13, "numeral")

    def _arrows(
        self, panel: Panel, chord: int, starts: dict[int | None, float], edge: float
    ) -> None:
        """The arrow that leaves a chord, and the end of one that comes from the line above."""
        outline, x = self.outline, starts[chord]
        rise = -13j
        if chord - 1 not in starts and chord and outline.roles[chord - 1].resolves_to == chord:
            end = complex(x + 7, _ARROW)
            entry = complex(_MARGIN - 9, _ARROW) + rise
            panel.arrow(self._dash(chord - 1), entry, end - 8 + rise, end)
        if not outline.tension(chord):
            return
        start, dash = complex(x + 15, _ARROW), self._dash(chord)
        if goal := self._far_goal(chord):
            panel.arrow(dash, start - 6, start - 5 - 11j, start + 13 - 11j)
            panel.text(start + 16 - 7.5j, goal, 10, "faint")
        elif chord + 1 in starts:
            end = complex(starts[chord + 1] + 7, _ARROW)
            reach = min(22, (end - start).real / 3)
            panel.arrow(dash, start, start + reach + 1.3 * rise, end - reach + 1.3 * rise, end)
        else:
            end = complex(edge, _ARROW) + rise
            panel.arrow(dash, start, start + rise + min(14, edge - start.real), end, head=False)

    def _dash(self, chord: int) -> str:
        return "substitute" * self.outline.is_substitute(chord)

    def _far_goal(self, chord: int) -> str:
        """Where a chord resolves, if that is not the next chord."""
        head = self.outline.roles[chord].resolves_to
        if not self.outline.tension(chord) or head == chord + 1:
            return ""
        return f"({self.outline.goal(chord)})" if head is None else self.outline.where([head])


def _under_section(line: Panel, section: str) -> Panel:
    """A letter fits in the margin, and a word needs room above the line."""
    if not section:
        return line
    panel = Panel(line.width, 0)
    size = min(12, (line.width - 12) / text_width(section, 1))
    frame = text_width(section, size) + 10
    panel.box(1 + 1j, complex(frame, 17), "frame")
    panel.text(complex(1 + frame / 2, 14), section, size, "bold middle")
    panel.include(line, 0 if frame < _MARGIN - 4 else 19j)
    return panel


def _lead(bar: Bar) -> float:
    return 8 + (text_width(bar.metre, 15) + 4 if bar.metre else 0)


def _edge(system: System, x: float) -> float:
    """Where shading changes for a chord at x: on its bar line, if it is the bar's first."""
    lines = (start for bar, start in system.bars if abs(start + _lead(bar) - x) < 1)
    return x if x == system.width else next(lines, x - 4)


def _bracket(panel: Panel, stretch: Stretch) -> None:
    left = complex(_MARGIN + stretch.left, _BRACKET)
    right = complex(_MARGIN + stretch.right - 10 * stretch.ends, _BRACKET)
    label = stretch.label(lambda label: text_width(label, 11) + 16 <= (right - left).real)
    gap = text_width(label, 11) * 0.93 + 8 if label else 0
    panel.line("bracket", left + 7j * stretch.opens, left, left + 6)
    hook = 7j * (stretch.ends and stretch.bracket.closed)
    panel.line("bracket", left + 6 + gap, right, right + hook)
    panel.text(left + 6 + gap / 2 + 4j, label, 11, "cadence middle")
