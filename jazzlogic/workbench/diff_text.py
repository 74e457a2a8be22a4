"""A comparison of two grammars, as a report."""

from collections.abc import Iterator

from jazzlogic.analysis.result import Reading
from jazzlogic.charts import Chart
from jazzlogic.workbench.conditions import schemata_text
from jazzlogic.workbench.diff import Change, Comparison, Pair
from jazzlogic.workbench.layout import counted, indented, table
from jazzlogic.workbench.query import SHORT

_SHOWN = 6  # differing chords of one reading


def comparison_text(comparison: Comparison) -> str:
    changes = comparison.changes
    blocks = [f"{each.name}\n{indented(table(list(_rows(each))))}" for each in changes]
    tally = f"{len(changes)} of {counted(len(comparison.charts), 'chart')} changed"
    return "\n\n".join([*blocks, f"{tally}\n{indented(table(list(_summary(comparison))))}"])


def _rows(change: Change) -> Iterator[tuple[str, str]]:
    old, new = change.best
    if change.status and change.status.old != change.status.new:
        yield "test", _arrow(change.status, "")
    if change.gold and change.gold.old != change.gold.new:
        yield "gold", change.gold.new or "derives now"
    if change.best_changed:
        yield "best was", _reading(change.chart, old, new)
        yield "best is", _reading(change.chart, new, old)
    if change.readings and change.readings.old != change.readings.new:
        yield "readings", _arrow(change.readings, ",")
    yield from (("gained", _reading(change.chart, each, old)) for each in change.gained)
    yield from (("lost", _reading(change.chart, each, new)) for each in change.lost)


def _summary(comparison: Comparison) -> Iterator[tuple[str, str]]:
    charts = comparison.charts
    yield "best analyses changed", str(sum(chart.best_changed for chart in charts))
    yield "charts that gain readings", str(sum(bool(chart.gained) for chart in charts))
    yield "charts that lose readings", str(sum(bool(chart.lost) for chart in charts))
    if golds := [chart.gold for chart in charts if chart.gold]:
        broken = sum(bool(new and not old) for old, new in golds)
        yield "annotations that no longer derive", f"{broken} of {len(golds)}"
    if score := comparison.score:
        yield "path F", _arrow(Pair(score.old.f, score.new.f), ".2f")
    yield "entries a chord", _arrow(comparison.entries_per_chord, ".2f")
    yield "branching in the beam", _arrow(comparison.branching, ".2f")


def _reading(chart: Chart, reading: Reading | None, other: Reading | None) -> str:
    """A short reading whole, and a long one by where it differs from the other."""
    if reading is None:
        return "no parse"
    if other is None or (
        len(chart.chords) <= SHORT and schemata_text(reading) != schemata_text(other)
    ):
        return schemata_text(reading)
    parts = [
        f"{at + 1}:{chart.chords[at].symbol} {role.schema}"
        + ("" if role.resolves_to is None else f" to {role.resolves_to + 1}")
        for at, (role, rival) in enumerate(zip(reading.chords, other.chords, strict=True))
        if (role.schema, role.stands_for, role.resolves_to)
        != (rival.schema, rival.stands_for, rival.resolves_to)
    ]
    return ", ".join(parts[:_SHOWN] + ["..."] * (len(parts) > _SHOWN))


def _arrow(pair: Pair[str] | Pair[int] | Pair[float], format: str) -> str:
    return f"{pair.old:{format}} -> {pair.new:{format}}"
