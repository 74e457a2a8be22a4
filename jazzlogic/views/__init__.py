"""An analysis as text, pictures and exports.

Each format is one module that defines a `VIEW`, and is imported only when it is used.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from jazzlogic.errors import JazzLogicError

if TYPE_CHECKING:
    from jazzlogic.analysis.result import Analysis, Reading

SUFFIXES = {
    "text": ".txt",
    "json": ".json",
    "csv": ".csv",
    "jams": ".jams",
    "annotation": ".annotation",
    "derivation": ".derivation",
    "latex": ".tex",
    "prolog": ".pl",
    "svg": ".svg",
    "html": ".html",
}
FORMATS = tuple(SUFFIXES)
PICTURES = ("sheet", "path", "dependencies", "tree")


@dataclass(frozen=True, slots=True)
class Options:
    """`reading` counts from 1, and is the one that a view with room for only one shows."""

    width: int = 80
    colour: bool = False
    picture: str = "sheet"
    reading: int = 1

    def chosen(self, analysis: "Analysis") -> "Reading":
        if not 1 <= self.reading <= len(analysis.readings):
            problem = f"there is no reading {self.reading}, only {len(analysis.readings)}"
            raise JazzLogicError(problem, analysis.place)
        return analysis.readings[self.reading - 1]


class View(NamedTuple):
    """A file is the `head`, a `body` for each chart with `between` them, and the `tail`."""

    body: Callable[["Analysis", Options], str]
    head: str = ""
    between: str = ""
    tail: str = ""


def view(format: str) -> View:
    if format not in FORMATS:
        raise JazzLogicError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    found: View = import_module(f"{__name__}.{format}").VIEW
    return found


def render(
    analysis: "Analysis",
    format: str = "text",
    *,
    width: int = 80,
    colour: bool = False,
    picture: str = "sheet",
    reading: int = 1,
) -> str:
    """A whole file in one of `FORMATS`. `picture` says which of `PICTURES` an SVG shows."""
    body, head, _, tail = view(format)
    return head + body(analysis, Options(width, colour, picture, reading)) + tail
