"""A sum of small decision trees, each of which asks one question at each level."""

from dataclasses import dataclass

import numpy as np

from jazzlogic.models.surface import Floats, Ints

_BLOCK = 256  # cases at a time, so that memory does not grow with the chart


@dataclass(frozen=True)
class Trees:
    """Each array has a row for each tree.

    A level asks whether a feature is above a threshold. The answers, as binary digits from the
    highest down, number the leaf.
    """

    features: Ints
    thresholds: Floats
    leaves: Floats

    def scores(self, cases: Floats) -> Floats:
        """The score of each column of `cases`, which has a row for each feature."""
        starts = range(0, cases.shape[1], _BLOCK)
        return np.concatenate([self._sums(cases[:, at : at + _BLOCK]) for at in starts])

    def _sums(self, cases: Floats) -> Floats:
        trees, width = self.leaves.shape
        leaf = np.zeros((trees, cases.shape[1]), np.min_scalar_type(width))  # small is quick
        for feature, threshold in zip(self.features.T, self.thresholds.T, strict=True):
            leaf += leaf
            leaf += cases.take(feature, axis=0) > threshold[:, None]
        sums: Floats = self.leaves.take(leaf + width * np.arange(trees)[:, None]).sum(axis=0)
        return sums
