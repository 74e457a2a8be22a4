"""One song's answer beside its gold analysis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from jazzlogic.analysis.result import Reading
from jazzlogic.corpus.gold import Gold
from jazzlogic.corpus.metrics import Score, dependency_score, score_path
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Arc, Point
from jazzlogic.solver.space import space_of


class Verdict(NamedTuple):
    """What an analysis says of one chord. HMMPath gives no schema and no resolution."""

    schema: str | None
    function: str
    stands_for: int
    resolves_to: int | None


@dataclass(frozen=True, slots=True)
class Answer:
    """An analysis of a song, in the key in which the corpus has it."""

    chords: tuple[Verdict, ...]
    path: tuple[Point, ...]
    dependencies: tuple[Arc, ...] | None


@dataclass(frozen=True, slots=True)
class Outcome:
    """`predicted` is None, and `confidences` empty, if the pipeline gave no answer.

    `probability` is the one that the pipeline gave its answer, and `oracle` is the path score of
    the best reading that it offered.
    """

    id: str
    fold: int
    symbols: tuple[str, ...]
    gold: Answer
    predicted: Answer | None
    source: str | None
    probability: float
    confidences: tuple[float, ...]
    path: Score
    dependencies: Score
    oracle: Score
    seconds: float

    @property
    def pairs(self) -> list[tuple[Verdict, Verdict]]:
        """For each chord, the gold verdict and the predicted one."""
        given = self.predicted.chords if self.predicted else ()
        return list(zip(self.gold.chords, given, strict=False))

    @property
    def right(self) -> list[bool]:
        """For each chord, whether all that its confidence speaks of is right."""
        return [
            given.schema in (None, gold.schema) and given[1:3] == gold[1:3]
            for gold, given in self.pairs
        ]

    @property
    def exact(self) -> bool:
        """Whether the answer is the gold one, in all that it states."""
        given = self.predicted
        if given is None:
            return False
        return given == self.gold if given.dependencies else given.path == self.gold.path


def judge(
    grammar: Grammar,
    gold: Gold,
    readings: Sequence[Reading],
    semitones: int = 0,
    fold: int = 0,
    seconds: float = 0,
) -> Outcome:
    """Score readings, best first, of the song transposed up by `semitones`."""
    wanted = _gold_answer(gold)
    answers = [_answer(grammar, reading, semitones) for reading in readings]
    scores = [score_path(wanted.path, answer.path) for answer in answers]
    scores = scores or [score_path(wanted.path, ())]
    best, answer = (readings[0], answers[0]) if readings else (None, None)
    return Outcome(
        id=gold.song.id,
        fold=fold,
        symbols=tuple(chord.symbol for chord in gold.song.chart.chords),
        gold=wanted,
        predicted=answer,
        source=best.source if best else None,
        probability=best.probability if best else 0.0,
        confidences=tuple(role.confidence or 0.0 for role in best.chords) if best else (),
        path=scores[0],
        dependencies=dependency_score(
            gold.meaning.dependencies, (answer and answer.dependencies) or ()
        ),
        oracle=max(scores, key=lambda score: score.f),
        seconds=seconds,
    )


def _gold_answer(gold: Gold) -> Answer:
    meaning = gold.meaning
    entries = gold.entries
    chords = tuple(
        Verdict(entry.tag.schema, function, entry.category.root, head)
        for entry, (function, head) in zip(entries, meaning.by_chord(entries), strict=True)
    )
    return Answer(chords, meaning.path, meaning.dependencies)


def _answer(grammar: Grammar, reading: Reading, semitones: int) -> Answer:
    """The reading moved back down. A path starts in the block at the origin, in any key."""
    chords = tuple(
        Verdict(role.schema, role.function, (role.stands_for - semitones) % 12, role.resolves_to)
        for role in reading.chords
    )
    answer = Answer(chords, reading.path, reading.dependencies)
    if not semitones:
        return answer
    first = reading.path[0]
    x, y = space_of(grammar).block[chords[0].stands_for]
    path = (
        point._replace(x=point.x - first.x + x, y=point.y - first.y + y) for point in answer.path
    )
    arcs = reading.dependencies and tuple(
        arc._replace(label=(arc.label - semitones) % 12) if isinstance(arc.label, int) else arc
        for arc in reading.dependencies
    )
    return replace(answer, path=tuple(path), dependencies=arcs)
