"""Fitting the reranker, on forests from supertaggers that never saw their songs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from jazzlogic.corpus.gold import Gold
from jazzlogic.models.reranker import Evidence, Reranker
from jazzlogic.models.surface import Floats
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.terms import Derivation
from jazzlogic.training.optimise import fit

PENALTY = 10.0
STEPS = 25
PRIOR_SCALES = (1.0, 0.0)  # untrained, the reranker keeps the chart's order


def train_reranker(cases: Sequence[tuple[Gold, Evidence]]) -> Reranker:
    """Raises the probability of the reading in each forest that comes nearest to the gold."""
    by_edge = [features for _, evidence in cases for features in evidence.features()]
    seen = Counter(feature for features in by_edge for feature in features)
    places = {feature: place for place, feature in enumerate(seen)}
    starts = np.cumsum([0, *map(len, by_edge)])
    columns = [places[feature] for features in by_edge for feature in features]
    measures = np.concatenate([evidence.measures() for _, evidence in cases])
    indicators = sparse.csr_array((np.ones(len(columns)), columns, starts))
    matrix = sparse.hstack([measures, indicators], format="csr")
    prior = np.concatenate([PRIOR_SCALES, np.zeros(len(places))])
    forests = [evidence.forest for _, evidence in cases]
    bounds = np.cumsum([len(forest.edges) for forest in forests])[:-1]
    target = np.concatenate([_nearest(gold, evidence.forest) for gold, evidence in cases])

    def loss(change: Floats) -> tuple[float, Floats]:
        scores = matrix @ (prior + change)
        sums = [
            forest.reweighted(own.tolist()).posteriors()
            for forest, own in zip(forests, np.split(scores, bounds), strict=True)
        ]
        expected = np.concatenate([shares for _, shares in sums])
        return sum(total for total, _ in sums) - scores @ target, matrix.T @ (expected - target)

    weights = np.round(prior + fit(loss, len(prior), PENALTY, STEPS), 4).tolist()
    return Reranker(weights[: len(PRIOR_SCALES)], list(places), weights[len(PRIOR_SCALES) :])


def _nearest(gold: Gold, forest: Forest) -> Floats:
    """Marks the edges of the derivation that shares most entries and nodes with the gold."""
    wanted = _spans(gold.derivation)
    agreement = []
    for (head, step, _), weight in zip(forest.edges, forest.weights, strict=True):
        if head == forest.root:
            agreement.append(float(step == gold.derivation.ending))
        else:
            worth = 1.0 if isinstance(step, int) else 0.2
            agreement.append(worth * ((*forest.nodes[head][:2], step) in wanted) + weight / 1000)
    target = np.zeros(len(forest.edges))
    target[next(forest.reweighted(agreement).ranked())[1]] = 1
    return target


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
