"""Fitting the two hidden Markov models by counting."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from jazzlogic.corpus.gold import Gold
from jazzlogic.models.hmm import FIRST, Hmm, intervals_of
from jazzlogic.models.hmmpath import states_of
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.space import space_of

TYPES = 16  # room for every number that a Surface gives a chord type
UNSEEN_END = 0.05  # a corpus ends on its tonics, and real charts often do not


class Smoothing(NamedTuple):
    """How strongly each half of an emission is smoothed."""

    intervals: float
    types: float


# The tagger must keep rare entries on offer, whereas HMMPath gives the last word.
FOR_TAGGER = Smoothing(intervals=1, types=1)
FOR_HMMPATH = Smoothing(intervals=0.1, types=3)


def train_hmmpath(grammar: Grammar, songs: Sequence[Gold]) -> Hmm:
    sequences = []
    for song in songs:
        named = {point.chord: point for point in song.meaning.path}
        points = [named[owner] for owner in song.meaning.owners]
        roots = [entry.category.root for entry in song.entries]
        sequences.append(states_of(space_of(grammar), song.piece, points, roots))
    states = sorted({state for sequence in sequences for state in sequence})
    kinds = [(state.function, state.x, state.y) for state in states]
    hmm = _counted(states, kinds, songs, sequences, FOR_HMMPATH)
    return replace(hmm, first=hmm.first * [state.x == state.y == 0 for state in states])


def train_tagger(grammar: Grammar, songs: Sequence[Gold]) -> Hmm:
    sequences = [[entry.tag for entry in song.entries] for song in songs]
    return _counted(grammar.tags, [tag.shape for tag in grammar.tags], songs, sequences, FOR_TAGGER)


def witten_bell(counts: Floats, fallback: Floats | float, strength: float = 1) -> Floats:
    """Probabilities along the last axis. The more varied a row, the more it trusts `fallback`."""
    doubt = strength * np.maximum((counts > 0).sum(axis=-1, keepdims=True), 1)
    smoothed: Floats = (counts + doubt * fallback) / (counts.sum(axis=-1, keepdims=True) + doubt)
    return smoothed


def _counted(
    states: Sequence[Any],
    kinds: Sequence[Hashable],
    songs: Sequence[Gold],
    sequences: Sequence[Sequence[Any]],
    smoothing: Smoothing,
) -> Hmm:
    """A state's counts back off to those of all states of its kind."""
    size, places = len(states), {state: at for at, state in enumerate(states)}
    alike = np.array([[kind == other for other in kinds] for kind in kinds], float)
    steps, emitted, last = (
        np.zeros((size, size)),
        np.zeros((FIRST + 1, size, TYPES)),
        np.zeros(size),
    )
    for song, sequence in zip(songs, sequences, strict=True):
        surface, path = Surface.of(song.piece), np.array([places[state] for state in sequence])
        np.add.at(steps, (path[:-1], path[1:]), 1)
        np.add.at(emitted, (intervals_of(surface), path, surface.type), 1)
        last[path[-1]] = 1

    by_type, by_interval = emitted.sum(axis=0), emitted[:FIRST].sum(axis=2).T
    overall = witten_bell(by_type.sum(axis=1), 1 / size)
    typical = witten_bell(by_type, witten_bell(alike @ by_type, 1 / TYPES))
    types = witten_bell(emitted, typical, smoothing.types)
    types[:FIRST] *= witten_bell(by_interval, 1 / 12, smoothing.intervals).T[..., None]
    return Hmm(
        states=states,
        first=witten_bell(emitted[FIRST].sum(axis=1), overall),
        steps=witten_bell(steps, witten_bell(alike @ steps, overall)),
        emissions=types.transpose(0, 2, 1),
        last=np.where(alike @ last > 0, 1, UNSEEN_END),
    )
