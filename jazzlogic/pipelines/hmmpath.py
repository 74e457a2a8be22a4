"""HMMPath as a pipeline. It has an answer for any chart, so others fall back on it."""

from collections.abc import Iterator, Sequence

from jazzlogic.analysis.keys import chord_keys, main_key
from jazzlogic.analysis.phrases import phrases_of
from jazzlogic.analysis.result import Reading, Role
from jazzlogic.models.hmm import Hmm
from jazzlogic.models.hmmpath import State, points_of
from jazzlogic.models.main_key import KeyOdds
from jazzlogic.models.store import Model
from jazzlogic.models.surface import Floats
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Cadence, Point
from jazzlogic.solver.space import space_of
from jazzlogic.solver.terms import Piece


class HmmPath:
    def __init__(self, grammar: Grammar, model: Model) -> None:
        self.grammar = grammar
        self.space = space_of(grammar)
        self.hmm = model.part("hmmpath", Hmm)
        self.states = [State(*fields) for fields in self.hmm.states]

    def readings(self, piece: Piece, n: int) -> list[Reading]:
        odds = KeyOdds(piece)
        trellis = self.hmm.trellis(odds.surface)
        total, shares = trellis.posteriors()
        return [
            self._described(piece, path, score - total, shares, odds)
            for score, path in trellis.best(n)
        ]

    def _described(
        self, piece: Piece, path: Sequence[int], score: float, shares: Floats, odds: KeyOdds
    ) -> Reading:
        placed = list(points_of(self.space, piece, [self.states[at] for at in path]))
        roots = dict(placed)
        phrases = phrases_of(self.grammar, piece, list(self._cadences(roots)))
        home = main_key(odds, phrases)
        roles = tuple(
            Role(
                schema=None,
                function=point.function,
                tonic=None,
                numeral=word.numerals[key.root],
                resolves_to=None,
                key=key,
                point=point.chord,
                stands_for=root,
                confidence=round(confidence, 4),
            )
            for word, (point, root), key, confidence in zip(
                piece.words,
                placed,
                chord_keys(self.grammar, home, phrases),
                shares[range(len(path)), path].tolist(),
                strict=True,
            )
        )
        return Reading("hmmpath", round(min(score, 0), 4) + 0.0, home, roles, tuple(roots))

    def _cadences(self, roots: dict[Point, int]) -> Iterator[Cadence]:
        """The path cut after each point at rest. That is enough to name keys by."""
        run: list[Point] = []
        for point, root in roots.items():
            run.append(point)
            if point.function not in self.space.tensions:
                yield Cadence("point", root, tuple(run))
                run = []
        if run:
            expected = roots[run[-1]] - self.space.tensions[run[-1].function]
            yield Cadence("implied", expected % 12, tuple(run))


def build(_name: str, grammar: Grammar, model: Model) -> HmmPath:
    return HmmPath(grammar, model)
