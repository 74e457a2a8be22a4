"""From a song's annotation to its one derivation, and back."""

import math
from dataclasses import dataclass

from jazzlogic.corpus.song import Label, Song
from jazzlogic.errors import CorpusError, Place
from jazzlogic.solver.chart import Lattice, build_forest
from jazzlogic.solver.forest import Forest, Node
from jazzlogic.solver.grammar import Grammar
from jazzlogic.solver.meaning import Meaning, interpret
from jazzlogic.solver.terms import Derivation, Entry, Piece


@dataclass(frozen=True, slots=True)
class Gold:
    """A song with the analysis that its annotation stands for."""

    song: Song
    piece: Piece
    derivation: Derivation
    meaning: Meaning

    @property
    def entries(self) -> list[Entry]:
        return self.derivation.entries(self.piece)


def derive(grammar: Grammar, song: Song) -> Gold:
    """The song's gold analysis. With no ending stated, it takes the grammar's first that fits."""
    if song.labels is None:
        raise _fault(song, None, "has no annotation")
    if song.ending not in (None, *grammar.endings):
        known = ", ".join(dict.fromkeys(grammar.endings))
        raise _fault(song, None, f"has the unknown ending {song.ending!r}; the grammar has {known}")
    piece = grammar.look_up(song.chart)
    brackets = _brackets(song, song.labels)
    lattice = _annotated_entries(grammar, song, song.labels, piece)
    forest = _obeying(grammar, build_forest(grammar, piece, lattice, goal="all"), song, brackets)
    for score, edges in forest.ranked():
        if math.ceil(score) == len(brackets):
            derivation = forest.derivation(edges)
            return Gold(song, piece, derivation, interpret(grammar, piece, derivation))
        break
    raise _underivable(grammar, song, forest, brackets)


def labels_of(grammar: Grammar, piece: Piece, derivation: Derivation) -> tuple[Label, ...]:
    """The annotation that `derive` turns back into this derivation."""
    middles, ends, last_chords = set(), set(), []
    chord = -1
    for step in derivation.steps:
        if isinstance(step, int):
            chord += 1
            last_chords.append(chord)
        else:
            if grammar.rules[step].bracketed:
                middles.add(last_chords[-2])
                ends.add(chord)
            del last_chords[-2]
    return tuple(
        Label(entry.tag.schema, index in middles, index in ends)
        for index, entry in enumerate(derivation.entries(piece))
    )


def _annotated_entries(
    grammar: Grammar, song: Song, labels: tuple[Label, ...], piece: Piece
) -> Lattice:
    names = {schema.label: name for name, schema in grammar.schemata.items()}
    names |= {name: name for name in grammar.schemata}
    lattice = []
    for chord, (label, word) in enumerate(zip(labels, piece.words, strict=True)):
        if label.schema not in names:
            raise _fault(song, chord, f"has the unknown label {label.schema!r}")
        schema = names[label.schema]
        row = {at: 0.0 for at, entry in enumerate(word.entries) if entry.tag.schema == schema}
        if not row:
            raise _fault(song, chord, f"is in no chord class of the schema {schema}")
        lattice.append(row)
    return lattice


def _brackets(song: Song, labels: tuple[Label, ...]) -> set[tuple[int, int]]:
    """The spans that the marks set off: from after a middle mark to its end mark."""
    spans = set()
    opened: list[int] = []
    for chord, label in enumerate(labels):
        if label.coord_end:
            if not opened:
                raise _fault(song, chord, "has a `coord end` mark with no `coord middle` before it")
            spans.add((opened.pop() + 1, chord + 1))
        if label.coord_middle:
            opened.append(chord)
    if opened:
        raise _fault(song, opened[-1], "has a `coord middle` mark with no `coord end` after it")
    return spans


def _obeying(
    grammar: Grammar, forest: Forest, song: Song, brackets: set[tuple[int, int]]
) -> Forest:
    """Weights that count the brackets used, less a fraction that prefers earlier endings."""
    weights = []
    for head, step, tails in forest.edges:
        weight = 0.0
        if head == forest.root:
            order = grammar.endings.index(str(step)) / len(grammar.endings)
            weight = -order if song.ending in (None, step) else -math.inf
        elif tails and grammar.rules[str(step)].bracketed:
            weight = 1.0 if forest.nodes[tails[1]][:2] in brackets else -math.inf
        weights.append(weight)
    return forest.reweighted(weights)


def _underivable(
    grammar: Grammar, song: Song, forest: Forest, brackets: set[tuple[int, int]]
) -> CorpusError:
    built: dict[int, Node] = {}
    joined = set()
    for (head, step, tails), weight in zip(forest.edges, forest.weights, strict=True):
        if head != forest.root and weight > -math.inf and all(tail in built for tail in tails):
            built[head] = forest.nodes[head]
            if tails and grammar.rules[str(step)].bracketed:
                joined.add(forest.nodes[tails[1]][:2])
    pieces = largest_fragments(list(built.values()))
    # What stands first is whole as far as it goes, so the trouble lies past the next piece.
    stuck = 1 if len(pieces) > 2 else 0
    unjoined = sorted(brackets - joined)
    if len(pieces) > 1 and not (unjoined and unjoined[0][1] <= pieces[stuck].end):
        left, right = pieces[stuck : stuck + 2]
        problem = f"does not derive: {right.category} cannot join the {left.category} before it"
        return _fault(song, right.start, problem)
    if unjoined:
        return _fault(song, unjoined[0][1] - 1, "ends a bracket that cannot join what precedes it")
    ending = f"the ending {song.ending}" if song.ending else "any ending"
    return _fault(song, pieces[-1].end - 1, f"leaves {pieces[-1].category}, which is not {ending}")


def largest_fragments(nodes: list[Node]) -> list[Node]:
    """A cover of the chords from left to right, taking the longest node each time."""
    longest = {node.start: node for node in sorted(nodes, key=lambda node: node.end)}
    pieces = [longest[0]]
    while pieces[-1].end in longest:
        pieces.append(longest[pieces[-1].end])
    return pieces


def _fault(song: Song, chord: int | None, problem: str) -> CorpusError:
    subject = f"song {song.id}"
    if chord is not None:
        subject += f", chord {chord + 1} ({song.chart.chords[chord].symbol}),"
    return CorpusError(f"{subject} {problem}", Place(song.chart.source))
