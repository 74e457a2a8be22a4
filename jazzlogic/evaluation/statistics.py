"""How far a figure can be trusted. Songs are the units that are resampled, under a fixed seed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from jazzlogic.corpus.metrics import Score
from jazzlogic.models.surface import Floats

SAMPLES = 10_000
BINS = 10


def bootstrap_interval(scores: Sequence[Score]) -> tuple[float, float]:
    """The central 95% of F, over corpora drawn from these songs with replacement."""
    evenly = np.full(len(scores), 1 / len(scores))
    draws = np.random.default_rng(0).multinomial(len(scores), evenly, SAMPLES)
    low, high = np.percentile(_f(draws @ _counts(scores)), [2.5, 97.5])
    return float(low), float(high)


def paired_p_value(first: Sequence[Score], second: Sequence[Score]) -> float:
    """How often F differs as much, either way, if each song's two answers swap at random."""
    ones, others = _counts(first), _counts(second)
    swaps = np.random.default_rng(0).integers(2, size=(SAMPLES, len(first)))
    swaps[0] = 0  # the observed assignment counts as one of them
    moved = swaps @ (others - ones)
    gaps = np.abs(_f(ones.sum(axis=0) + moved) - _f(others.sum(axis=0) - moved))
    return float(np.mean(gaps >= gaps[0] - 1e-9))


class Bin(NamedTuple):
    """The claims from `low` to `high`: their number, their mean, and the share that were right."""

    low: float
    high: float
    size: int
    claimed: float
    right: float


@dataclass(frozen=True, slots=True)
class Calibration:
    """A reliability table without its empty bins. All figures are in percent."""

    bins: tuple[Bin, ...]

    @classmethod
    def of(cls, claims: Iterable[tuple[float, bool]]) -> "Calibration":
        """From probabilities, each with whether what it spoke of was so."""
        groups: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
        for claim in claims:
            groups[min(int(claim[0] * BINS), BINS - 1)].append(claim)
        width = 100 / BINS
        return cls(
            tuple(
                Bin(at * width, (at + 1) * width, len(group), *(100 * np.mean(group, 0)).tolist())
                for at, group in enumerate(groups)
                if group
            )
        )

    @property
    def error(self) -> float:
        """The expected calibration error: the mean gap between claimed and right."""
        gaps = sum(bin.size * abs(bin.claimed - bin.right) for bin in self.bins)
        return gaps / (sum(bin.size for bin in self.bins) or 1)


def _counts(scores: Sequence[Score]) -> Floats:
    return np.array([(score.matched, score.predicted + score.gold) for score in scores], float)


def _f(counts: Floats) -> Floats:
    return 200 * counts[..., 0] / counts[..., 1]
