"""A chart with its annotation."""

from dataclasses import dataclass

from jazzlogic.charts.chart import Chart


@dataclass(frozen=True, slots=True)
class Label:
    """A chord's schema as it is written, and whether a coordination's part ends on the chord."""

    schema: str
    coord_middle: bool = False
    coord_end: bool = False


@dataclass(frozen=True, slots=True)
class Song:
    """`labels` pairs with the chart's chords, and is None in an unlabelled song."""

    id: str
    chart: Chart
    labels: tuple[Label, ...] | None
    ending: str | None = None
