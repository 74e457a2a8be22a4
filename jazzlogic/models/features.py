"""The supertagger's features: small whole numbers about each chord, and conjunctions of them.

A model file names the columns of its templates, so a column's meaning is part of that format.
"""

from collections.abc import Sequence

import numpy as np

from jazzlogic.models.key_guess import Guess
from jazzlogic.models.surface import DOMINANT, Ints, Surface, shifted

NONE = 15  # the value of any column past either end of the piece
BITS = 4
HARMONIC = {"quality", "quality-1", "quality+1", "to-1", "to+1", "to key"}
_LENGTHS = np.array([0.3, 0.55, 0.9, 1.1, 1.9, 2.1, 3.9])


def columns(surface: Surface, key: Guess) -> dict[str, Ints]:
    """`to+1` is the interval up to the next chord's root, `quality-2` the quality two back."""
    root, quality, count = surface.root, surface.quality, len(surface)
    index = np.arange(count)
    bar = np.floor(surface.onset + 1e-6).astype(np.int64)
    downbeat = surface.beat < 1e-6
    found = {
        "type": surface.type,
        "quality": quality,
        "colour": surface.colour,
        "bass": surface.bass,
        "length": np.searchsorted(_LENGTHS, surface.length),
        "beat": np.where(downbeat, 0, np.where(np.abs(surface.beat - 0.5) < 0.2, 1, 2)),
        "pair": np.where(downbeat, bar % 2, 2 + bar % 2),
        "phrase": np.where(downbeat, bar % 4, 4 + bar % 4),
        "period": bar % 8,
        "to key": (key.root - root) % 12,
        "minor": np.full(count, int(key.minor)),
        "to first": -root % 12,
        "first quality": np.full(count, quality[0]),
        "from start": np.minimum(index, 2),
        "from end": np.minimum(count - 1 - index, 3),
    }
    found["bars left"] = np.searchsorted([1.01, 2.01, 4.01], surface.end - surface.onset)
    held = np.bincount(root, surface.length * (quality != DOMINANT), 12) / surface.length.sum()
    found["share"] = np.searchsorted([0.02, 0.08, 0.2], held[root])
    for places in (-2, -1, 1, 2):
        other = shifted(root, places, -1)
        found[f"to{places:+}"] = np.where(other < 0, NONE, (other - root) % 12)
        found[f"quality{places:+}"] = shifted(quality, places, NONE)
    for places in (-1, 1):
        for name in ("type", "length", "pair"):
            found[f"{name}{places:+}"] = shifted(found[name], places, NONE)
    return found


class Templates:
    """Turns columns into one code for each chord and template."""

    def __init__(self, templates: Sequence[Sequence[str]]) -> None:
        self.names = sorted({name for template in templates for name in template})
        self.places = np.zeros((len(self.names), len(templates)), dtype=np.int64)
        for number, template in enumerate(templates):
            for place, name in enumerate(template):
                self.places[self.names.index(name), number] = 1 << BITS * place
        self.offsets = np.arange(len(templates)) << BITS * 8

    def codes(self, found: dict[str, Ints]) -> Ints:
        values: Ints = np.array([found[name] for name in self.names])
        codes: Ints = values.T @ self.places + self.offsets
        return codes


def rows_of(known: Ints, codes: Ints) -> Ints:
    """Each code's place among the sorted `known` ones, or one past them if it is new."""
    places = np.searchsorted(known, codes)
    return np.where(known[np.minimum(places, len(known) - 1)] == codes, places, len(known))
