"""Scoring a lexical entry that a model never saw by the entries that it resembles."""

from collections.abc import Callable, Sequence

import numpy as np

from jazzlogic.models.surface import Floats
from jazzlogic.solver.terms import Tag

_LIKENESSES: tuple[Callable[[Tag], object], ...] = (
    lambda tag: tag,
    lambda tag: (tag.shape, tag.offset),
    lambda tag: (tag.shape, tag.offset != 0),
    lambda tag: tag.shape,
    lambda tag: (tag.function, tag.offset != 0),
    lambda tag: None,
)


def resemblance(tag: Tag, known: Sequence[Tag], current: Sequence[Tag]) -> Floats:
    """Shares of the `known` tags, summing to 1, that stand in for one of the `current` ones."""
    alike = next(
        chosen
        for likeness in _LIKENESSES
        if (chosen := [other for other in known if likeness(other) == likeness(tag)])
    )
    # A twin that has gone from the grammar is this entry under its old name.
    renamed = [other for other in alike if other[1:] == tag[1:] and other not in current]
    chosen = renamed or alike
    return np.array([(other in chosen) / len(chosen) for other in known])
