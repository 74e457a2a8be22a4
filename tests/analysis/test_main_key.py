"""The key of a whole piece, where none is stated."""

from dataclasses import replace
from pathlib import Path

import pytest

from jazzlogic import Grammar, Key, Model, Parser, parse, read
from jazzlogic.models.key_guess import KeyGuesser
from jazzlogic.models.main_key import KeyOdds
from jazzlogic.models.surface import Surface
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
    "a dorian tune that ends on its IV7": (
        "Dm9 | G/D | Dm9 | G13 | Fmaj7 | Em7 | Dm9 | G13 | Bbmaj7 | A7alt | Dm9 | G13",
        Key(D, "minor"),
    ),
    "a short modern tune": (
        "Am11 | F#m11 Gm7 | Am11 | F#m11 Gm7 | Bm7b5 E7 | Am11 | Em11 Ebmaj7 | Em11 Ebmaj7",
        Key(A, "minor"),
    ),
    "a loop that rests only on iii": ("Dm7 | G7 | Em7 | A7 | " * 4, Key(C, "major")),
    "a loop that never rests": ("Em7 | A7 | Dm7 | G7 | " * 4, Key(C, "major")),
    "a long chain, twice": ("F#m7b5 | B7 | Em7 | A7 | Dm7 | G7 | " * 2, Key(C, "major")),
    "a minor loop that never rests": ("Bm7b5 | E7 | " * 8, Key(A, "minor")),
}


@pytest.mark.parametrize(("chords", "key"), TUNES.values(), ids=TUNES)
def test_the_key_of_a_tune(chords, key):
    assert parse(chords).key == key


@pytest.mark.parametrize(
    ("chords", "numerals"),
    [
        ("Am Dm E", "i iv V"),
        ("Gm Cm Eb D", "i iv bVI V"),
        ("D D7 G Gm6", "I I7 IV iv6"),
        ("Bb F C C7", "IV I V V7"),
        ("Em7 A7", "ii7 V7"),
        ("Bm7 Em7 A7", "vi7 ii7 V7"),
        ("A7 D7 G7 C7", "III7 VI7 II7 V7"),
    ],
)
def test_a_short_progression_is_read_in_its_main_key(chords, numerals):
    analysis = parse(chords)
    roles = analysis.readings[0].chords
    assert [role.numeral for role in roles] == numerals.split()
    assert roles[-1].key == analysis.key


def test_a_dorian_tune_rests_on_its_minor_chord():
    chords, key = TUNES["a dorian tune that ends on its IV7"]
    roles = parse(chords).readings[0].chords
    assert {role.key for role in roles} == {key}
    assert [role.function for role in roles if role.numeral == "i7"] == ["T"] * 4


def test_the_finder_has_no_say_in_the_reading_of_an_ordinary_tune(monkeypatch):
    def read_in(key, chords):
        monkeypatch.setattr(KeyOdds, "likeliest", lambda _: key)
        return [(reading.derivation, reading.score) for reading in parse(chords, n=3).readings]

    one, other = Key(C, "minor"), Key(G, "major")
    blues, _ = TUNES["a minor blues"]
    assert read_in(one, "Cm Fm G") != read_in(other, "Cm Fm G")
    assert read_in(one, blues) == read_in(other, blues)


def test_the_finder_has_no_say_in_the_reading_of_a_corpus_song(shared):
    grammar, guesser = Grammar(), Model().part("key", KeyGuesser)
    for chart in read(shared / "jazz-corpus/csv"):
        surface = Surface.of(grammar.look_up(chart))
        assert not surface.is_progression
        assert guesser.guess(surface).root in surface.root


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


def test_real_charts_outweigh_made_up_ones():
    chart = as_chart("C | Gm7 | C7 | F")
    real, made_up = (replace(chart, key=Key(root, "major")) for root in (C, F))
    piece = Grammar().look_up(chart)
    for charts, key in ([real] * 3, real.key), ([], made_up.key):
        trees = train_key_finder(Grammar(), charts, [made_up] * 5)
        assert KeyOdds(piece, trees).likeliest() == key


def test_our_own_tunes_read_and_state_their_keys():
    charts = read(Path(__file__).parents[2] / "corpus" / "keyed")
    assert charts
    assert all(chart.key for chart in charts)
