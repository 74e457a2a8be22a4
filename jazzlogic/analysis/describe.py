"""From derivations in a forest to the readings that users see."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from jazzlogic.analysis.keys import Phrase, chord_keys, main_key
from jazzlogic.analysis.result import Alternative, Reading, Role
from jazzlogic.charts.chart import Key
from jazzlogic.solver.forest import Forest
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Cadence, expected_mode, interpret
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
    beliefs = beliefs_of(piece, forest, shares, trust)
    for score, edges in islice(forest.ranked(), n):
        chance = min(score - total, 0) + coverage
        yield describe(grammar, piece, forest.derivation(edges), chance, beliefs)


def beliefs_of(
    piece: Piece, forest: Forest, shares: Sequence[float], trust: Sequence[float] | None = None
) -> Beliefs:
    beliefs: list[dict[int, float]] = [{} for _ in piece.words]
    for (head, step, _), share in zip(forest.edges, shares, strict=True):
        if isinstance(step, int):
            chord = forest.nodes[head].start
            beliefs[chord][step] = share * (trust[chord] if trust else 1)
    return beliefs


def describe(
    grammar: Grammar, piece: Piece, derivation: Derivation, score: float, beliefs: Beliefs
) -> Reading:
    meaning = interpret(grammar, piece, derivation)
    choices = [step for step in derivation.steps if isinstance(step, int)]
    entries = derivation.entries(piece)
    modifiers = {chord for chord, entry in enumerate(entries) if entry.modifier}
    phrases = phrases_of(grammar, piece, meaning.cadences, modifiers)
    home = main_key(phrases)
    keys = chord_keys(grammar, home, phrases)
    tonics = [phrase.key.root for phrase in phrases for _ in range(phrase.chords)]
    functions = {point.chord: point.function for point in meaning.path}
    heads = {arc.point: arc.head for arc in meaning.dependencies}
    roles = tuple(
        Role(
            entry.tag.schema,
            functions[point],
            tonic,
            word.numerals[key.root],
            None if entry.modifier else heads[point],
            key,
            point,
            entry.category.root,
            entry.modifier,
            round(min(belief[choice], 1.0), 4),
            _alternative(word.entries, belief, choice),
        )
        for word, entry, choice, point, tonic, key, belief in zip(
            piece.words, entries, choices, meaning.owners, tonics, keys, beliefs, strict=True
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


def phrases_of(
    grammar: Grammar, piece: Piece, cadences: Sequence[Cadence], modifiers: Container[int] = ()
) -> list[Phrase]:
    chart, words = piece.chart, piece.words
    bars = [chord.beats / chart.metre for chord in chart.chords]
    starts = [cadence.points[0].chord for cadence in cadences]
    phrases: list[Phrase] = []
    for cadence, start, end in zip(cadences, starts, [*starts[1:], len(words)], strict=True):
        rest = 0.0
        if cadence.goal == "point":
            last = cadence.points[-1].chord
            tonic = next((at for at in range(last, end) if at not in modifiers), last)
            key, type_ = Key(cadence.root, words[tonic].modes[cadence.root]), words[tonic].type
            rest = sum(bars[last:end])
        elif cadence.goal == "start" and phrases:
            phrases[0] = replace(phrases[0], prepared=True)
            key, type_ = phrases[0].key, phrases[0].type
        else:
            key, type_ = Key(cadence.root, expected_mode(grammar, words[start:end])), ""
        prepared = len(cadence.points) > 1 or not rest
        phrases.append(Phrase(key, type_, end - start, sum(bars[start:end]), rest, prepared))
    return phrases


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
