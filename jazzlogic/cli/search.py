"""`jazzlogic search`: find a structure in many charts."""

import json
import re
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from jazzlogic.cli.common import charts_in, complain, grammar_option, model_option, say
from jazzlogic.errors import JazzLogicError

if TYPE_CHECKING:
    from jazzlogic.workbench.goals import Value


def _bindings(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, "Value"]:
    values: dict[str, Value] = {}
    for binding in given:
        name, equals, text = binding.partition("=")
        if not equals:
            raise click.BadParameter("write it as NAME=VALUE")
        values[name] = int(text) if re.fullmatch(r"-?[0-9]{1,99}", text) else text
    return values


let_option = click.option(
    "--let",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_bindings,
    help="Bind a variable of the goal to a whole number, or else to text.",
)


@click.command("search")
@click.argument("goal")
@click.argument("inputs", metavar="FILE|DIR...", nargs=-1, required=True)
@let_option
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), default=1, help="Processes to use.")
@grammar_option
@model_option
def command(
    goal: str,
    inputs: tuple[str, ...],
    let: dict[str, "Value"],
    format: str,
    jobs: int,
    grammar: str | None,
    model: str | None,
) -> int:
    """Run a Prolog goal on the best analysis of each chart.

    \b
    jazzlogic search "is_a(Chord, 'a tritone substitute'), coordinated(Chord)" tunes/
    jazzlogic search "depth(Chord, 5)" tunes/
    """
    from jazzlogic.parser import Parser
    from jazzlogic.workbench.layout import answer_text, counted
    from jazzlogic.workbench.search import search

    found = failed = 0
    for result in search(goal, charts_in(inputs), let, parser=Parser(grammar, model), jobs=jobs):
        if isinstance(result, JazzLogicError):
            complain(result)
            failed += 1
            continue
        found += 1
        chart = result.chart
        if format == "json":
            row = {"title": chart.title, "source": chart.source, "values": result.values}
            say(json.dumps(row, default=asdict))
        else:
            say(f"{chart.title or chart.source or 'the chart'}: {answer_text(result)}")
    click.echo(counted(found, "answer"), err=True)
    return int(bool(failed))
