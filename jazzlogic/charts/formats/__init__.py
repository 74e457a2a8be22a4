"""One module a format. Each has a `read` that turns text into tunes."""

from collections.abc import Callable
from typing import NamedTuple

from jazzlogic.charts.chart import Chart


class Tune(NamedTuple):
    """A chart that is not read yet, so that it can be passed over, or fail, by itself."""

    title: str | None
    load: Callable[[], Chart]
