"""Scoring a lexical entry that a model never saw by the entries that it resembles."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from jazzlogic.models.surface import Floats, Ints
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Piece, Tag, Word

_LIKENESSES: tuple[Callable[[Tag], object], ...] = (
    lambda tag: (tag.shape, tag.offset),
    lambda tag: (tag.shape, tag.offset != 0),
    lambda tag: tag.shape,
    lambda tag: (tag.function, tag.offset != 0),
    lambda tag: None,
)


def resemblance(tag: Tag, known: Sequence[Tag], current: Sequence[Tag]) -> Floats:
    """Shares of the `known` tags, summing to 1, that stand in for one of the `current` ones."""
    if tag in known:
        return np.array([other == tag for other in known], dtype=float)
    alike = next(
        chosen
        for likeness in _LIKENESSES
        if (chosen := [other for other in known if likeness(other) == likeness(tag)])
    )
    # A twin that has gone from the grammar is this entry under its old name.
    renamed = [other for other in alike if other[1:] == tag[1:] and other not in current]
    chosen = renamed or alike
    return np.array([(other in chosen) / len(chosen) for other in known])


class Translation:
    """From the tags that a model was trained on to those of a grammar.

    `shares` has a row for each of the grammar's tags, and `factors` has its schema's weight.
    """

    def __init__(self, trained: Sequence[Sequence[Any]], grammar: Grammar) -> None:
        known, tags = [Tag(*fields) for fields in trained], grammar.tags
        self.shares: Floats = np.array([resemblance(tag, known, tags) for tag in tags])
        weights = [grammar.schemata[tag.schema].weight for tag in tags]
        self.factors: Floats = np.clip(weights, 1e-30, 1e30)
        self._places = {tag: place for place, tag in enumerate(tags)}
        self._by_word: dict[Word, Ints] = {}

    def places_of(self, word: Word) -> Ints:
        if word not in self._by_word:
            places = [self._places[entry.tag] for entry in word.entries]
            self._by_word[word] = np.array(places, dtype=np.int64)
        return self._by_word[word]

    def offered(self, piece: Piece) -> Floats:
        """For each chord and tag, 1 if the chord has that entry."""
        table = np.zeros((len(piece.words), len(self._places)))
        for row, word in zip(table, piece.words, strict=True):
            row[self.places_of(word)] = 1
        return table

    def by_entry(self, piece: Piece, by_tag: Floats) -> list[Floats]:
        """Each chord's row, cut down to its word's entries."""
        return [row[self.places_of(word)] for row, word in zip(by_tag, piece.words, strict=True)]
