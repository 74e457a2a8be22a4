"""`jazzlogic parse`: analyse charts."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jazzlogic import limits, views
from jazzlogic.charts import FORMATS as INPUT_FORMATS
from jazzlogic.cli import common
from jazzlogic.errors import JazzLogicError, WorkerError

if TYPE_CHECKING:
    from jazzlogic.views.batch import Outcome

_CLOSED_PIPE = 141  # what a shell reports for any program whose reader has gone
_FORMAT_OF_SUFFIX = {suffix: format for format, suffix in views.SUFFIXES.items()} | {
    ".htm": "html",
    ".jsonl": "json",
}


@click.command("parse")
@click.argument("inputs", nargs=-1, required=True, metavar="CHORDS | FILE... | -")
@click.option(
    "--format", type=click.Choice(views.FORMATS), help="By default text, or what -o's suffix says."
)
@click.option(
    "-o", "--output", metavar="FILE", help="Write to FILE, or with FOLDER/ a file for each chart."
)
@click.option(
    "-n",
    type=click.IntRange(1, limits.READINGS),
    default=1,
    metavar="K",
    help="Give the K best readings.",
)
@click.option(
    "--reading",
    type=click.IntRange(1, limits.READINGS),
    metavar="K",
    help="Give the Kth best reading alone.",
)
@click.option("--table", is_flag=True, help="List each chord's function, schema and resolution.")
@click.option("--picture", type=click.Choice(views.PICTURES), help="What an SVG shows.")
@click.option("--title", metavar="TITLE", help="Take only the tune of this title.")
@click.option("--input-format", type=click.Choice(INPUT_FORMATS), help="By default, recognised.")
@common.pipeline_option
@common.model_option
@common.grammar_option
@click.option(
    "--jobs", type=click.IntRange(1), default=1, metavar="N", help="Use N processes for a batch."
)
def command(
    inputs: tuple[str, ...],
    format: str | None,
    output: str | None,
    n: int,
    reading: int | None,
    table: bool,
    picture: str | None,
    title: str | None,
    input_format: str | None,
    pipeline: str,
    model: str | None,
    grammar: str | None,
    jobs: int,
) -> int:
    """Analyse chords, chart files, folders or standard input.

    \b
      jazzlogic parse "Dm7 G7 | Cmaj7"
      jazzlogic parse tune.txt -o tune.html
      jazzlogic parse playlist.html --format json --jobs 4
    """
    from jazzlogic.batch import analyse_all
    from jazzlogic.parser import Parser
    from jazzlogic.views import batch
    from jazzlogic.views.destination import Destination

    output = None if output == "-" else output
    suffix = Path(output or "").suffix.lower()
    format = format or _FORMAT_OF_SUFFIX.get(suffix, "svg" if picture else "text")
    if picture and format != "svg":
        raise click.UsageError(f"--picture is for the svg format, not for {format}")
    rules = map(str, Path(grammar).glob("*.pl")) if grammar else ()
    destination = Destination(output, [*inputs, *rules, *filter(None, [model])])

    charts = common.charts_in(inputs, input_format, title)
    first = list(islice(charts, 2))
    alone = len(first) == 1
    if alone and isinstance(first[0], JazzLogicError):
        raise first[0]
    if format == "svg" and not (alone or destination.is_folder):
        raise JazzLogicError("an SVG holds one chart; pick one with --title, or give -o FOLDER/")

    on_terminal = output is None and sys.stdout.isatty()
    options = views.Options(_width(output), _colour(output), table, picture or "sheet", reading)
    outcomes = analyse_all(
        Parser(grammar, model, pipeline),
        chain(first, charts),
        partial(batch.rendered, format, options),
        n=max(n, reading or 1),
        jobs=1 if alone else jobs,
    )
    tally = _Tally(alone, tell_notes=format != "text" or output is not None)
    # Results that scroll past are their own sign of progress, and a bar would tear them.
    bar = nullcontext(lambda: None) if alone or on_terminal else common.progress("Analysing")
    try:
        with bar as advance:
            watched = tally.watch(outcomes, advance)
            if destination.is_folder:
                destination.write_files(batch.as_files(format, watched))
            else:
                destination.write(batch.as_stream(format, watched, alone))
    except BrokenPipeError:
        return _CLOSED_PIPE
    if tally.failed:
        common.complain(tally.summary)
    return 1 if tally.failed else 0


class _Tally:
    """Counts the charts as they pass, and tells the user of their faults and notes."""

    def __init__(self, alone: bool, tell_notes: bool) -> None:
        self.alone, self.tell_notes = alone, tell_notes
        self.charts = self.failed = self.lost = 0

    @property
    def summary(self) -> str:
        deaths = f", {self.lost:,} because a worker process died" if self.lost else ""
        return f"{self.failed:,} of {self.charts:,} charts failed{deaths}"

    def watch(
        self, outcomes: Iterable["Outcome"], advance: Callable[[], None]
    ) -> Iterator["Outcome"]:
        """The same outcomes. If none is a result it raises, so that no file is replaced."""
        for outcome in outcomes:
            self.charts += 1
            if isinstance(outcome, JazzLogicError):
                if self.alone:
                    raise outcome
                self.failed += 1
                self.lost += isinstance(outcome, WorkerError)
                common.complain(outcome)
            elif self.tell_notes:
                for note in outcome.notes:
                    common.complain(JazzLogicError(f"note: {note}", outcome.place))
            advance()
            yield outcome
        if self.failed == self.charts:
            raise JazzLogicError(self.summary)


def _width(output: str | None) -> int:
    return views.Options().width if output else shutil.get_terminal_size().columns


def _colour(output: str | None) -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not (output or refused) and sys.stdout.isatty()
