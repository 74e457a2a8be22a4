from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jazzlogic.charts import Chord, parse_symbol, read_string, symbols
from jazzlogic.charts.chart import CHORD_TYPES
from jazzlogic.errors import ChartError


def test_every_spelling_in_the_public_table(shared):
    rows = (shared / "charts/symbols.tsv").read_text(encoding="utf-8").splitlines()[1:]
    for symbol, *expected, _ in (row.split("\t") for row in rows):
        chord = parse_symbol(symbol)
        got = (
            [chord.root, chord.bass, chord.third, chord.fifth, chord.seventh]
            if chord
            else [None] * 5
        )
        assert ["" if value is None else str(value) for value in got] == expected, symbol


@pytest.mark.parametrize(
    ("symbol", "spelling"),
    [
        ("B♭Δ7", "Bbmaj7"), ("C7M", "Cmaj7"), ("CMI7", "Cm7"), ("CMA7", "Cmaj7"),
        ("Dbmaj13", "Dbmaj7add13"), ("G6add9", "G6add9"), ("DmM7", "Dmmaj7"),
        ("Csusaddb7", "C7sus4"), ("C6/9/E", "C6add9/E"), ("C7(b9 b13)", "C7b13b9"),
        ("Eø", "Em7b5"), ("C-9", "Cm7add9"), ("C7-9", "C7b9"), ("Db5,7", "D7b5"),
        ("C:aug7", "C7#5"), ("D:7/3", "D7/F#"), ("C:(b3,b5,bb7)", "Cdim7"), ("C:min(7)", "Cmmaj7"),
        ("IIm7", "Dm7"), ("bVII7", "Bb7"), ("ii7", "Dm7"), ("#IVo7", "F#dim7"), ("viiø7", "Bm7b5"),
        ("V7/ii", "A7"), ("I/III", "C/E"),
    ],
)  # fmt: skip
def test_spellings(symbol, spelling):
    assert symbols.spell(parse_symbol(symbol)) == spelling


def test_numerals_count_from_the_stated_key():
    [chart] = read_string("key: Eb\nIIm7 V7 I")
    assert [chord.root for chord in chart.chords] == [5, 10, 3]


def test_no_chord():
    assert parse_symbol("N.C.") is None


@pytest.mark.parametrize("kind", CHORD_TYPES)
def test_the_corpus_types_read_as_themselves(kind):
    assert parse_symbol(f"D {kind}").type == kind


def test_an_unknown_symbol_gets_its_place_and_a_suggestion():
    with pytest.raises(ChartError) as caught:
        read_string("| C | A7 |\n| Dm7 | G7sys |", name="tune.txt")
    assert str(caught.value) == (
        "tune.txt, line 2, column 9, bar 4: unknown chord symbol 'G7sys'; did you mean 'G7sus'?"
    )


def test_an_ambiguous_spelling_is_noted_once():
    [chart] = read_string("C7+ F C7+ G7")
    assert chart.notes == ("C7+ is read as C7#5, though it can also mean a major seventh",)


@settings(max_examples=300)
@given(st.from_regex(symbols._COMMON, fullmatch=True))
def test_the_short_cut_agrees_with_the_grammar(symbol):
    assert symbols._parse(symbol, 0) == symbols._parse_with_grammar(symbol, 0)


@settings(max_examples=200)
@given(
    st.builds(
        Chord,
        symbol=st.just(""),
        root=st.integers(0, 11),
        bass=st.none() | st.integers(0, 11),
        third=st.sampled_from(["major", "minor", "sus", "none"]),
        fifth=st.sampled_from(["perfect", "flat", "sharp"]),
        seventh=st.sampled_from(["none", "minor", "major"]),
        additions=st.sets(st.sampled_from(["6", "9", "b9", "#9", "11", "#11", "13", "b13"])).map(
            lambda names: tuple(sorted(names))
        ),
    )
)
def test_a_spelled_chord_reads_back(chord):
    symbol = symbols.spell(chord)
    assert parse_symbol(symbol) == replace(chord, symbol=symbol)
