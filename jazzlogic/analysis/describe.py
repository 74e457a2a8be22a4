"""From derivations in a forest to the readings that users see."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from jazzlogic.analysis.keys import chord_keys, main_key
from jazzlogic.analysis.phrases import phrases_of
from jazzlogic.analysis.result import Alternative, Reading, Role
from jazzlogic.models.main_key import KeyOdds
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import interpret
from jazzlogic.solver.terms import Derivation, Entry, Piece

Beliefs = Sequence[Mapping[int, float]]
"""For each chord, the probability of its entries, by their index in its word."""


def best_readings(
    grammar: Grammar,
    piece: Piece,
    forest: Forest,
    n: int | None = None,
    trust: Sequence[float] | None = None,
    coverage: float = 0.0,
) -> Iterator[Reading]:
    """The forest's readings, best first, each described only when it is asked for.

    `trust` scales each chord's confidences, and `coverage` is added to each score.
    """
    total, shares = forest.posteriors()
    scored = (
        (min(score - total, 0) + coverage, forest.derivation(edges))
        for score, edges in islice(forest.ranked(), n)
    )
    yield from describe(grammar, piece, scored, beliefs_of(piece, forest, shares, trust))


def beliefs_of(
    piece: Piece, forest: Forest, shares: Sequence[float], trust: Sequence[float] | None = None
) -> Beliefs:
    beliefs: list[dict[int, float]] = [{} for _ in piece.words]
    for (head, step, _), share in zip(forest.edges, shares, strict=True):
        if isinstance(step, int):
            chord = forest.nodes[head].start
            share *= trust[chord] if trust else 1
            beliefs[chord][step] = beliefs[chord].get(step, 0) + share  # a query splits nodes
    return beliefs


def describe(
    grammar: Grammar, piece: Piece, scored: Iterable[tuple[float, Derivation]], beliefs: Beliefs
) -> Iterator[Reading]:
    odds = KeyOdds(piece)
    for score, derivation in scored:
        yield _reading(grammar, piece, derivation, score, beliefs, odds)


def _reading(
    grammar: Grammar,
    piece: Piece,
    derivation: Derivation,
    score: float,
    beliefs: Beliefs,
    odds: KeyOdds,
) -> Reading:
    meaning = interpret(grammar, piece, derivation)
    choices = derivation.choices
    entries = derivation.entries(piece)
    modifiers = {chord for chord, entry in enumerate(entries) if entry.modifier}
    phrases = phrases_of(grammar, piece, meaning.cadences, modifiers)
    home = main_key(odds, phrases)
    keys = chord_keys(grammar, home, phrases)
    tonics = [phrase.key.root for phrase in phrases for _ in range(phrase.chords)]
    links = meaning.by_chord(entries)
    roles = tuple(
        Role(
            entry.tag.schema,
            function,
            tonic,
            word.numerals[key.root],
            head,
            key,
            point,
            entry.category.root,
            entry.modifier,
            round(min(belief[choice], 1.0), 4),
            _alternative(word.entries, belief, choice),
        )
        for word, entry, choice, point, (function, head), tonic, key, belief in zip(
            piece.words, entries, choices, meaning.owners, links, tonics, keys, beliefs, strict=True
        )
    )
    return Reading(
        "grammar",
        round(score, 4) + 0.0,
        home,
        roles,
        meaning.path,
        meaning.logical_form,
        meaning.dependencies,
        derivation,
    )


def _alternative(
    entries: Sequence[Entry], belief: Mapping[int, float], choice: int
) -> Alternative | None:
    if len(belief) == 1:
        return None
    other = max((index for index in belief if index != choice), key=belief.__getitem__)
    tag = entries[other].tag
    return Alternative(
        tag.schema, tag.function, entries[other].category.root, round(belief[other], 4)
    )
