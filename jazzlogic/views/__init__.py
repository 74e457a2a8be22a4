"""An analysis as text, pictures and exports.

Each format is one module that defines a `VIEW`, and is imported only when it is used. What they
say of a reading comes from `outline` and `remarks`, and where they put it from `bars`, `systems`
and `figures`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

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
    """`width`, `colour` and `table` are for a terminal, and `picture` for an SVG.

    `reading` picks one reading by its rank, from 1.
    """

    width: int = 80
    colour: bool = False
    table: bool = False
    picture: str = "sheet"
    reading: int | None = None

    def shown(self, analysis: "Analysis") -> "list[tuple[int, Reading]]":
        """The reading that was picked, or else all of them, with their ranks."""
        ranked = list(enumerate(analysis.readings, 1))
        if self.reading is None:
            return ranked
        if not 1 <= self.reading <= len(ranked):
            problem = f"there is no reading {self.reading}; the last is {len(ranked)}"
            raise JazzLogicError(problem, analysis.place)
        return [ranked[self.reading - 1]]

    def chosen(self, analysis: "Analysis") -> "Reading":
        """The reading for a view that has room for only one."""
        return self.shown(analysis)[0][1]


class View(NamedTuple):
    """A file is the `head` for its title, each chart's `body`, `between` them, and the `tail`."""

    body: Callable[["Analysis", Options], str]
    head: Callable[[str | None], str] = lambda title: ""
    between: str = ""
    tail: str = ""

    def whole(self, title: str | None, body: str) -> str:
        return self.head(title) + body + self.tail


def view(format: str) -> View:
    if format not in FORMATS:
        raise JazzLogicError(f"there is no format {format!r}; choose from {', '.join(FORMATS)}")
    found: View = import_module(f"{__name__}.{format}").VIEW
    return found


def render(analysis: "Analysis", format: str = "text", **options: Any) -> str:
    """A whole file in one of `FORMATS`. The options are the fields of `Options`."""
    chosen = view(format)
    return chosen.whole(analysis.title, chosen.body(analysis, Options(**options)))
