"""`jazzlogic train`"""

import os
from pathlib import Path
from typing import Any

import click

from jazzlogic.cli.common import grammar_option, progress
from jazzlogic.errors import OutputError, Place
from jazzlogic.pipelines import N_BEST, PIPELINES
from jazzlogic.terminal import printable
from jazzlogic.workers import all_cores

corpus_option = click.option(
    "--corpus", required=True, metavar="PATH", help="An annotated text file, or a folder."
)
n_best_option = click.option(
    "--n-best",
    type=int,
    default=N_BEST,
    show_default=True,
    help="Readings that a +rerank pipeline reranks, from 10 to 5,000.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=all_cores,
    help="Processes; by default, all cores.",
)


@click.command("train")
@corpus_option
@click.option("-o", "--output", required=True, metavar="FILE", help="The model file to write.")
@click.option(
    "--pipeline", type=click.Choice([*PIPELINES, "all"]), default="default", show_default=True
)
@grammar_option
@click.option("--credit", default="", help="Whose work the model is trained on; kept in the file.")
@n_best_option
@jobs_option
def command(corpus: str, output: str, pipeline: str, **settings: Any) -> None:
    """Train every part of a pipeline into one model file."""
    from jazzlogic.training import needs, train

    _check_output(output, corpus)
    with progress("Training", len(needs(pipeline))) as advance:
        model = train(corpus, pipeline, progress=advance, **settings)
    model.save(output)
    click.echo(printable(f"Wrote {output}, with the parts {', '.join(model.parts)}."), err=True)


def _check_output(output: str, corpus: str) -> None:
    """Refuse before the work is done, and never write over the corpus."""
    from jazzlogic.charts.sources import chart_files

    target, source = Path(os.path.realpath(output)), Path(os.path.realpath(corpus))
    if os.path.isdir(target) or not os.path.isdir(target.parent):  # noqa: PTH112 (long names)
        raise OutputError("cannot be written: name a file in a folder that exists", Place(output))
    if os.path.exists(target) and os.path.exists(source):  # noqa: PTH110
        read = list(chart_files(source))
        # The CSV edition is two files, of which either stands for both.
        read += [
            twin for file in read if file.suffix == ".csv" for twin in file.parent.glob("*.csv")
        ]
        if any(target.samefile(file) for file in read):
            raise OutputError("is part of the corpus; write the model elsewhere", Place(output))
