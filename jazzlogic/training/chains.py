"""The likelihood of many tag sequences at once, by the forward-backward algorithm."""

from collections.abc import Sequence

import numpy as np

from jazzlogic.models.surface import Floats, Ints


class Chains:
    """Sequences laid end to end, with their right tags. A step goes by its root interval."""

    def __init__(self, roots: Sequence[Ints], right: Ints, weights: Sequence[float]) -> None:
        lengths = np.array([len(chain) for chain in roots])
        starts = np.cumsum(lengths) - lengths
        self.right = right
        self.weight = np.repeat(weights, lengths).astype(np.float32)
        self.interval = np.mod(np.ediff1d(np.concatenate(roots), to_begin=0), 12)
        # The chords that stand first in their chain, second, and so on.
        self.waves = [starts[lengths > depth] + depth for depth in range(lengths.max())]
        self.later = np.setdiff1d(np.arange(len(right)), starts)
        self.by_interval = [self.later[self.interval[self.later] == step] for step in range(12)]

    def loss(self, scores: Floats, transitions: Floats) -> tuple[float, Floats, Floats]:
        """The negative log-likelihood, and its gradients in the scores and the transitions."""
        chords, weight = np.arange(len(scores)), self.weight
        scores = scores - scores.max(axis=1, keepdims=True)
        # The floor keeps single precision clear of its slow, smallest numbers.
        local = np.exp(np.maximum(scores, -30))
        steps = np.exp(transitions).astype(np.float32)
        forward, totals = local.copy(), np.empty(len(scores), np.float32)
        for depth, wave in enumerate(self.waves):
            reached = forward[wave]
            if depth:
                reached *= (forward[wave - 1, None] @ steps[self.interval[wave]])[:, 0]
            totals[wave] = reached.sum(axis=1)
            forward[wave] = reached / totals[wave, None] + 1e-15
        backward, onward = np.ones_like(local), local / totals[:, None]
        for wave in self.waves[:0:-1]:
            onward[wave] *= backward[wave]
            backward[wave - 1] = (steps[self.interval[wave]] @ onward[wave, :, None])[:, :, 0]

        taken = self.interval[self.later], self.right[self.later - 1], self.right[self.later]
        value = weight @ (np.log(totals, dtype=float) - scores[chords, self.right])
        value -= weight[self.later] @ transitions[taken]
        by_chord = forward * backward
        by_chord[chords, self.right] -= 1
        onward *= weight[:, None]
        by_step = steps * np.array([forward[at - 1].T @ onward[at] for at in self.by_interval])
        np.subtract.at(by_step, taken, weight[self.later])
        return float(value), by_chord * weight[:, None], by_step
