"""What the commands share: options, inputs, progress and complaints."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from jazzlogic.errors import ChartError, JazzLogicError, Place
from jazzlogic.pipelines import PIPELINES
from jazzlogic.terminal import printable

if TYPE_CHECKING:
    from jazzlogic.charts import Chart

grammar_option = click.option(
    "--grammar", metavar="DIR", help="A grammar folder to use instead of the jazz grammar."
)
model_option = click.option(
    "--model", metavar="FILE", help="A model file to use instead of the shipped one."
)
pipeline_option = click.option(
    "--pipeline", type=click.Choice(PIPELINES), default="default", show_default=True
)

_LOOKS_LIKE_A_PATH = re.compile(r"[.~/]\S*[\w/]|[^|\n]*\w\.[A-Za-z]{2,8}|[a-z][a-z_-]{3,}/\S*")


def complain(error: JazzLogicError | str) -> None:
    click.echo(printable(f"jazzlogic: {error}"), err=True)


def say(result: object) -> None:
    click.echo(printable(str(result)))


def one_chart(inputs: Sequence[str], title: str | None = None) -> "Chart":
    """The only chart that the arguments give."""
    chart, *others = charts_in(inputs, title=title)
    if others:
        raise ChartError(f"this holds {len(others) + 1} charts; choose one with --title")
    if isinstance(chart, JazzLogicError):
        raise chart
    return chart


def charts_in(
    inputs: Sequence[str], format: str | None = None, title: str | None = None
) -> Iterator["Chart | JazzLogicError"]:
    """The charts that the arguments give: files, folders, `-`, or else chords."""
    from jazzlogic import charts, limits

    if not any(map(_names_a_file, inputs)):
        yield from charts.scan_bytes(
            os.fsencode(" ".join(inputs)), None, format=format, title=title
        )
        return
    for name in inputs:
        if name == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
            yield from charts.scan_bytes(data, "standard input", format=format, title=title)
        elif os.path.exists(name):  # noqa: PTH110 (Path.exists raises on a long chart)
            yield from charts.scan(name, format=format, title=title)
        else:
            yield ChartError("there is no such file or folder", Place(name))


def _names_a_file(argument: str) -> bool:
    exists = os.path.exists(argument)  # noqa: PTH110
    return argument == "-" or exists or bool(_LOOKS_LIKE_A_PATH.fullmatch(argument))


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """A function that moves a bar on standard error, which shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda: bar.advance(task)
