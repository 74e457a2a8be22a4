"""A first guess at a piece's key, from its surface alone, for the supertagger to go by."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jazzlogic.models.surface import (
    DOMINANT,
    MAJOR,
    MINOR,
    MINOR_SEVENTH,
    QUALITIES,
    Floats,
    Surface,
    shifted,
)

_DEGREES = (np.arange(12)[:, None] + np.arange(12)) % 12


class Guess(NamedTuple):
    """`root` counts from the first chord's, as a Surface's roots do."""

    root: int
    minor: bool


@dataclass(frozen=True)
class KeyGuesser:
    """A log-linear choice among the twelve tonics."""

    weights: Floats

    def guess(self, surface: Surface) -> Guess:
        return _with_mode(surface, int(np.argmax(evidence(surface) @ self.weights)))


def _with_mode(surface: Surface, root: int) -> Guess:
    """The key on this root is minor if its own chord is mostly minor."""
    own = surface.length * (surface.root == root)
    minor = (surface.quality == MINOR) | (surface.quality == MINOR_SEVENTH)
    return Guess(root, bool(own[minor].sum() > own[surface.quality <= DOMINANT].sum()))


def evidence(surface: Surface) -> Floats:
    """For each tonic, how much of each quality stands on each degree, weighed in several ways."""
    count, end = len(surface), surface.end
    step = (surface.root - shifted(surface.root, -1, 0)) % 12
    resolved = (shifted(surface.quality, -1, MAJOR) == DOMINANT) & ((step == 5) | (step == 11))
    arrival = resolved * surface.length * (surface.beat == 0)
    # Pieces come to rest two bars from the end, or on the last chord.
    closing = (surface.onset <= end - 2) & (surface.onset + surface.length > end - 2)
    stable = np.flatnonzero((surface.quality == MAJOR) | (surface.quality == MINOR))
    index = np.arange(count)
    views: list[NDArray[Any]] = [
        4 * surface.length / surface.length.sum(),
        2 * arrival / max(arrival.sum(), 1),
        index == 0,
        index == count - 1,
        index == (stable[-1] if len(stable) else -1),
        closing,
    ]
    cell = surface.quality * 12 + surface.root
    counts = np.array([np.bincount(cell, view, len(QUALITIES) * 12) for view in views], dtype=float)
    return counts.reshape(-1, 12)[:, _DEGREES].transpose(1, 0, 2).reshape(12, -1)
