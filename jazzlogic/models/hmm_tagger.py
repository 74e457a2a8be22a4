"""The papers' supertagger: a hidden Markov model whose states are lexical entries."""

from jazzlogic.models.hmm import Hmm
from jazzlogic.models.resemblance import Translation
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece


class HmmTagger:
    """A trained model, fitted to the entries of one grammar."""

    def __init__(self, hmm: Hmm, grammar: Grammar) -> None:
        self.tags = Translation(hmm.states, grammar)
        shares = self.tags.shares
        self.hmm = Hmm(
            grammar.tags,
            shares @ hmm.first,
            shares @ hmm.steps @ shares.T,
            hmm.emissions @ shares.T * self.tags.factors,
            shares @ hmm.last,
        )

    def marginals(self, piece: Piece, surface: Surface) -> list[Floats]:
        """For each chord, the probability of each of its word's entries. Each must have one."""
        allowed = self.tags.offered(piece)
        return self.tags.by_entry(piece, self.hmm.trellis(surface, allowed).posteriors()[1])
