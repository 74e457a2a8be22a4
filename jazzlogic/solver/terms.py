"""What a grammar reports about itself, as plain values."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from jazzlogic.charts.chart import Chart, Mode


@dataclass(frozen=True, slots=True)
class Category:
    """`text` is the papers' notation and `term` is Prolog's.

    `root` and `function` are those of its first half. `shape` is the category moved to C, and so
    the same in every key.
    """

    text: str
    term: str
    root: int
    function: str
    shape: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Schema:
    """`label` is its short name in the corpus, and `weight` the factor that its author gave it."""

    name: str
    label: str
    wording: str
    weight: float


@dataclass(frozen=True, slots=True)
class Rule:
    """A combinator. An annotation marks the right child of one that is `bracketed`."""

    name: str
    symbol: str
    bracketed: bool


class Tag(NamedTuple):
    """A lexical entry in no particular key: all that the statistical models know of it."""

    schema: str
    shape: str
    function: str
    offset: int


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that a chord can mean. `id` holds only in the process that looked it up."""

    id: int
    tag: Tag
    category: Category
    modifier: Literal["forward", "backward"] | None


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A chord as the lexicon hears it. `numerals` and `modes` are indexed by a tonic."""

    term: str
    root: int
    type: str
    entries: tuple[Entry, ...]
    numerals: tuple[str, ...]
    modes: tuple[Mode, ...]


@dataclass(frozen=True, slots=True)
class Piece:
    """A chart, with the word for each of its chords."""

    chart: Chart
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Derivation:
    """A tree in postfix order. A fragment has no ending.

    A number picks one of the next chord's entries, and a name is the rule that combines the last
    two results. The ending takes whatever is then left.
    """

    steps: tuple[int | str, ...]
    ending: str | None

    @property
    def choices(self) -> list[int]:
        """For each chord, the index of its entry in its word."""
        return [step for step in self.steps if isinstance(step, int)]

    def entries(self, piece: Piece) -> list[Entry]:
        return [word.entries[at] for word, at in zip(piece.words, self.choices, strict=True)]
