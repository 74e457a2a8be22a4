"""Fitting the reranker, on forests from supertaggers that never saw their songs.

It is trained to raise the expected merit of a reading, not the likelihood of the gold one: with so
few songs, likelihood spends the features on mending overconfidence, and ranks worse than the chart.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from jazzlogic.corpus.gold import Gold
from jazzlogic.models.reranker import Evidence, Reranker
from jazzlogic.models.surface import Floats
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.terms import Derivation, Entry
from jazzlogic.training.optimise import breadth, fit

PENALTY = 60.0
STEPS = 15
ENDINGS = 10.0
_NUDGE = 1e-4


def train_reranker(cases: Sequence[tuple[Gold, Evidence]]) -> Reranker:
    by_song = [list(evidence.features()) for _, evidence in cases]
    songs = Counter(f for edges in by_song for f in dict.fromkeys(f for own in edges for f in own))
    places = {feature: place for place, feature in enumerate(songs)}
    by_edge = [features for edges in by_song for features in edges]
    columns = [places[feature] for features in by_edge for feature in features]
    starts = np.cumsum([0, *map(len, by_edge)])
    agreement = np.concatenate([evidence.agreement() for _, evidence in cases])
    indicators = sparse.csr_array((np.ones(len(columns)), columns, starts))
    matrix = sparse.hstack([agreement[:, None], indicators], format="csr")
    scales = np.array([1, *breadth(np.array(list(songs.values())))])
    # Only here is the ending weighed at all, so its features have the most room.
    scales[1:] *= [ENDINGS if str(name).startswith("ending") else 1 for name, *_ in songs]
    forests = [evidence.forest for _, evidence in cases]
    base = np.concatenate([forest.weights for forest in forests])
    bounds = np.cumsum([len(forest.edges) for forest in forests])[:-1]
    merit = np.concatenate([merits(gold, evidence.forest) for gold, evidence in cases])

    def shares(scores: Floats) -> Floats:
        pairs = zip(forests, np.split(scores, bounds), strict=True)
        return np.concatenate([f.reweighted(own.tolist()).posteriors()[1] for f, own in pairs])

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = base + matrix @ (scales * weights)
        expected = shares(scores)
        # An edge's covariance with the merit is how fast its share grows with the merit's weight.
        covariance = (shares(scores + _NUDGE * merit) - expected) / _NUDGE
        return -float(expected @ merit), -scales * (matrix.T @ covariance)

    weights = np.round(scales * fit(loss, len(scales), PENALTY, STEPS), 4).tolist()
    return Reranker(weights[0], list(places), weights[1:])


def merits(gold: Gold, forest: Forest) -> Floats:
    """What each edge adds to a reading's likeness to the gold."""
    wanted, entries = _spans(gold.derivation), gold.entries
    values = []
    for head, step, _ in forest.edges:
        if head == forest.root:
            values.append(float(step == gold.derivation.ending))
        elif isinstance(step, int):
            chord = forest.nodes[head].start
            values.append(_likeness(gold.piece.words[chord].entries[step], entries[chord]))
        else:
            values.append(0.05 * ((*forest.nodes[head][:2], step) in wanted))
    return np.array(values)


def _likeness(entry: Entry, right: Entry) -> float:
    """Weighs what the path shows: a chord's root and function, and whether it gives a point."""
    function = entry.tag.function == right.tag.function
    place = function and entry.tag.offset == right.tag.offset
    point = (entry.modifier is None) == (right.modifier is None)
    return 0.2 * function + 0.35 * place + 0.35 * point + 0.1 * (entry == right)


def _spans(derivation: Derivation) -> set[tuple[int, int, int | str]]:
    spans, starts, end = set(), [], 0
    for step in derivation.steps:
        if isinstance(step, int):
            starts.append(end)
            end += 1
        else:
            starts.pop()
        spans.add((starts[-1], end, step))
    return spans
