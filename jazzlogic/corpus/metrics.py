"""The papers' two metrics. Each function takes the reference first.

Path score: a path becomes steps, which are the first point's coordinates and then each move, with
the point's function. Steps are aligned at least cost: 2 to insert or delete, 1 for a wrong move,
1 for a wrong function. On a tie the traceback drops a predicted step, else a gold one, else pairs
them. A pair scores 1 with both parts right, and 0.5 with one.

Dependency recovery: the (point, head, label) arcs that both analyses have.

Counts are summed over songs before dividing. A song with no answer adds to the gold count alone.
"""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

from jazzlogic.solver.meaning import Point

Position = tuple[int, int, str]  # x, y and function


@dataclass(frozen=True, slots=True)
class Score:
    """Counts that add up over songs. Precision, recall and F are in percent."""

    matched: float = 0
    predicted: int = 0
    gold: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(
            self.matched + other.matched, self.predicted + other.predicted, self.gold + other.gold
        )

    @property
    def precision(self) -> float:
        return 100 * self.matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.matched / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        total = self.predicted + self.gold
        return 200 * self.matched / total if total else 0.0


def path_score(gold: Sequence[Position], predicted: Sequence[Position]) -> Score:
    """Tonal space edit distance, as a score."""
    wanted, given = _steps(gold), _steps(predicted)
    cost = [list(range(0, 2 * len(wanted) + 1, 2))]
    for move, function in given:
        above = cost[-1]
        row = [above[0] + 2]
        for column, (gold_move, gold_function) in enumerate(wanted):
            paired = above[column] + (move != gold_move) + (function != gold_function)
            row.append(min(above[column + 1] + 2, row[column] + 2, paired))
        cost.append(row)
    matched, i, j = 0.0, len(given), len(wanted)
    while i and j:
        if cost[i][j] == cost[i - 1][j] + 2:
            i -= 1
        elif cost[i][j] == cost[i][j - 1] + 2:
            j -= 1
        else:
            matched += 1 - (cost[i][j] - cost[i - 1][j - 1]) / 2
            i, j = i - 1, j - 1
    return Score(matched, len(given), len(wanted))


def score_path(gold: Sequence[Point], predicted: Sequence[Point]) -> Score:
    """`path_score` of two analyses' points."""
    return path_score([point[1:] for point in gold], [point[1:] for point in predicted])


def dependency_score(gold: Collection[Hashable], predicted: Collection[Hashable]) -> Score:
    """The share of arcs recovered."""
    return Score(len(set(gold) & set(predicted)), len(predicted), len(gold))


def _steps(path: Sequence[Position]) -> list[tuple[tuple[int, int], str]]:
    before = [(0, 0, ""), *path]
    return [((x - a, y - b), role) for (x, y, role), (a, b, _) in zip(path, before, strict=False)]
