"""`jazzlogic grammar`: the tools for changing the grammar."""

import click

from jazzlogic import paths
from jazzlogic.cli.common import complain, grammar_option, model_option, one_chart, say
from jazzlogic.errors import JazzLogicError


@click.group("grammar")
def command() -> None:
    """Copy, check, test, compare and explore a grammar."""


@command.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--with", "additions", metavar="DIR", multiple=True, help="Add these lines and suites."
)
def init(folder: str, additions: tuple[str, ...]) -> None:
    """Copy the jazz grammar and its suite to a new folder."""
    from jazzlogic.workbench.folder import init_grammar

    made = init_grammar(folder, *additions)
    say(f"Made {made}. Edit {made / 'lexicon.pl'}, then run `jazzlogic grammar test {made}`.")


@command.command()
@click.argument("folder", metavar="[DIR]", required=False)
@grammar_option
def check(folder: str | None, grammar: str | None) -> int:
    """Report a grammar's faults, each with its file and line."""
    from jazzlogic.workbench.check import check_grammar

    findings = check_grammar(folder or grammar)
    say("\n".join(map(str, findings)) or "no faults")
    return int(not all(finding.warning for finding in findings))


@command.command()
@click.argument("suites", metavar="[SUITE|DIR]...", nargs=-1)
@click.option(
    "-k", "names", metavar="TEXT", multiple=True, help="Only cases with this in the name."
)
@click.option("--update", is_flag=True, help="Rewrite the `best` and `readings` lines that differ.")
@click.option("--watch", is_flag=True, help="Run again after every saved edit, until Ctrl-C.")
@click.option("--unused", is_flag=True, help="List the schemata and rules that no case uses.")
@grammar_option
@model_option
def test(
    suites: tuple[str, ...],
    names: tuple[str, ...],
    update: bool,
    watch: bool,
    unused: bool,
    grammar: str | None,
    model: str | None,
) -> int:
    """Run suites. One inside a grammar folder tests that grammar."""
    from jazzlogic.workbench.folder import edits, grammar_above
    from jazzlogic.workbench.runner import run_suites

    def run() -> int:
        results = run_suites(*suites, grammar=grammar, model=model, names=names, update=update)
        say(results)
        if unused:
            say(f"unused: {', '.join(results.unused()) or 'nothing'}")
        return int(not results.ok)

    if not watch:
        return run()
    if update:
        raise click.UsageError("--update with --watch would accept every edit unseen")
    folders = [grammar or grammar_above(suite) or paths.GRAMMAR for suite in suites]
    for _ in edits([*suites, *(folders or [grammar or paths.GRAMMAR])]):
        click.clear()
        try:
            run()
        except JazzLogicError as error:
            complain(error)
        click.echo("Watching for edits. Ctrl-C stops.", err=True)
    return 0


@command.command()
@click.argument("old")
@click.argument("new")
@click.argument("inputs", metavar="[CHORDS|FILE|DIR]...", nargs=-1)
@click.option(
    "-n", type=click.IntRange(1, 100), default=3, help="How many best readings to compare."
)
@model_option
def diff(old: str, new: str, inputs: tuple[str, ...], n: int, model: str | None) -> int:
    """Compare two grammars over suites, charts or a corpus; by default, NEW's suites.

    OLD and NEW are folders, or `jazz` for the shipped grammar. Exits with 1 if anything changed.
    """
    from os.path import exists

    from jazzlogic.workbench.diff import diff_grammars
    from jazzlogic.workbench.diff_text import comparison_text

    before, after = (None if name == "jazz" and not exists(name) else name for name in (old, new))  # noqa: PTH110
    items = [each if exists(each) else one_chart([each]) for each in inputs]  # noqa: PTH110
    comparison = diff_grammars(before, after, *items, model=model, n=n)
    say(comparison_text(comparison))
    return int(bool(comparison.changes))


@command.command()
@click.argument("chart", metavar="CHORDS|FILE")
@click.argument("conditions", metavar="[CONDITION]...", nargs=-1)
@click.option("--title", help="The tune to take from a file of several.")
@grammar_option
@model_option
def explain(
    chart: str,
    conditions: tuple[str, ...],
    title: str | None,
    grammar: str | None,
    model: str | None,
) -> None:
    """Say why an analysis is not derived, or by how much it loses.

    \b
    jazzlogic grammar explain "Dm7 G7 Am" "Dom Dom Ton"
    jazzlogic grammar explain "Dm7 Db7 C" "Db7 is a tonic"
    """
    from jazzlogic.workbench.explain import explain

    say(explain(one_chart([chart], title), *conditions, grammar=grammar, model=model))


@command.command()
@click.argument("folder", metavar="[DIR]", required=False)
@click.option(
    "--suite", metavar="FILE", help="Where `save` writes; by default DIR/tests/saved.suite."
)
@grammar_option
@model_option
def shell(folder: str | None, suite: str | None, grammar: str | None, model: str | None) -> None:
    """Parse and query interactively, while you edit the grammar."""
    from jazzlogic.workbench.shell import Shell

    Shell(folder or grammar, model, suite).run()
