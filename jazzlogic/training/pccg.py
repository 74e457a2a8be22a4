"""Fitting the PCCG by counting the nodes of the gold derivations."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from jazzlogic.corpus.gold import Gold
from jazzlogic.models.pccg import PccgCounts
from jazzlogic.models.surface import Floats, Surface
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Constituent, constituents
from jazzlogic.solver.terms import Tag
from jazzlogic.training.hmm import TYPES, witten_bell

STRENGTH = 3.0
TYPE_STRENGTH = 8.0


def train_pccg(grammar: Grammar, songs: Sequence[Gold]) -> PccgCounts:
    events = Counter(event for song in songs for event in _events(grammar, song))
    endings = Counter(str(song.derivation.ending) for song in songs)
    return PccgCounts(
        tags=grammar.tags,
        leaves=_leaves(grammar.tags, songs),
        events=list(events),
        counts=list(events.values()),
        strength=STRENGTH,
        endings={ending: count / len(songs) for ending, count in endings.items()},
    )


def _events(grammar: Grammar, song: Gold) -> Iterator[tuple[str | int, ...]]:
    trees = constituents(grammar, song.piece, song.derivation)
    yield "top", trees[0].category.shape
    for tree in trees:
        yield _expansion(tree)
        for node in tree.walk():
            yield "node", node.category.shape
            yield from map(_expansion, node.children, (None, node.rule))


def _expansion(node: Constituent, right_of: str | None = None) -> tuple[str | int, ...]:
    shape = node.category.shape
    if not node.children:
        return ("right_leaf", right_of, shape) if right_of else ("leaf", shape)
    left, right = (child.category for child in node.children)
    return "tree", node.rule, shape, left.shape, right.shape, (right.root - left.root) % 12


def _leaves(tags: Sequence[Tag], songs: Sequence[Gold]) -> Floats:
    places = {tag: at for at, tag in enumerate(tags)}
    counts = np.zeros((len(tags), TYPES))
    for song in songs:
        used = np.array([places[entry.tag] for entry in song.entries])
        np.add.at(counts, (used, Surface.of(song.piece).type), 1)
    alike = np.array([[tag.shape == other.shape for other in tags] for tag in tags], float)
    chosen = witten_bell(alike * counts.sum(axis=1), alike / alike.sum(axis=1)).diagonal()
    typical = witten_bell(alike @ counts, 1 / TYPES, TYPE_STRENGTH)
    return witten_bell(counts, typical, TYPE_STRENGTH).T * chosen
