"""`jazzlogic evaluate`"""

import json
from typing import TYPE_CHECKING, Any

import click

from jazzlogic.cli.common import grammar_option, pipeline_option, progress
from jazzlogic.cli.train import corpus_option, jobs_option, n_best_option
from jazzlogic.pipelines import PIPELINES
from jazzlogic.terminal import printable

if TYPE_CHECKING:
    from jazzlogic.evaluation.results import Evaluation

_COUNT = click.IntRange(min=1)


@click.command("evaluate")
@corpus_option
@pipeline_option
@grammar_option
@click.option("--folds", type=int, default=10, show_default=True, help="The number of folds.")
@click.option("--shuffle", type=int, metavar="SEED", help="Assign songs to folds at random.")
@click.option("--transposed", is_flag=True, help="Move each test song to another key.")
@click.option("-n", type=int, default=10, show_default=True, help="Readings for the oracle.")
@n_best_option
@click.option("--against", type=click.Choice(PIPELINES), help="Test the lead over this pipeline.")
@click.option("--worst", type=_COUNT, metavar="K", help="List the K worst songs.")
@click.option("--confusions", type=_COUNT, metavar="K", help="List the K commonest confusions.")
@click.option("--calibration", is_flag=True, help="Show the reliability tables.")
@click.option("--song", "only", metavar="ID", help="Show this one song's answer beside the gold.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@jobs_option
def command(
    pipeline: str,
    against: str | None,
    worst: int | None,
    confusions: int | None,
    calibration: bool,
    format: str,
    **settings: Any,
) -> None:
    """Cross-validate a pipeline on an annotated corpus."""
    from jazzlogic.evaluation import report

    result = _evaluated(pipeline, settings)
    comparison = result.against(_evaluated(against, settings)) if against else None
    if format == "json":
        click.echo(json.dumps(report.as_data(result, comparison)))
        return
    sections = [
        *(map(report.song_against_gold, result.songs) if settings["only"] else ()),
        (comparison or not settings["only"]) and report.summary(result, comparison),
        worst and report.worst_songs(result, worst),
        confusions and report.confusions(result, confusions),
        calibration and report.reliability(result),
    ]
    click.echo(printable("\n\n".join(str(section) for section in sections if section)))


def _evaluated(pipeline: str, settings: dict[str, Any]) -> "Evaluation":
    from jazzlogic.evaluation.folds import evaluate

    with progress(f"Folds of {pipeline}", 1 if settings["only"] else settings["folds"]) as advance:
        return evaluate(pipeline=pipeline, progress=advance, **settings)
