"""The default pipeline: CRF supertagger, chart and forest reranker, with HMMPath behind them."""

from dataclasses import replace
from functools import cached_property

from jazzlogic import pipelines
from jazzlogic.analysis.describe import best_readings
from jazzlogic.analysis.result import Reading
from jazzlogic.models.calibration import Calibration
from jazzlogic.models.crf import CrfTagger, CrfWeights
from jazzlogic.models.key_guess import Guess, KeyGuesser
from jazzlogic.models.main_key import KeyOdds, key_number
from jazzlogic.models.reranker import Evidence, Reranker
from jazzlogic.models.store import Model
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.pipelines.adaptive import ROUNDS, parse_adaptively
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece


class Supertagger:
    """Everything up to the reranker."""

    def __init__(self, grammar: Grammar, guesser: KeyGuesser, weights: CrfWeights) -> None:
        self.grammar = grammar
        self.guesser = guesser
        self.crf = CrfTagger(weights, grammar)

    def key(self, piece: Piece, surface: Surface) -> Guess:
        return self.guesser.guess(surface)

    def marginals(self, piece: Piece) -> list[Floats]:
        """For each chord, the probability of each of its word's entries."""
        surface = Surface.of(piece)
        features = self.crf.features(surface, self.key(piece, surface))
        return self.crf.tags.by_entry(piece, self.crf.marginals(piece, surface, features))

    def evidence(self, piece: Piece) -> Evidence | None:
        """The piece's forest under the tagger's weights, or None if there is no parse."""
        surface = Surface.of(piece)
        key = self.key(piece, surface)
        features = self.crf.features(surface, key)
        table = self.crf.marginals(piece, surface, features)
        marginals = self.crf.tags.by_entry(piece, table)
        forest = parse_adaptively(self.grammar, piece, marginals)
        if forest is None:
            return None
        familiarity = self.crf.familiarity(surface, features, table)
        return Evidence(piece, surface, key, marginals, familiarity, forest)


class AdvisedSupertagger(Supertagger):
    """Takes the main key in the two cases where the guess is weak.

    One is a mere progression, and the other a tune whose guessed tonic never sounds, as in a dorian
    vamp. The finder has no say in training, nor in an ordinary tune, which it may have seen.
    """

    def key(self, piece: Piece, surface: Surface) -> Guess:
        guess = super().key(piece, surface)
        if guess.root in surface.root and not surface.is_progression:
            return guess
        root, minor = divmod(key_number(piece, KeyOdds(piece).likeliest()), 2)
        return Guess(root, bool(minor))


class Default:
    def __init__(self, grammar: Grammar, model: Model) -> None:
        self.grammar = grammar
        self.model = model
        self.tagger = AdvisedSupertagger(
            grammar, model.part("key", KeyGuesser), model.part("crf", CrfWeights)
        )
        self.reranker = model.part("reranker", Reranker)
        self.calibration = model.part("calibration", Calibration)

    @cached_property
    def fallback(self) -> pipelines.Pipeline:
        return pipelines.build("hmmpath", self.grammar, self.model)

    def readings(self, piece: Piece, n: int) -> list[Reading]:
        evidence = self.tagger.evidence(piece)
        if evidence is None or not (found := self._readings(evidence, n)):
            return self.fallback.readings(piece, n)
        if len(found) < n and (
            forest := parse_adaptively(self.grammar, piece, evidence.marginals, ROUNDS[-1:])
        ):
            # A wider beam only adds to the list, so that its head never depends on n.
            known = {reading.derivation for reading in found}
            wider = self._readings(replace(evidence, forest=forest), n)
            found += [
                replace(reading, score=min(reading.score, found[-1].score))
                for reading in wider
                if reading.derivation not in known
            ]
        return found[:n]

    def _readings(self, evidence: Evidence, n: int) -> list[Reading]:
        forest = self.calibration.tempered(self.reranker.rerank(evidence))
        trust = self.calibration.trust(evidence)
        coverage = self.calibration.coverage(trust)
        return list(
            best_readings(self.grammar, evidence.piece, forest, n, trust.tolist(), coverage)
        )


def build(_name: str, grammar: Grammar, model: Model) -> Default:
    return Default(grammar, model)
