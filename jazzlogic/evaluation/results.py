"""The figures of a cross-validation, all worked out from its songs' outcomes. Shares are in %."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from jazzlogic.corpus.metrics import Score
from jazzlogic.errors import JazzLogicError
from jazzlogic.evaluation.outcome import Outcome
from jazzlogic.evaluation.statistics import Calibration, bootstrap_interval, paired_p_value


class Confusion(NamedTuple):
    gold: str
    predicted: str
    chords: int


class Comparison(NamedTuple):
    """Another pipeline's path F, this one's lead over it, and the paired test of that lead."""

    pipeline: str
    f: float
    difference: float
    p_value: float


@dataclass(frozen=True, slots=True)
class Evaluation:
    """`songs` are in order of id. `n` is the number of readings that the oracle chose among."""

    pipeline: str
    songs: tuple[Outcome, ...] = field(repr=False)
    folds: int
    shuffle: int | None
    transposed: bool
    n: int
    seconds: float

    @property
    def path(self) -> Score:
        return sum((song.path for song in self.songs), Score())

    @property
    def dependencies(self) -> Score:
        return sum((song.dependencies for song in self.songs), Score())

    @property
    def oracle(self) -> Score:
        return sum((song.oracle for song in self.songs), Score())

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% bootstrap interval of path F."""
        return bootstrap_interval([song.path for song in self.songs])

    @property
    def coverage(self) -> float:
        return 100 * sum(song.predicted is not None for song in self.songs) / len(self.songs)

    @property
    def tag_accuracy(self) -> float:
        """The share of all chords that get their gold schema."""
        right = sum(
            gold.schema == given.schema for song in self.songs for gold, given in song.pairs
        )
        return 100 * right / sum(len(song.symbols) for song in self.songs)

    @property
    def chord_calibration(self) -> Calibration:
        return Calibration.of(
            claim for song in self.songs for claim in zip(song.confidences, song.right, strict=True)
        )

    @property
    def reading_calibration(self) -> Calibration:
        return Calibration.of((song.probability, song.exact) for song in self.songs if song.source)

    def worst(self, count: int = 10) -> list[Outcome]:
        """The songs with the lowest path F, lowest first."""
        return sorted(self.songs, key=lambda song: song.path.f)[:count]

    def confusions(self, count: int | None = 10) -> list[Confusion]:
        """The commonest wrong schemata, or wrong functions where an answer has no schemata."""
        pairs = Counter(
            (str(gold.schema), given.schema) if given.schema else (gold.function, given.function)
            for song in self.songs
            for gold, given in song.pairs
        )
        wrong = [Confusion(*pair, size) for pair, size in pairs.most_common() if pair[0] != pair[1]]
        return wrong[:count]

    def against(self, other: "Evaluation") -> Comparison:
        if [song.gold for song in self.songs] != [song.gold for song in other.songs]:
            raise JazzLogicError("a paired test needs two evaluations of the same songs")
        ours, theirs = ([song.path for song in each.songs] for each in (self, other))
        lead = self.path.f - other.path.f
        return Comparison(other.pipeline, other.path.f, lead, paired_p_value(ours, theirs))
