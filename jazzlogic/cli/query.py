"""`jazzlogic query`: ask about all the readings of one chart."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import click

from jazzlogic import limits
from jazzlogic.cli.common import complain, grammar_option, model_option, one_chart, say
from jazzlogic.cli.search import let_option

if TYPE_CHECKING:
    from jazzlogic.analysis.result import Reading
    from jazzlogic.workbench.goals import Answer, Value
    from jazzlogic.workbench.query import Query


@click.command("query")
@click.argument("chart", metavar="CHORDS|FILE", nargs=-1, required=True)
@click.option(
    "-w", "--where", metavar="CONDITION", multiple=True, help="Such as 'G7 resolves to C'."
)
@click.option("--count", is_flag=True, help="Count the readings, exactly.")
@click.option(
    "-n", type=click.IntRange(1, limits.READINGS), help="List the first in the chart's order."
)
@click.option("--all-derivations", is_flag=True, help="Include those outside the normal form.")
@click.option("--beam", is_flag=True, help="List within a beam, as a whole tune needs.")
@click.option("--as", "category", metavar="CATEGORY", help="Parse a fragment; `_` is any category.")
@click.option("--tree", is_flag=True, help="Show every node of the derivation.")
@click.option("--goal", help="Show the first readings that satisfy this Prolog goal.")
@let_option
@click.option("--title", help="The tune to take from a file of several.")
@grammar_option
@model_option
def command(
    chart: tuple[str, ...],
    where: tuple[str, ...],
    count: bool,
    n: int | None,
    all_derivations: bool,
    beam: bool,
    category: str | None,
    tree: bool,
    goal: str | None,
    let: dict[str, "Value"],
    title: str | None,
    grammar: str | None,
    model: str | None,
) -> int:
    """Count, list or constrain the readings of a chart.

    By default, shows the best reading that obeys every --where. Exits with 1 if there is none.
    """
    from jazzlogic.workbench.layout import tree_text
    from jazzlogic.workbench.query import Query

    if goal is not None and (count or category or all_derivations):
        raise click.UsageError("--goal does not go with --count, --as or --all-derivations")
    if beam and (count or category):
        raise click.UsageError("--count and --as are exact, and do not go with --beam")
    query = Query(one_chart(chart, title), grammar, model).where(*where)
    normal_form = not all_derivations
    if count:
        say(query.count(normal_form=normal_form, category=category))
        return 0
    blocks: Iterator[str]
    if category:
        fragments = query.fragments(category, normal_form=normal_form)
        blocks = (tree_text(query.passage.chart, each) for each in fragments)
    elif goal is not None:
        blocks = _answered(query, query.solve(goal, let, beam=beam), tree)
    else:
        listing = n or all_derivations or beam
        readings = query.readings(normal_form=normal_form, beam=beam) if listing else [query.best()]
        blocks = (_shown(query, each, tree or all_derivations) for each in readings if each)
    shown = 0
    for shown, block in enumerate(islice(blocks, n or 1), 1):
        say("\n" * (shown > 1) + block)
    if not shown:
        complain("there is no such reading; `jazzlogic grammar explain` may say why")
    return int(not shown)


def _shown(query: "Query", reading: "Reading", tree: bool) -> str:
    from jazzlogic.workbench.layout import reading_table, tree_text

    chart = query.passage.chart
    return tree_text(chart, *query.trees(reading)) if tree else reading_table(chart, reading)


def _answered(query: "Query", answers: "Iterator[list[Answer]]", tree: bool) -> Iterator[str]:
    from jazzlogic.workbench.layout import answer_text

    for each in answers:
        yield "\n".join([_shown(query, each[0].reading, tree), *map(answer_text, each)])
