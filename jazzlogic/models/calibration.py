"""Making probabilities mean what they say.

A forest's own probabilities are too sure, and know nothing of the readings that were pruned or that
the grammar lacks. So its weights are tempered, and each chord gets a trust: the chance that the
forest speaks for it at all, which is low where the corpus has seen nothing like its context.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jazzlogic.models.reranker import Evidence
from jazzlogic.models.surface import Floats
from jazzlogic.solver.forest import Forest

# A corpus holds only functional harmony, so this rate past its frontier is chosen, not fitted.
_DECAY = 7.0
_PASSAGE = 7  # chords


@dataclass(frozen=True)
class Calibration:
    """`weights` go with `signs`. Errors come in runs, so a reading pays only a `share` of them.

    `frontier` is the least `familiar` that nineteen in twenty of the corpus's chords reach.
    """

    temperature: float
    weights: Sequence[float]
    share: float
    frontier: float = 0.0

    def tempered(self, forest: Forest) -> Forest:
        return forest.reweighted([weight / self.temperature for weight in forest.weights])

    def trust(self, evidence: Evidence) -> Floats:
        """For each chord, the factor on the probabilities of its entries."""
        odds: Floats = np.exp(signs(evidence) @ np.array(self.weights))
        beyond = np.maximum(self.frontier - familiar(evidence), 0)
        return odds / (1 + odds) * np.exp(-_DECAY * beyond)

    def coverage(self, trust: Floats) -> float:
        """The log of the chance that the right reading is in the forest."""
        return self.share * float(np.log(trust).sum())


def familiar(evidence: Evidence) -> Floats:
    """For each chord, how well the corpus knows the passage round it."""
    padded = np.pad(evidence.familiarity[:, 0], _PASSAGE // 2, mode="reflect")
    return np.convolve(padded, np.full(_PASSAGE, 1 / _PASSAGE), mode="valid")


def signs(evidence: Evidence) -> Floats:
    """For each chord: how familiar it is, and how sure the tagger is of it and its neighbours."""
    doubt = np.log(1.001 - np.array([row.max() for row in evidence.marginals])) / 4
    own = np.column_stack([3 * (1 - evidence.familiarity), doubt])
    padded = np.vstack([own[:1], own, own[-1:]])
    return np.column_stack([np.ones(len(own)), own, (padded[:-2] + padded[2:]) / 2])
