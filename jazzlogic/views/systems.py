"""Bars set in lines, for a terminal and a picture alike, in whatever unit they measure in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from jazzlogic.charts.chart import Key
from jazzlogic.views.bars import Bar, Slot
from jazzlogic.views.outline import Bracket, Outline


class Placed(NamedTuple):
    slot: Slot
    x: float
    width: float


class Stretch(NamedTuple):
    """The part of a bracket that lies on one line, which `opens` or `ends` it, or neither."""

    bracket: Bracket
    left: float
    right: float
    opens: bool
    ends: bool
    is_longest: bool

    def label(self, fits: Callable[[str], bool]) -> str:
        """A bracket is named once, as fully as there is room for."""
        return next(filter(fits, self.bracket.labels()), "") if self.is_longest else ""


@dataclass(slots=True)
class System:
    """One line: its bars with the places of their opening bar lines, and what stands in them."""

    bars: list[tuple[Bar, float]] = field(default_factory=list)
    slots: list[Placed] = field(default_factory=list)
    stretches: list[Stretch] = field(default_factory=list)
    width: float = 0

    def regions(self, outline: Outline) -> list[tuple[Key, float, float]]:
        """Each local key on the line, from its first chord to the next key's."""
        starts: list[tuple[Key, float]] = []
        for (chord, _, _), x, _ in self.slots:
            if chord is not None and (not starts or starts[-1][0] != outline.roles[chord].key):
                starts.append((outline.roles[chord].key, x))
        ends = [*(x for _, x in starts[1:]), self.width]
        return [(key, left, right) for (key, left), right in zip(starts, ends, strict=False)]


@dataclass(frozen=True, slots=True)
class Setter:
    """`room` is the least that a slot needs, and `lead` what comes before a bar's first."""

    width: float
    room: Callable[[Slot], float]
    lead: Callable[[Bar], float]
    bars_a_line: int = 4

    def systems(self, outline: Outline, bars: Sequence[Bar]) -> list[System]:
        lines: list[list[Bar]] = []
        for bar in bars:
            if not lines or bar.section or len(lines[-1]) == self.bars_a_line:
                lines.append([])
            lines[-1].append(bar)
        unit = self.width / self.bars_a_line
        systems = [system for line in lines for system in self._fitted(line, unit)]
        _add_brackets(outline, systems, self.room)
        return systems

    def _need(self, bar: Bar) -> float:
        return self.lead(bar) + sum(map(self.room, bar.slots))

    def _fitted(self, bars: Sequence[Bar], unit: float) -> Iterator[System]:
        """A line that is too full is halved, and so in the end is a bar."""
        needs = [self._need(bar) for bar in bars]
        if sum(needs) > self.width and len(bars) == 1 and len(slots := bars[0].slots) > 1:
            half = len(slots) // 2
            yield from self._fitted([replace(bars[0], slots=slots[:half])], self.width)
            yield from self._fitted([Bar(bars[0].number, slots[half:])], self.width)
        elif sum(needs) > self.width and len(bars) > 1:
            half = (len(bars) + 1) // 2
            yield from self._fitted(bars[:half], self.width / half)
            yield from self._fitted(bars[half:], self.width / half)
        else:
            total = min(self.width, sum(max(need, unit) for need in needs))
            yield self._system(bars, _shares(total, [1] * len(bars), needs))

    def _system(self, bars: Sequence[Bar], widths: Sequence[float]) -> System:
        system = System()
        for bar, width in zip(bars, widths, strict=True):
            system.bars.append((bar, system.width))
            x = system.width + self.lead(bar)
            beats, needs = [slot.beats for slot in bar.slots], list(map(self.room, bar.slots))
            shares = _shares(width - self.lead(bar), beats, needs)
            for slot, share in zip(bar.slots, shares, strict=True):
                system.slots.append(Placed(slot, x, share))
                x += share
            system.width += width
        return system


def _shares(total: float, weights: Sequence[float], needs: Sequence[float]) -> list[float]:
    """Parts of the total in proportion to the weights, except that none is below its need."""
    shares = list(needs)
    left = sum(weights)
    for index in sorted(range(len(needs)), key=lambda index: weights[index] / needs[index]):
        shares[index] = max(needs[index], total * weights[index] / left)
        total -= shares[index]
        left -= weights[index]
    return shares


def _add_brackets(
    outline: Outline, systems: Sequence[System], room: Callable[[Slot], float]
) -> None:
    starts = {
        slot.chord: (line, x, x + room(slot))
        for line, system in enumerate(systems)
        for slot, x, _ in system.slots
        if not slot.held
    }
    for bracket in outline.brackets:
        (top, left, _), (bottom, _, right) = starts[bracket.first], starts[bracket.last]
        spans = {
            line: (left if line == top else 0, right if line == bottom else systems[line].width)
            for line in range(top, bottom + 1)
        }
        longest = max(spans, key=lambda line: spans[line][1] - spans[line][0])
        for line, span in spans.items():
            stretch = Stretch(bracket, *span, line == top, line == bottom, line == longest)
            systems[line].stretches.append(stretch)
