"""Each chord as a candidate for the tonic chord, with what speaks for it.

A candidate is described by its own quality, length and place, and by how the piece sounds in its
key: each cue (such as "this is the tonic chord") is averaged over each part (such as the opening).
A mere progression may stop before its tonic, so there a dominant also stands for what it expects.
"""

from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jazzlogic.models.surface import (
    CHORUS,
    DIMINISHED,
    DOMINANT,
    HALF_DIMINISHED,
    MAJOR,
    MINOR,
    MINOR_SEVENTH,
    QUALITIES,
    Floats,
    Ints,
    Surface,
)

KEYS = 24  # a key's number is twice its root, plus one if it is minor
_RESOLUTIONS = (5, 11)  # a dominant's root rises a fourth, or falls a semitone
_UNHEARD = len(QUALITIES)  # the quality of a tonic that is only expected

# A chord's kind is its quality, but for a dominant that resolves and a minor seventh that leads on.
_RESOLVING, _LEADING = len(QUALITIES), len(QUALITIES) + 1
_TONES = {
    MAJOR: (0, 4, 7),
    DOMINANT: (0, 4, 7, 10),
    MINOR: (0, 3, 7),
    MINOR_SEVENTH: (0, 3, 7, 10),
    HALF_DIMINISHED: (0, 3, 6, 10),
    DIMINISHED: (0, 3, 6, 9),
    _RESOLVING: (0, 4, 7, 10),
    _LEADING: (0, 3, 7, 10),
}
_SCALES = ({0, 2, 4, 5, 7, 9, 11}, {0, 2, 3, 5, 7, 8, 10, 11})


class Candidates(NamedTuple):
    """`keys` has an item for each candidate, and `features` a column."""

    keys: Ints
    features: Floats


def candidates(surface: Surface) -> Candidates:
    # A chord that is only recoloured, or written twice in a bare list, counts once.
    family = np.where(surface.quality == MINOR_SEVENTH, MINOR, surface.quality)
    changes = np.flatnonzero(np.diff(surface.root * len(QUALITIES) + family, prepend=-1))
    root, quality, onset = surface.root[changes], surface.quality[changes], surface.onset[changes]
    length = np.add.reduceat(surface.length, changes)
    kind = _kinds(root, quality)
    parts = _parts(kind, onset, length)
    in_bass = ((root + surface.bass[changes]) % 12)[:, None] == np.arange(KEYS) // 2
    cues = np.concatenate([_cue_table()[kind, root].reshape(len(root), -1), in_bass], axis=1)
    keys = 2 * root + (quality >= MINOR)
    until = surface.end - onset - length
    place = [np.exp(-onset / 4), np.exp(-until / 2), np.exp(-until / 8)]
    stress = [-onset % bars < length for bars in (1, 2, 4)]  # it sounds as a bar or phrase starts
    size = np.full(len(root), min(surface.end, CHORUS))  # a progression has its own customs
    own = np.array([quality, length, *place, *stress, size])
    if surface.is_progression:
        dominants, expected = _unheard_tonics(root, quality)
        own = np.hstack([own, own[:, dominants]])
        own[0, len(keys) :] = _UNHEARD
        keys = np.concatenate([keys, expected])
    return Candidates(keys, np.vstack([own, keys % 2, (parts @ cues).reshape(-1, KEYS)[:, keys]]))


def _unheard_tonics(root: Ints, quality: Ints) -> tuple[Ints, Ints]:
    """Dominants, and the keys that they expect on a root which no chord has."""
    targets = (root[:, None] + _RESOLUTIONS) % 12
    chords, ways = np.nonzero((quality == DOMINANT)[:, None] & ~np.isin(targets, root))
    return chords.repeat(2), (2 * targets[chords, ways, None] + (0, 1)).ravel()


def _kinds(root: Ints, quality: Ints) -> Ints:
    """The form goes round, so the last chord leads to the first."""
    step = (np.roll(root, -1) - root) % 12
    kind = np.where((quality == DOMINANT) & np.isin(step, _RESOLUTIONS), _RESOLVING, quality)
    two_five = (quality == MINOR_SEVENTH) & (step == 5) & (np.roll(quality, -1) == DOMINANT)
    vamp = (np.roll(root, -2) == root) & np.isin(np.roll(quality, -2), (MINOR, MINOR_SEVENTH))
    kind[two_five & ~vamp] = _LEADING
    return kind


def _parts(kind: Ints, onset: Floats, length: Floats) -> Floats:
    """A row for each part of the piece, with each chord's share in it."""
    index = np.arange(len(kind))
    stable = (kind == MAJOR) | (kind == MINOR) | (kind == MINOR_SEVENTH)
    parts: list[NDArray[Any]] = [
        length,
        index == 0,
        index == index[-1],
        index == index[stable].max(initial=-1),
        length * stable * (np.roll(kind, 1) == _RESOLVING),  # arrivals
        np.clip(4 - onset, 0, length),  # the opening
        (6 - onset) % 8 < length,  # a section of eight bars comes to rest in its seventh
    ]
    shares: Floats = np.array(parts, dtype=float)
    shares /= shares.sum(axis=1, keepdims=True).clip(1)
    return shares


@cache
def _cue_table() -> Floats:
    """Indexed by a chord's kind, its root, the cue and the key."""
    kinds = len(_TONES)
    cues = [_cues(*case) for case in product(range(kinds), range(12), (0, 1))]
    by_degree = np.array(cues, dtype=float).reshape(kinds, 12, -1)
    degrees = (np.arange(12)[:, None] - np.arange(12)) % 12
    return by_degree[:, degrees].reshape(kinds, 12, KEYS, -1).swapaxes(2, 3)


def _cues(kind: int, degree: int, minor: int) -> list[int]:
    """How one chord sounds in a key, when its root is `degree` semitones above the tonic."""
    modes = kind == MAJOR, kind in (MINOR, MINOR_SEVENTH)
    same_mode, other_mode = modes[minor], modes[not minor]
    tones = {(degree + tone) % 12 for tone in _TONES[kind]}
    foreign = tones - _SCALES[minor]
    return [
        degree == 0 and same_mode,
        degree == 0 and other_mode,
        degree == 0 and kind in (DOMINANT, _RESOLVING),
        degree in (7, 1) and kind == _RESOLVING,
        degree == 7 and kind == DOMINANT,
        degree == 2 and kind in ((HALF_DIMINISHED,) if minor else (MINOR_SEVENTH, _LEADING)),
        degree == 5 and (same_mode or (minor and kind == _LEADING)),
        degree == 7 and same_mode,
        degree == (3 if minor else 9) and other_mode,  # the relative key's tonic
        0 in tones,
        not foreign,
        len(foreign),
    ]
