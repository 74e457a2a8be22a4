"""The normal form and the chart's search, against brute force."""

import math
import random
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from solver.enumeration import all_readings, chart_readings

from jazzlogic import Grammar, paths
from jazzlogic.errors import LimitError
from jazzlogic.parser import as_chart
from jazzlogic.solver.chart import Beam, build_forest, whole_lexicon

CIRCLE = ["C", "F", "Bb", "Eb", "Ab", "Db", "Gb", "B", "E", "A", "D", "G"]
C, D, G = 0, 2, 7


@pytest.fixture(scope="module")
def grammar():
    return Grammar()


def wildcards(grammar, length):
    """A piece in which any chord can have any lexical category: each kind on each root."""
    piece = grammar.look_up(as_chart(" ".join(f"{root} {root}m" for root in CIRCLE)))
    entries = {entry.category: entry for word in piece.words for entry in word.entries}
    assert len(entries) == 12 * len({tag.shape for tag in grammar.tags})
    word = replace(piece.words[0], entries=tuple(entries.values()))
    return replace(piece, words=(word,) * length)


def on_roots(piece, roots):
    return [
        {at: 0.0 for at, entry in enumerate(word.entries) if entry.category.root in own}
        for word, own in zip(piece.words, roots, strict=True)
    ]


def generated(grammar, seed):
    """Chords that mostly fall by fifths or step back, each with a few weighted entries."""
    chance = random.Random(seed)
    place, symbols = chance.randrange(12), []
    for _ in range(chance.randint(2, 7)):
        place += chance.choice([1, 1, 1, 1, 0, -1, -1, -2, 7])
        symbols.append(CIRCLE[place % 12] + chance.choice(["7", "7", "m7", "m", "maj7"]))
    piece = grammar.look_up(as_chart(" | ".join(symbols)))
    lattice = [
        {
            at: round(chance.uniform(-4, 0), 3)
            for at, entry in enumerate(word.entries)
            if chance.random() < (0.12 if entry.tag.offset else 0.8)
        }
        or {0: 0.0}
        for word in piece.words
    ]
    return piece, lattice


def both_ways(grammar, piece, lattice):
    """How often the chart gives each reading, and how often it should."""
    found = chart_readings(grammar, piece, build_forest(grammar, piece, lattice))
    return Counter(reading for _, reading in found), Counter(all_readings(grammar, piece, lattice))


@pytest.mark.parametrize(
    "roots",
    [
        [range(12)],
        [range(12)] * 2,
        [[C], range(12), range(12)],
        [[C, G, D]] * 4,
        [[C, G]] * 5,
        [[C, G], [D, G], [G], [D, G], [G], [C, G]],
    ],
    ids=len,
)
def test_every_sequence_of_kinds_gives_each_reading_once(grammar, roots):
    piece = wildcards(grammar, len(roots))
    found, wanted = both_ways(grammar, piece, on_roots(piece, roots))
    assert found == wanted
    expected = {"closed", "open", "turnaround"} if len(roots) > 1 else {"closed", "open"}
    assert {reading.ending for reading in wanted} == expected


