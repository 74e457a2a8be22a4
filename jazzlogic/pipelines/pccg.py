"""The papers' parsers: the PCCG on the whole lexicon, or behind the HMM supertagger."""

from collections.abc import Iterator, Sequence

from jazzlogic.analysis.describe import best_readings
from jazzlogic.analysis.result import Reading
from jazzlogic.models.hmm import Hmm
from jazzlogic.models.hmm_tagger import HmmTagger
from jazzlogic.models.pccg import Pccg, PccgCounts
from jazzlogic.models.store import Model
from jazzlogic.models.surface import Surface
from jazzlogic.pipelines.adaptive import Round, first_forest, lattice_of
from jazzlogic.solver.chart import Beam, Lattice
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece

BEAMS: Sequence[Beam] = (Beam(width=16, cell=16, column=80), Beam(width=200, cell=40, column=200))
ROUNDS: Sequence[Round] = ((1e-3, BEAMS[0]), (1e-4, BEAMS[0]), (0.0, BEAMS[1]))


class PccgParser:
    """The chart under the PCCG's weights, on the entries that a supertagger offers or on all."""

    def __init__(self, grammar: Grammar, counts: PccgCounts, tagger: Hmm | None) -> None:
        self.grammar = grammar
        self.pccg = Pccg(counts, grammar)
        self.tagger = HmmTagger(tagger, grammar) if tagger else None

    def forest(self, piece: Piece) -> Forest | None:
        """Its derivations hold for the piece, but its categories are in the key of `_from_c`."""
        piece = self._from_c(piece)
        if not all(word.entries for word in piece.words):
            return None
        forest = first_forest(self.grammar, piece, self._attempts(piece), self.pccg.scorer.closure)
        return self.pccg.with_endings(forest) if forest else None

    def readings(self, piece: Piece, n: int) -> list[Reading]:
        forest = self.forest(piece)
        return list(best_readings(self.grammar, piece, forest, n)) if forest else []

    def _from_c(self, piece: Piece) -> Piece:
        """Smoothed counts often tie, and the chart's beam would settle a tie by pitch class."""
        moved = self.grammar.look_up(piece.chart.transposed(-piece.words[0].root))
        before, after = (
            [[entry.tag for entry in word.entries] for word in each.words]
            for each in (piece, moved)
        )
        return moved if before == after else piece

    def _attempts(self, piece: Piece) -> Iterator[tuple[Lattice, Beam]]:
        surface = Surface.of(piece)
        whole = [dict(enumerate(row.tolist())) for row in self.pccg.lexical_weights(piece, surface)]
        if self.tagger is None:
            yield from ((whole, beam) for beam in BEAMS)
            return
        marginals = self.tagger.marginals(piece, surface)
        for least, beam in ROUNDS:
            offered = zip(whole, lattice_of(marginals, least), strict=True)
            yield [{at: weights[at] for at in row} for weights, row in offered], beam


def build(name: str, grammar: Grammar, model: Model) -> PccgParser:
    tagger = model.part("st", Hmm) if name.startswith("st+") else None
    return PccgParser(grammar, model.part("pccg", PccgCounts), tagger)
