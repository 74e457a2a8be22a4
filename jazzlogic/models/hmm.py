"""The hidden Markov model that both HMMPath and the papers' supertagger are.

It emits each chord's type and the interval from the chord before, so it knows no absolute pitch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from jazzlogic.models.surface import Floats, Ints, Surface

FIRST = 12  # stands for the interval that leads to the first chord


@dataclass(frozen=True)
class Hmm:
    """Probabilities, with a place on each state axis for each of `states`.

    `steps[a, b]` is that of going from a to b, and `emissions[interval, type, b]` that of b's
    chord. `first` and `last` weigh the states at the two ends.
    """

    states: Sequence[Sequence[Any]]
    first: Floats
    steps: Floats
    emissions: Floats
    last: Floats

    def trellis(self, surface: Surface, allowed: Floats | float = 1.0) -> "Trellis":
        """`allowed` has a factor for each chord and state."""
        local = self.emissions[intervals_of(surface), surface.type] * allowed
        local[0] *= self.first
        local[-1] *= self.last
        return Trellis(local, self.steps)


def intervals_of(surface: Surface) -> Ints:
    return np.concatenate([[FIRST], np.diff(surface.root) % 12])


@dataclass(frozen=True, slots=True)
class Trellis:
    """One piece: each state's weight at each chord, and that of each step between states."""

    local: Floats
    steps: Floats

    def posteriors(self) -> tuple[float, Floats]:
        """The log of the summed weight of all sequences, and each state's share at each chord."""
        forward, totals = self.local.copy(), np.empty(len(self.local))
        for at in range(len(forward)):
            if at:
                forward[at] *= forward[at - 1] @ self.steps
            totals[at] = forward[at].sum()
            forward[at] /= totals[at]
        backward = np.ones_like(forward)
        for at in range(len(forward) - 1, 0, -1):
            backward[at - 1] = self.steps @ (self.local[at] * backward[at]) / totals[at]
        return float(np.log(totals).sum()), forward * backward

    def best(self, n: int) -> list[tuple[float, list[int]]]:
        """The n likeliest sequences of states, with the logs of their weights.

        Prefixes are ranked with their best completions, so keeping n of them loses nothing.
        """
        with np.errstate(divide="ignore"):
            local, steps = np.log(self.local), np.log(self.steps)
        ahead = np.zeros_like(local)
        for at in range(len(local) - 1, 0, -1):
            ahead[at - 1] = (steps + local[at] + ahead[at]).max(axis=1)
        scores, trail = np.zeros(1), []
        states = np.zeros(1, np.int64)
        for at in range(len(local)):
            through = scores[:, None] + local[at] + (at and steps[states])
            kept = np.argsort(-(through + ahead[at]), axis=None, kind="stable")[:n]
            kept = kept[np.isfinite(through.ravel()[kept])]
            prefixes, states = np.divmod(kept, through.shape[1])
            scores = through.ravel()[kept]
            trail.append((prefixes, states))
        places, columns = np.arange(len(scores)), []
        for prefixes, states in reversed(trail):
            columns.append(states[places])
            places = prefixes[places]
        return list(zip(scores.tolist(), np.array(columns[::-1]).T.tolist(), strict=True))