@pytest.mark.parametrize(
    ("before", "after"), [([], []), ([], ["C"]), (["G"], ["C"]), (["D", "G"], ["C", "G", "C"])]
)
@pytest.mark.parametrize(("schema", "circle"), [("Dom", CIRCLE), ("Subdom", ["C", *CIRCLE[:0:-1]])])
def test_a_full_circle_of_fifths_gives_each_reading_once(grammar, schema, circle, before, after):
    if schema == "Subdom":
        mirror = {"G": "F", "D": "Bb", "C": "C"}
        before, after = [mirror[root] for root in before], [mirror[root] for root in after]
    piece = grammar.look_up(as_chart(" | ".join([*before, *circle, *after])))
    lattice = [
        {
            at: 0.0
            for at, entry in enumerate(word.entries)
            if entry.tag.schema == schema or (word.root == C and entry.tag.schema == "Ton")
        }
        for word in piece.words
    ]
    found, wanted = both_ways(grammar, piece, lattice)
    assert len(wanted) > 1
    assert found == wanted


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("redundant(development,           left,   child(_, later)).", "", "repeats"),
        ("redundant(coordination,          right,  child(coordination, _)).", "", "repeats"),
        ("child(coordination, _)).", "child(forward_composition, _)).", "loses"),
    ],
)
def test_the_comparison_notices_a_broken_normal_form(tmp_path, old, new, fault):
    rules = shutil.copytree(paths.GRAMMAR, tmp_path / "grammar") / "combinators.pl"
    rules.write_text(rules.read_text().replace(old, new))
    broken = Grammar(rules.parent)
    piece = wildcards(broken, 4)
    found, wanted = both_ways(broken, piece, on_roots(piece, [[G], [D, G], [G], [C]]))
    assert found - wanted if fault == "repeats" else wanted - found


def test_ranks_counts_and_posteriors_against_brute_force(grammar):
    endings = Counter()
    for seed in range(150):
        piece, lattice = generated(grammar, seed)
        scores = {
            reading: sum(row[at] for row, at in zip(lattice, reading.choices, strict=True))
            for reading in all_readings(grammar, piece, lattice)
        }
        forest = build_forest(grammar, piece, lattice)
        ranked = list(chart_readings(grammar, piece, forest))
        assert forest.count() == len(ranked) == len(scores), seed
        assert bool(forest) == bool(scores), seed
        if not scores:
            continue
        assert {reading: score for score, reading in ranked} == pytest.approx(scores), seed
        best_first = sorted(scores.values(), reverse=True)
        assert [score for score, _ in ranked] == pytest.approx(best_first), seed

        total = sum(map(math.exp, scores.values()))
        wanted, found = Counter(), Counter()
        for reading, score in scores.items():
            for use in (*enumerate(reading.choices), reading.ending):
                wanted[use] += math.exp(score) / total
        log_total, shares = forest.posteriors()
        for (head, step, tails), share in zip(forest.edges, shares, strict=True):
            if head == forest.root:
                found[step] += share
            elif not tails:
                found[forest.nodes[head].start, step] += share
        assert log_total == pytest.approx(math.log(total)), seed
        assert dict(found) == pytest.approx(dict(wanted)), seed
        endings.update(reading.ending for reading in scores)
    assert min(endings[ending] for ending in grammar.endings) > 100


@pytest.mark.parametrize("chords", ["Dm7 G7 C", "C Am7 G7", "Bo7 C F"])
def test_the_whole_lexicon_with_and_without_the_normal_form(grammar, chords):
    piece = grammar.look_up(as_chart(chords))
    lattice = whole_lexicon(piece)
    found, wanted = both_ways(grammar, piece, lattice)
    assert found == wanted
    free = build_forest(grammar, piece, lattice, normal_form=False)
    assert free.count() > len(wanted)
    assert {reading for _, reading in chart_readings(grammar, piece, free)} == set(wanted)


def test_a_beam_drops_readings_but_neither_invents_nor_rescores_any(grammar):
    kept = dropped = 0
    for seed in range(15):
        piece, lattice = generated(grammar, seed)
        whole, pruned = (
            {reading: score for score, reading in chart_readings(grammar, piece, forest)}
            for beam in (Beam(), Beam(width=4, cell=3, column=5))
            for forest in [build_forest(grammar, piece, lattice, beam)]
        )
        assert pruned == pytest.approx({reading: whole[reading] for reading in pruned}), seed
        kept, dropped = kept + len(pruned), dropped + len(whole) - len(pruned)
    assert kept and dropped


def test_the_budget_stops_a_parse(grammar):
    piece = grammar.look_up(as_chart("Em7 A7 Dm7 G7 C"))
    with pytest.raises(LimitError, match="100 inferences"):
        build_forest(grammar, piece, whole_lexicon(piece), Beam(budget=100))
