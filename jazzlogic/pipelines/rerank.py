"""Ong's pipelines: a perceptron reorders the PCCG's n best readings."""

import math
from collections import defaultdict

import numpy as np

from jazzlogic.analysis.describe import describe
from jazzlogic.analysis.result import Reading
from jazzlogic.models.perceptron import Perceptron, candidates
from jazzlogic.models.store import Model
from jazzlogic.pipelines import pccg
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece


class Reranked:
    """Probabilities and confidences are taken over the list, and no reading lies outside it."""

    def __init__(self, parser: pccg.PccgParser, perceptron: Perceptron) -> None:
        self.parser = parser
        self.perceptron = perceptron

    def readings(self, piece: Piece, n: int) -> list[Reading]:
        grammar, forest = self.parser.grammar, self.parser.forest(piece)
        if not forest:
            return []
        found = candidates(grammar, piece, forest, self.perceptron.n_best)
        scored = [(self.perceptron.score(each), each.derivation) for each in found]
        scored.sort(key=lambda pair: -round(pair[0], 9))
        total = float(np.logaddexp.reduce([score for score, _ in scored]))
        beliefs: list[dict[int, float]] = [defaultdict(float) for _ in piece.words]
        for score, derivation in scored:
            for belief, choice in zip(beliefs, derivation.choices, strict=True):
                belief[choice] += math.exp(score - total)
        best = [(min(score - total, 0), derivation) for score, derivation in scored[:n]]
        return list(describe(grammar, piece, best, beliefs))


def build(name: str, grammar: Grammar, model: Model) -> Reranked:
    return Reranked(pccg.build(name, grammar, model), model.part(name, Perceptron))
