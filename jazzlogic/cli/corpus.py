"""`jazzlogic corpus`"""

import click

from jazzlogic.terminal import printable


@click.group("corpus")
def command() -> None:
    """Get the public annotated corpus."""


@command.command("download")
@click.option(
    "-o",
    "--output",
    default=".",
    metavar="PATH",
    help="A file or a folder; by default, chord_corpus.txt here.",
)
@click.option("--url", metavar="URL", help="A mirror of the same file.")
def download(output: str, url: str | None) -> None:
    """Fetch the 76 songs of Granroth-Wilding and Steedman, and check their hash."""
    from jazzlogic.corpus import download as source

    path = source.download(output, url=url or source.URL, sha256=source.SHA256)
    click.echo(printable(f"The corpus is in {path}. {source.CREDIT}"), err=True)
