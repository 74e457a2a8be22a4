"""The command line. Each command is a thin layer over a library function.

Exit status: 0 done, 1 a check or some chart failed, 2 bad usage or input.
"""

import os
import sys
from importlib import import_module

import click

from jazzlogic.cli.common import complain
from jazzlogic.errors import JazzLogicError

# Each is the module of that name, which is imported only when it is run.
_COMMANDS = ("parse", "query", "search", "grammar", "train", "evaluate", "corpus")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group("jazzlogic", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="jazzlogic")
def commands() -> None:
    """Find the harmonic structure of jazz chord charts."""


def main() -> None:
    # The models' matrices are too small to gain from threads, which take long to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = commands(standalone_mode=False)
    except JazzLogicError as error:
        complain(error)
        status = 2
    except click.ClickException as error:
        error.show()
        status = 2
    except click.Abort:
        status = 130
    sys.exit(status)
