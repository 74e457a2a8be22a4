"""Fitting the supertagger.

A weight in the emission table is a sum of parameters: the tag's own, and others that it shares
with the tags that it resembles. That is how a rare schema learns from a common one.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from jazzlogic.corpus.gold import Gold
from jazzlogic.models.crf import UNJOINABLE, CrfWeights, join_keys, join_table
from jazzlogic.models.features import Templates, columns, rows_of
from jazzlogic.models.key_guess import Guess
from jazzlogic.models.surface import QUALITIES, Floats, Ints, Surface
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.terms import Tag
from jazzlogic.training.chains import Chains
from jazzlogic.training.optimise import breadth, fit
from jazzlogic.training.templates import TEMPLATES

PENALTY = 1.5
STEPS = 50
JOIN, PAIR = 3.0, 0.5  # how freely the two kinds of transition weight move


class Example(NamedTuple):
    """A song from the chord `start` on, as the tagger sees it under a key."""

    gold: Gold
    key: Guess
    start: int = 0
    weight: float = 1.0


def train_crf(grammar: Grammar, examples: Sequence[Example]) -> CrfWeights:
    tags = grammar.tags
    codes, offered, right, chains = _observed(tags, examples)
    known = np.unique(codes)
    rows = rows_of(known, codes)
    starts = np.arange(0, rows.size + 1, rows.shape[1])
    features = sparse.csr_array((np.ones(rows.size, np.float32), rows.ravel(), starts))
    songs = np.repeat(
        _numbered([example.gold.song.id for example in examples]),
        [len(example.gold.piece.words) - example.start for example in examples],
    )
    support = breadth((features.T @ _one_hot(songs, len(examples)) > 0).sum(axis=1))
    shown = (features.T @ _one_hot(right, len(tags))).toarray() > 0
    emission_ties = _emission_ties(tags, shown, support)
    keys, rules, table, transition_ties = _transition_ties(grammar)
    split = emission_ties.shape[1]
    closed = np.where(offered, 0, -1e4).astype(np.float32)
    floor = np.where(table < 0, UNJOINABLE, 0)

    def tables(weights: Floats) -> tuple[Floats, Floats]:
        emissions = (emission_ties @ weights[:split].astype(np.float32)).reshape(-1, len(tags))
        return emissions, (transition_ties @ weights[split:]).reshape(table.shape) + floor

    def loss(weights: Floats) -> tuple[float, Floats]:
        emissions, transitions = tables(weights)
        value, by_chord, by_step = chains.loss(features @ emissions + closed, transitions)
        by_emission = emission_ties.T @ (features.T @ by_chord).ravel()
        return value, np.concatenate([by_emission, transition_ties.T @ by_step.ravel()])

    weights = fit(loss, split + transition_ties.shape[1], PENALTY, STEPS)
    joins = np.round(weights[split : split + len(keys)] * JOIN, 4).tolist()
    pairs = weights[split + len(keys) :].reshape(len(rules), len(tags), len(tags)) * PAIR
    return CrfWeights(
        tags=tags,
        templates=TEMPLATES,
        codes=known,
        emissions=tables(weights)[0].astype(np.float16),
        support=support.astype(np.float16),
        usage=_usage(examples, tags).astype(np.float16),
        joins=dict(zip(keys, joins, strict=True)),
        rules=rules,
        pairs=pairs.astype(np.float16),
    )


def _observed(tags: Sequence[Tag], examples: Sequence[Example]) -> tuple[Ints, Ints, Ints, Chains]:
    """For all chords in a row: feature codes, the tags on offer and the right one."""
    templates, places = Templates(TEMPLATES), {tag: at for at, tag in enumerate(tags)}
    codes, offered, right, roots = [], [], [], []
    masks = {}
    for gold, key, start, _ in examples:
        surface = Surface.of(gold.piece)
        codes.append(templates.codes(columns(surface, key))[start:])
        for word in gold.piece.words[start:]:
            if word not in masks:
                masks[word] = np.bincount(
                    [places[entry.tag] for entry in word.entries], minlength=len(tags)
                )
            offered.append(masks[word])
        right += [places[entry.tag] for entry in gold.entries[start:]]
        roots.append(surface.root[start:])
    chains = Chains(roots, np.array(right), [example.weight for example in examples])
    return np.concatenate(codes), np.array(offered), np.array(right), chains


def _usage(examples: Sequence[Example], tags: Sequence[Tag]) -> Floats:
    songs = np.zeros((len(QUALITIES), len(tags)), np.int64)
    for gold in (example.gold for example in examples if not example.start):
        places = [tags.index(entry.tag) for entry in gold.entries]
        songs[Surface.of(gold.piece).quality, places] += 1  # once, however often it comes
    return breadth(songs)


def _emission_ties(tags: Sequence[Tag], shown: Ints, scales: Floats) -> sparse.csr_array:
    """The matrix that turns parameters into the emission table, flattened."""
    parts = []
    for kinship in (
        tags,
        [tag.shape for tag in tags],
        [(tag.function, tag.offset) for tag in tags],
    ):
        groups = np.arange(len(shown))[:, None] * len(tags) + _numbered(kinship)
        # A parameter exists only where the corpus shows one of its cells.
        used = np.unique(groups[shown])
        places = rows_of(used, groups.ravel())
        cells = np.flatnonzero(places < len(used))
        values = scales[cells // len(tags)].astype(np.float32)
        parts.append(sparse.csr_array((values, (cells, places[cells])), (groups.size, len(used))))
    return sparse.hstack(parts, format="csr")


def _one_hot(values: Ints, size: int) -> sparse.csr_array:
    return sparse.eye_array(size, format="csr")[values]


def _numbered(values: Sequence[object]) -> Ints:
    return np.array([values.index(value) for value in values])


def _transition_ties(grammar: Grammar) -> tuple[list[str], list[str], Ints, sparse.csr_array]:
    """The join features, the rules, the join table, and the matrix from parameters to its cells."""
    table = join_table(grammar, grammar.tags)
    each = [join_keys(*shapes, join) for shapes, join in grammar.neighbours.items()]
    keys = {key: at for at, key in enumerate(dict.fromkeys(key for own in each for key in own))}
    rules = list(dict.fromkeys(join.rule for join in grammar.neighbours.values()))
    cells = np.flatnonzero(table >= 0)
    joins, pair_count = table.ravel()[cells], table[0].size
    rule = np.array([rules.index(join.rule) for join in grammar.neighbours.values()])[joins]
    by_key = np.array([[keys[key] for key in own] for own in each])[joins]
    places = np.column_stack([by_key, len(keys) + rule * pair_count + cells % pair_count])
    scales = np.tile([JOIN] * by_key.shape[1] + [PAIR], len(cells))
    ties = sparse.csr_array(
        (scales, (cells.repeat(places.shape[1]), places.ravel())),
        (table.size, len(keys) + len(rules) * pair_count),
    )
    return list(keys), rules, table, ties
