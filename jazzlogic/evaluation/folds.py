"""Cross-validation: every song is parsed by a model that was trained on the other folds."""

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from jazzlogic import pipelines, training
from jazzlogic.analysis.result import Reading
from jazzlogic.corpus import Song
from jazzlogic.corpus.gold import Gold, derive
from jazzlogic.errors import JazzLogicError, NoParseError
from jazzlogic.evaluation.outcome import Outcome, judge
from jazzlogic.evaluation.results import Evaluation
from jazzlogic.models.store import Model
from jazzlogic.parser import Parser, check_readings
from jazzlogic.solver.grammar import Grammar, GrammarLike, as_grammar
from jazzlogic.workers import spread

Trainer = Callable[[Grammar, Sequence[Gold], Sequence[Gold]], training.Parts]
"""From a grammar, the training songs and the held-out ones, to a model's parts."""


def evaluate(
    corpus: training.Corpus,
    pipeline: str = "default",
    *,
    grammar: GrammarLike = None,
    folds: int = 10,
    shuffle: int | None = None,
    transposed: bool = False,
    n: int = 10,
    n_best: int = pipelines.N_BEST,
    only: str | None = None,
    trainer: Trainer | None = None,
    jobs: int = 1,
    progress: Callable[[], None] = lambda: None,
) -> Evaluation:
    """Cross-validate a pipeline. `progress` is called after each fold.

    `shuffle` seeds another assignment of songs to folds. `transposed` moves each test song to
    another key. The oracle chooses among `n` readings. `only` is the id of the one song to test.
    A `trainer` replaces the pipeline's own training, but for HMMPath's.
    """
    pipelines.check_name(pipeline)
    training.check_n_best(n_best)
    check_readings(n)
    started = time.perf_counter()
    grammar = as_grammar(grammar)
    songs = training.songs_of(grammar, corpus)
    fold_of = assign_folds(len(songs), folds, shuffle)
    tested = [at for at, song in enumerate(songs) if only in (None, song.id)]
    if not tested:
        raise JazzLogicError(f"the corpus has no song with the id {only!r}")
    trial = _Trial(grammar, pipeline, songs, fold_of, tested, transposed, n, n_best, trainer)
    outcomes: dict[int, Outcome] = {}
    for found in spread(trial.run, sorted({fold_of[at] for at in tested}, reverse=True), jobs):
        outcomes |= found
        progress()
    in_order = tuple(outcomes[at] for at in tested)
    seconds = time.perf_counter() - started
    return Evaluation(pipeline, in_order, folds, shuffle, transposed, n, seconds)


def assign_folds(songs: int, folds: int, shuffle: int | None = None) -> list[int]:
    """Each song's fold: equal runs in order, of which the last also takes the remainder."""
    if not 2 <= folds <= songs:
        problem = f"{folds} folds cannot be made of {songs} song{'s' * (songs != 1)}"
        raise JazzLogicError(f"{problem}; there must be at least 2, and a song for each")
    fold_of = [min(at // (songs // folds), folds - 1) for at in range(songs)]
    if shuffle is not None:
        random.Random(shuffle).shuffle(fold_of)
    return fold_of


@dataclass(frozen=True)
class _Trial:
    """All that a worker needs to run a fold."""

    grammar: Grammar
    pipeline: str
    songs: Sequence[Song]
    fold_of: Sequence[int]
    tested: Sequence[int]
    transposed: bool
    n: int
    n_best: int
    trainer: Trainer | None

    def run(self, fold: int) -> dict[int, Outcome]:
        golds = [derive(self.grammar, song) for song in self.songs]
        seen = [gold for gold, own in zip(golds, self.fold_of, strict=True) if own != fold]
        unseen = [gold for gold, own in zip(golds, self.fold_of, strict=True) if own == fold]
        parser = Parser(self.grammar, self._model(seen, unseen), self.pipeline)
        return {
            at: self._test(parser, golds[at], fold, 1 + at % 11 if self.transposed else 0)
            for at in self.tested
            if self.fold_of[at] == fold
        }

    def _model(self, seen: Sequence[Gold], unseen: Sequence[Gold]) -> Model:
        parts: training.Parts = {}
        for need in ("hmmpath",) if self.trainer else training.needs(self.pipeline):
            parts |= training.train_parts(need, self.grammar, seen, unseen, self.n_best)
        return Model.of(parts | (self.trainer(self.grammar, seen, unseen) if self.trainer else {}))

    def _test(self, parser: Parser, gold: Gold, fold: int, semitones: int) -> Outcome:
        chart = replace(gold.song.chart, key=None).transposed(semitones)
        started = time.perf_counter()
        readings: Sequence[Reading]
        try:
            readings = parser.parse(chart, self.n).readings
        except NoParseError:
            readings = ()
        return judge(self.grammar, gold, readings, semitones, fold, time.perf_counter() - started)
