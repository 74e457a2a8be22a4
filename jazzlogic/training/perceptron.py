"""Fitting Ong's reranker, on n-best lists from parsers that never saw their songs.

Three things steady his perceptron on so few songs: the weights are averaged, each update has the
same length, and a reading must lose by a margin that grows with its errors.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from jazzlogic.corpus.gold import Gold
from jazzlogic.corpus.metrics import score_path
from jazzlogic.models.perceptron import Candidate, Perceptron, candidates
from jazzlogic.models.surface import Floats
from jazzlogic.pipelines.pccg import PccgParser
from jazzlogic.solver.grammar import Grammar
from jazzlogic.training.hmm import train_tagger
from jazzlogic.training.pccg import train_pccg

INNER_FOLDS = 10
PASSES = 10
RATE = 0.1
MARGIN = 3.0  # nats for each wrong point of a path


class Ranking(NamedTuple):
    """A song's candidates. Each one's `features` are counted less those of the first."""

    scores: Floats
    errors: Floats
    features: sparse.csr_array


def train_perceptron(
    grammar: Grammar, songs: Sequence[Gold], n_best: int, *, tagged: bool
) -> Perceptron:
    """`tagged` says whether a supertagger stands before the parser."""
    places: dict[str, int] = {}
    rankings = [
        _ranking(song, found, places) for song, found in _lists(grammar, songs, n_best, tagged)
    ]
    weights = np.round(averaged_weights(rankings, len(places)), 5).tolist()
    return Perceptron(n_best, {name: weights[at] for name, at in places.items() if weights[at]})


def averaged_weights(rankings: Sequence[Ranking], size: int) -> Floats:
    weights, average = np.zeros(size), np.zeros(size)
    steps = PASSES * len(rankings)
    for step, (base, errors, features) in enumerate(list(rankings) * PASSES):
        known = features.shape[1]
        scores = base + features @ weights[:known]
        chosen = np.argmax(scores + MARGIN * errors)
        best = np.argmax(np.where(errors == errors.min(), scores, -np.inf))
        if errors[chosen] > errors[best]:
            change = (features[[best]] - features[[chosen]]).toarray()[0]
            change *= RATE / max(np.sqrt(np.sum(change**2)), 1)
            weights[:known] += change
            average[:known] += change * (steps - step) / steps
    return average


def _lists(
    grammar: Grammar, songs: Sequence[Gold], n_best: int, tagged: bool
) -> Iterator[tuple[Gold, Iterable[Candidate]]]:
    folds = min(INNER_FOLDS, len(songs))
    # One song alone leaves none to train a parser on, and the reranker keeps the parser's order.
    for fold in range(folds if folds > 1 else 0):
        rest = [song for at, song in enumerate(songs) if at % folds != fold]
        tagger = train_tagger(grammar, rest) if tagged else None
        parser = PccgParser(grammar, train_pccg(grammar, rest), tagger)
        for song in songs[fold::folds]:
            if forest := parser.forest(song.piece):
                yield song, candidates(grammar, song.piece, forest, n_best)


def _ranking(song: Gold, found: Iterable[Candidate], places: dict[str, int]) -> Ranking:
    """New features get the next numbers in `places`."""
    scores, errors, columns, values, starts = [], [], [], [], [0]
    first = None
    for candidate in found:
        first = first or candidate.features
        differences = candidate.features.copy()
        differences.subtract(first)
        for name, difference in differences.items():
            if difference:
                columns.append(places.setdefault(name, len(places)))
                values.append(float(difference))
        starts.append(len(columns))
        score = score_path(song.meaning.path, candidate.meaning.path)
        errors.append((score.predicted + score.gold) / 2 - score.matched)
        scores.append(candidate.score)
    features = sparse.csr_array((values, columns, starts), (len(scores), len(places)))
    return Ranking(np.array(scores), np.array(errors), features)
