"""Musical form: the order in which written bars are played.

Repeats are taken on the way to a D.C. or D.S. and not after it. Then the ending is the one that
the direction names, else the one that holds Fine or the coda sign, else the last. A repeat sign
with no partner goes back to the end of the repeat before it, or to the start. Bars that nothing
leads to, such as a coda for the last chorus, are played at the end, so that no chord is lost.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from jazzlogic import limits
from jazzlogic.charts.sheet import Bar, Jump, check_count


@dataclass(slots=True)
class _Repeat:
    """A passage that is played several times."""

    start: int
    times: int = 1
    turn: int = 1
    endings: dict[int, int] = field(default_factory=dict)  # the first bar of each, by number
    last: int = 1  # the number of the ending that leads on
    end: int = 0  # the bar after the last repeat sign

    def ending(self, turn: int) -> int:
        """A pass with no ending of its own takes the one before."""
        if turn >= self.times:
            return self.endings.get(self.last, self.end or min(self.endings.values()))
        numbers = (number for number in self.endings if number <= min(turn, self.last - 1))
        return self.endings[max(numbers, default=min(self.endings))]


@dataclass(frozen=True, slots=True)
class _Return:
    """A D.C. or D.S. that is being followed."""

    origin: int
    start: int
    goal: str | int | None
    leave: int | None  # the bar that ends it, at Fine or at the sign for the coda
    coda: int | None = None


def playing_order(bars: list[Bar]) -> list[int]:
    """The index of each bar that is played, in turn."""
    closed_at, forks = _repeats(bars)
    order: list[int] = []
    jumped: set[int] = set()
    back: _Return | None = None
    at = furthest = 0
    while at < len(bars):
        if repeat := forks.get(at):
            at = _ending(repeat, back if back and at <= back.origin else None)
            if at == len(bars):
                break
        order.append(at)
        check_count(len(order), limits.BARS, "played bars")
        jump, repeat, furthest = bars[at].jump, closed_at.get(at), max(furthest, at)
        if back and at == back.leave:
            at, back = back.coda or furthest + 1, None
        elif repeat and repeat.turn < repeat.times and not (back and at <= back.origin):
            repeat.turn += 1
            at = repeat.start
        elif jump and at not in jumped:
            jumped.add(at)
            check_count(len(jumped), limits.JUMPS, "D.C. and D.S. signs")
            back = _return_from(at, jump, bars)
            at = back.start
        else:
            at += 1
    return order


def _ending(repeat: _Repeat, back: _Return | None) -> int:
    if back is None:
        return repeat.ending(repeat.turn)
    if isinstance(back.goal, int) and back.goal in repeat.endings:
        return repeat.endings[back.goal]
    leave = back.leave if back.leave is not None and back.leave < repeat.end else -1
    holding = (start for start in repeat.endings.values() if start <= leave)
    return max(holding, default=repeat.ending(repeat.times))


def _return_from(origin: int, jump: Jump, bars: list[Bar]) -> _Return:
    def first(start: int, stop: int, test: Callable[[Bar], object]) -> int | None:
        return next((at for at in range(start, stop) if test(bars[at])), None)

    segnos = (at for at in range(origin, -1, -1) if bars[at].segno and jump.to_segno)
    start, after = next(segnos, 0), origin + 1
    sign = first(start, after, lambda bar: bar.coda or bar.to_coda)
    if sign is not None and jump.goal != "fine" and after < len(bars):
        coda = first(after, len(bars), lambda bar: bar.coda or bar.to_coda)
        return _Return(origin, start, jump.goal, sign, coda or after)
    fine = first(start, after, lambda bar: bar.fine)
    ending = first(start, after, lambda bar: jump.goal in bar.endings)
    if fine is None and ending is not None:  # the named ending runs to the next section
        section = first(ending + 1, after, lambda bar: bar.section)
        fine = section and section - 1
    return _Return(origin, start, jump.goal, fine)


def _repeats(bars: list[Bar]) -> tuple[dict[int, _Repeat], dict[int, _Repeat]]:
    """Each repeat, by the bars that close it and by the first bar of its first ending."""
    closed_at: dict[int, _Repeat] = {}
    forks: dict[int, _Repeat] = {}
    current = _Repeat(0)
    forked: _Repeat | None = None  # the latest repeat with endings

    def close(repeat: _Repeat, at: int) -> None:
        closed_at[at] = repeat
        repeat.last, repeat.end = max(repeat.endings, default=1) + 1, at + 1
        repeat.times = bars[at].times or max(repeat.times, repeat.last)

    for at, bar in enumerate(bars):
        if bar.opens_repeat:
            current = _Repeat(at)
        if bar.endings and forked and forked.endings.keys().isdisjoint(bar.endings):
            if not forked.end and not bars[at - 1].jump:
                close(forked, at - 1)  # a second ending implies the sign that leads to it
            forked.endings |= dict.fromkeys(bar.endings, at)
            if not bar.opens_repeat:
                current = forked if _ending_repeats(bars, at) else _Repeat(at)
        elif bar.endings:
            forked = forks[at] = current
            forked.endings = dict.fromkeys(bar.endings, at)
        if bar.closes_repeat:
            close(current, at)
            current = _Repeat(at + 1)
    return closed_at, forks


def _ending_repeats(bars: list[Bar], start: int) -> bool:
    """Whether the ending runs to a repeat sign with yet another ending after it."""
    for at in range(start + 1, len(bars)):
        if bars[at - 1].closes_repeat or bars[at].opens_repeat or bars[at].endings:
            return bars[at - 1].closes_repeat and bool(bars[at].endings)
    return False
