"""Fitting the calibration, on forests from supertaggers that never saw their songs."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit

from jazzlogic.corpus.gold import Gold
from jazzlogic.models.calibration import Calibration, familiar, signs
from jazzlogic.models.reranker import Evidence, Reranker
from jazzlogic.models.surface import Floats
from jazzlogic.solver.forest import Forest
from jazzlogic.training.optimise import fit
from jazzlogic.training.reranker import merits


def calibrate(reranker: Reranker, cases: Sequence[tuple[Gold, Evidence]]) -> Calibration:
    golds = [gold for gold, _ in cases]
    forests = [reranker.rerank(evidence) for _, evidence in cases]
    nearest = [_nearest(gold, forest) for gold, forest in zip(golds, forests, strict=True)]
    found = np.array(
        [f.derivation(e) == g.derivation for g, f, e in zip(golds, forests, nearest, strict=True)]
    )

    def surprise(temperature: float) -> float:
        total = 0.0
        for forest, edges, whole in zip(forests, nearest, found, strict=True):
            if whole:
                cooled = Calibration(temperature, (), 0).tempered(forest)
                total += cooled.posteriors()[0] - sum(cooled.weights[edge] for edge in edges)
        return total

    plain = Calibration(_least(surprise, 1, 4), (), 0)
    seen = [signs(evidence) for _, evidence in cases]
    chances = [_gold_chances(g, plain.tempered(f)) for g, f in zip(golds, forests, strict=True)]
    weights = _trust_weights(np.concatenate(seen), np.concatenate(chances))
    distrust = np.array([np.log(expit(rows @ weights)).sum() for rows in seen])

    def misjudged(share: float) -> float:
        logs = share * distrust
        return float(-np.where(found, logs, np.log(-np.expm1(logs) + 1e-12)).sum())

    frontier = np.percentile(np.concatenate([familiar(evidence) for _, evidence in cases]), 5)
    share = _least(misjudged, 0.01, 1)
    return Calibration(plain.temperature, weights.round(4).tolist(), share, round(frontier, 3))


def _least(loss: Callable[[float], float], low: float, high: float) -> float:
    return round(float(minimize_scalar(loss, bounds=(low, high), options={"xatol": 1e-3}).x), 3)


def _nearest(gold: Gold, forest: Forest) -> list[int]:
    return next(forest.reweighted(merits(gold, forest).tolist()).ranked())[1]


def _gold_chances(gold: Gold, forest: Forest) -> Floats:
    """For each chord, the probability of its likeliest entry, and whether that one is right."""
    right = gold.derivation.choices
    rows = np.zeros((len(right), 2))
    for (head, step, _), share in zip(forest.edges, forest.posteriors()[1], strict=True):
        if isinstance(step, int) and share > rows[chord := forest.nodes[head].start, 0]:
            rows[chord] = share, step == right[chord]
    return rows


def _trust_weights(seen: Floats, chances: Floats) -> Floats:
    claimed, right = chances.T

    def loss(weights: Floats) -> tuple[float, Floats]:
        trust = expit(seen @ weights)
        said = np.clip(trust * claimed, 1e-9, 1 - 1e-9)
        value = -np.where(right, np.log(said), np.log1p(-said)).sum()
        return float(value), seen.T @ ((said - right) / (1 - said) * (1 - trust))

    return fit(loss, seen.shape[1], penalty=0.3, steps=50)
