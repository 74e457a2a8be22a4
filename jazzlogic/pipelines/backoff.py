"""ST+PCCG+HMMPath: the parser's readings if it finds any, and otherwise HMMPath's."""

from jazzlogic.analysis.result import Reading
from jazzlogic.models.store import Model
from jazzlogic.pipelines import hmmpath, pccg
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece


class Backoff:
    def __init__(self, parser: pccg.PccgParser, fallback: hmmpath.HmmPath) -> None:
        self.parser = parser
        self.fallback = fallback

    def readings(self, piece: Piece, n: int) -> list[Reading]:
        return self.parser.readings(piece, n) or self.fallback.readings(piece, n)


def build(name: str, grammar: Grammar, model: Model) -> Backoff:
    return Backoff(pccg.build(name, grammar, model), hmmpath.build(name, grammar, model))
