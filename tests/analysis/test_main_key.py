"""The key of a whole piece, where none is stated."""

from dataclasses import replace

import pytest

from jazzlogic import Grammar, Key, Parser, parse
from jazzlogic.models.main_key import KeyOdds
from jazzlogic.parser import as_chart
from jazzlogic.training.main_key import train_key_finder

C, D, EB, F, G, A = 0, 2, 3, 5, 7, 9

TUNES = {
    "opens on the subdominant": (
        "Ab | Bb | Eb | Eb7 | Ab | Bb | Cm | F7 | Eb | Ab | Bb7 | Eb",
        Key(EB, "major"),
    ),
    "opens on a ii-V, and ends on a turnaround": (
        "Am7 | D7 | Gmaj7 | Cmaj7 | F#m7b5 | B7 | Em7 | A7 | Am7 | D7 | G6 | Bm7 E7",
        Key(G, "major"),
    ),
    "a minor blues": (
        "Cm7 | % | % | % | Fm7 | % | Cm7 | % | Ab7 | G7 | Cm7 | G7",
        Key(C, "minor"),
    ),
    "a dorian vamp": ("Dm7 | G7 | " * 8, Key(D, "minor")),
    "a loop that never rests": ("Em7 | A7 | Dm7 | G7 | " * 4, Key(C, "major")),
    "a minor loop that never rests": ("Bm7b5 | E7 | " * 8, Key(A, "minor")),
}


@pytest.mark.parametrize(("chords", "key"), TUNES.values(), ids=TUNES)
def test_the_key_of_a_tune(chords, key):
    assert parse(chords).key == key


def test_the_fallback_finds_the_same_key():
    chords, key = TUNES["opens on a ii-V, and ends on a turnaround"]
    assert Parser(pipeline="hmmpath").parse(chords).key == key


def test_a_chord_written_twice_in_a_bare_list_counts_as_one_held():
    held, twice = (
        KeyOdds(Grammar().look_up(as_chart(text)))
        for text in ("C | % | Gm7 | C7 | F | %", "C C Gm7 C7 F F")
    )
    for key in Key(C, "major"), Key(F, "major"):
        assert held.of(key) == twice.of(key) > 0


@pytest.mark.parametrize("place", [0, -1], ids=["first chord", "last chord"])
def test_the_finder_learns_the_custom_of_its_charts(place):
    def keyed(text):
        chart = as_chart(text)
        return replace(chart, key=Key(chart.chords[place].root, "major"))

    grammar, ends = Grammar(), ["D", "Eb", "E", "F", "G", "Ab", "A", "Bb"]
    trees = train_key_finder(grammar, [keyed(f"C | F#m7 | B7 | {end}") for end in ends])
    unseen = keyed("G | Am7 | D7 | Ab")
    assert KeyOdds(grammar.look_up(unseen), trees).likeliest() == unseen.key
