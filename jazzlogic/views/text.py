"""The terminal view: the chart with its cadences, numerals and keys, and sentences below it."""

from collections.abc import Iterable, Iterator, Sequence

from jazzlogic.analysis.result import Analysis
from jazzlogic.views import Options, View, remarks
from jazzlogic.views.bars import NO_CHORD, Bar, Slot, bars_of
from jazzlogic.views.lettering import cells, padded, plain, wrapped
from jazzlogic.views.outline import Outline, title_of
from jazzlogic.views.systems import Setter, Stretch, System

_WIDEST = 110  # four bars that are any wider no longer read as a line
_BOLD, _FAINT, _DOUBT, _CADENCE, _KEY = "1", "2", "33", "36", "35"

_Mark = tuple[float, str, str]  # a column, a text and its style


def body(analysis: Analysis, options: Options) -> str:
    (_, reading), *others = options.shown(analysis)
    page = _Page(Outline(analysis, reading), options)
    blocks = [page.heading(), *page.chart(), page.keys()]
    blocks += [page.sentences("", remarks.remarks(page.outline))]
    blocks += [page.sentences("In doubt (?)", remarks.doubts(page.outline))]
    if options.table:
        blocks.append(page.table())
    for rank, other in others:
        heading = f"Reading {rank} ({remarks.chance(other)}, against {remarks.chance(reading)})"
        differences = remarks.differences(Outline(analysis, other), reading)
        blocks.append(page.sentences(heading, differences))
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


class _Page:
    def __init__(self, outline: Outline, options: Options) -> None:
        self.outline, self.colour = outline, options.colour
        self.width = min(options.width, _WIDEST)
        self.bars = bars_of(outline.chart)
        self.margin = max(2, len(str(len(self.bars)))) + 1

    def heading(self) -> list[str]:
        names = title_of(self.outline.analysis), plain(self.outline.chart.composer or "")
        return self._prose(" — ".join(filter(None, names)), _BOLD)

    def chart(self) -> Iterator[list[str]]:
        setter = Setter(self.width - self.margin - 1, self._room, lambda bar: 2 + len(_metre(bar)))
        for system in setter.systems(self.outline, self.bars):
            section = system.bars[0][0].section
            rows = (
                map(_bracket, system.stretches),
                self._chords(system),
                self._numerals(system),
                self._keys(system),
            )
            lines = filter(None, map(self._line, rows))
            yield [*self._prose(section and f"[{section}]", _BOLD), *lines]

    def keys(self) -> list[str]:
        lines = self._prose(f"Key: {remarks.main_key(self.outline)}")
        if len(self.outline.regions) > 1:
            plan = remarks.key_plan(self.outline)
            lines += self._prose(f"Key plan, by {self.outline.unit}: {plan}")
        return [line.replace("\u00a0", " ") for line in lines]

    def sentences(self, heading: str, said: Sequence[remarks.Remark]) -> list[str]:
        lines = [line for remark in said for line in self._prose(str(remark))]
        return lines and self._prose(heading, _BOLD) + lines

    def table(self) -> list[str]:
        outline = self.outline
        rows = [(outline.unit, "symbol", "numeral", "function", "schema", "resolves to")]
        for chord, role in enumerate(outline.roles):
            goal = remarks.resolution(outline, chord) if outline.tension(chord) else ""
            if goal and role.resolves_to is None:
                goal = f"({goal})"
            facts = role.numeral, role.function, role.schema or ""
            rows.append((str(outline.number(chord)), outline.symbols[chord], *facts, goal))
        widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
        lines = ("  ".join(map(padded, map(plain, row), widths)).rstrip() for row in rows)
        return [part for line in lines for part in self._prose(line)]

    def _room(self, slot: Slot) -> int:
        if slot.chord is None:
            return len(NO_CHORD) + 1
        key = self.outline.spelling.key(self.outline.roles[slot.chord].key)
        numeral = "" if slot.held else self.outline.numeral(slot.chord)
        return max(cells(self.outline.symbols[slot.chord]), cells(numeral), len(key)) + 1

    def _chords(self, system: System) -> Iterator[_Mark]:
        number = str(system.bars[0][0].number)
        yield -1 - len(number), number, _FAINT
        if self.outline.chart.measures:
            yield from ((x, f"│ {_metre(bar)}".rstrip(), _FAINT) for bar, x in system.bars)
            yield system.width, "│", _FAINT
        for slot, x, _ in system.slots:
            if slot.chord is None:
                yield x, NO_CHORD, _FAINT
            else:
                yield x, self.outline.symbols[slot.chord], _FAINT if slot.held else _BOLD

    def _numerals(self, system: System) -> Iterator[_Mark]:
        for (chord, _, held), x, _ in system.slots:
            if chord is not None and not held:
                yield x, self.outline.numeral(chord), _DOUBT * self.outline.is_doubtful(chord)

    def _keys(self, system: System) -> Iterator[_Mark]:
        for key, left, right in system.regions(self.outline):
            name = self.outline.spelling.key(key)
            yield left, name, _KEY
            if (dots := _column(right) - _column(left) - len(name) - 2) > 0:
                yield left + len(name) + 1, "·" * dots, _FAINT

    def _line(self, marks: Iterable[_Mark]) -> str:
        line, end = "", -self.margin
        for x, text, style in sorted(marks):
            line += " " * (_column(x) - end) + self._styled(text, style)
            end = _column(x) + cells(text)
        return line

    def _prose(self, text: str, style: str = "") -> list[str]:
        return [self._styled(line, style) for line in wrapped(text, self.width, "  ")]

    def _styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style else text


def _bracket(stretch: Stretch) -> _Mark:
    room = _column(stretch.right) - _column(stretch.left) - (3 if stretch.ends else 1)
    label = stretch.label(lambda label: cells(label) + 2 <= room)
    middle = f"{'─' * (cells(label) + 4 <= room)} {label} " if label else ""
    start = "╭" if stretch.opens else "─"
    end = "─" if not stretch.ends else "╮" if stretch.bracket.closed else "→"
    return stretch.left, start + middle + "─" * (room - cells(middle)) + end, _CADENCE


def _metre(bar: Bar) -> str:
    return bar.metre and f"({bar.metre}) "


def _column(x: float) -> int:
    return int((x + 1e-6) // 1)


VIEW = View(body, between="\n\n")
