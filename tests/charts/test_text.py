from pathlib import Path

import pytest

from jazzlogic.charts import Key, read, read_string
from jazzlogic.errors import ChartError, LimitError


def timing(text):
    [chart] = read_string(text)
    return " ".join(f"{c.symbol}@{c.bar}.{c.beat}+{c.beats}" for c in chart.chords)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dm7 G7 | C7M", "Dm7@1.1+2 G7@1.3+2 C7M@2.1+4"),
        ("F# B7 | E", "F#@1.1+2 B7@1.3+2 E@2.1+4"),
        ("Dm7 G7 #not | a bar", "Dm7@1.1+4 G7@2.1+4"),
        ("3/4 [Intro] | C | G7 |", "C@1.1+3 G7@2.1+3"),
        ("C / / / F / G7 /", "C@1.1+4 F@2.1+2 G7@2.3+2"),
        ("Dm7 / G7 / C", "Dm7@1.1+4 G7@2.1+4 C@3.1+4"),
        ("A\n| C | G |\nB\n| F | G |\nC", "C@1.1+4 G@2.1+4 F@3.1+4 G@4.1+4 C@5.1+4"),
        ("C C G7", "C@1.1+4 C@2.1+4 G7@3.1+4"),
        ("C | C | % | | G7", "C@1.1+16 G7@5.1+4"),
        ("| Dm7 G7 Db7 |", "Dm7@1.1+2 G7@1.3+1 Db7@1.4+1"),
        ("| C / / G7 | . . F . |", "C@1.1+3 G7@1.4+3 F@2.3+2"),
        ("| C/// | G7/// |", "C@1.1+4 G7@2.1+4"),
        ("| C | F |\n| G || C |", "C@1.1+4 F@2.1+4 G@3.1+4 C@4.1+4"),
        ("C | F\nG | C", "C@1.1+4 F@2.1+4 G@3.1+4 C@4.1+4"),
        ("| C | N.C. | C |", "C@1.1+4 C@3.1+4"),
        ("| C | F | %% | |", "C@1.1+4 F@2.1+4 C@3.1+4 F@4.1+4"),
        ("| C | 3/4 F | G |", "C@1.1+4 F@2.1+3 G@3.1+3"),
        ("Dm7, G7, C", "Dm7@1.1+4 G7@2.1+4 C@3.1+4"),
        ("Dm7 – G7 → C", "Dm7@1.1+4 G7@2.1+4 C@3.1+4"),
        ("Dm7–G7–C", "Dm7@1.1+4 G7@2.1+4 C@3.1+4"),
        ("ii-V-I", "ii@1.1+4 V@2.1+4 I@3.1+4"),
        ("C (Dm7 G7) C", "C@1.1+4 Dm7@2.1+4 G7@3.1+4 C@4.1+4"),
        ("C7(b9 b13) | F # home", "C7(b9 b13)@1.1+4 F@2.1+4"),
        ("[Intro]\n| C |\nBridge:\n| F |", "C@1.1+4 F@2.1+4"),
        ("[C] [G7]", "C@1.1+4 G7@2.1+4"),
        ("Chords: Dm7 G7\nC", "Dm7@1.1+4 G7@2.1+4 C@3.1+4"),
        ("N D:min7\nG:7", "D:min7@2.1+4 G:7@3.1+4"),
        ("26-2\nForm: A A B A\n| F |", "F@1.1+4"),
        ("C\nF\nG7", "C@1.1+4 F@2.1+4 G7@3.1+4"),
    ],
)
def test_timing(text, expected):
    assert timing(text) == expected


@pytest.mark.parametrize(
    ("text", "bars"),
    [
        ("|: C | F :| G |", [1, 2, 1, 2, 3]),
        ("C | F :| G | A :|", [1, 2, 1, 2, 3, 4, 3, 4]),
        ("|: C | F | G |", [1, 2, 3]),
        ("|: C :|: F :|", [1, 1, 2, 2]),
        ("{ C | F } x3 G |", [1, 2, 1, 2, 1, 2, 3]),
        ("|: C |1. F :|2. G |", [1, 2, 1, 3]),
        ("|: C |1. F |2. G |", [1, 2, 1, 3]),
        ("|: C |1. F :| G |", [1, 2, 1, 3]),
        ("|: C |1,2. F :|3. G |", [1, 2, 1, 2, 1, 3]),
        ("|: C |1. F :|2. G :|3. A |", [1, 2, 1, 3, 1, 4]),
        ("{ C | [ F ] [ G ] |} A |", [1, 2, 1, 3, 4]),
        ("C | F Fine | G D.C. al Fine |", [1, 2, 3, 1, 2]),
        ("C | F To Coda | G D.C. | Coda A |", [1, 2, 3, 1, 2, 4]),
        ("C |: Segno F To Coda |1. G :|2. A D.S. al Coda | Coda B |", [1, 2, 3, 2, 4, 2, 5]),
        ("|: C |1. F Fine :|2. G | A D.C. al Fine |", [1, 2, 1, 3, 4, 1, 2]),
        ("C | F D.C. |", [1, 2, 1, 2]),
    ],
)
def test_form(text, bars):
    assert [measure.written for measure in read_string(text)[0].measures] == bars


def test_a_second_ending_repeats_the_bar_before_the_first():
    assert timing("|: C |1. G7 :|2. % |") == "C@1.1+4 G7@2.1+4 C@3.1+8"


@pytest.mark.parametrize(
    "header",
    [
        "title: A Waltz\nkey: G minor\ntime: 3/4\n---\n",
        "A Waltz\n\nKey of Gm\nTempo: 120\nTimeSig = 3 4\n",
        "# a comment\nName: A Waltz\nKey = G-\nMeter: 3/4\n",
    ],
)
def test_header(header):
    [chart] = read_string(header + "| Gm | D7 |")
    assert (chart.title, chart.key, chart.metre, chart.bars) == ("A Waltz", Key(7, "minor"), 3, 2)


def test_a_key_signature_is_no_key_and_a_wrong_count_is_noted():
    [chart] = read_string("DBKeySig = Bb\nBars = 3\nGm | D7 |")
    assert chart.key is None
    assert chart.notes == ("the header says 3 bars, but 2 are written",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("| | |", "no chord symbols"),
        ("title: Nothing", "no chord symbols"),
        ("hello", "unknown chord symbol 'hello'"),
        ("Dm7 G7sys\nC F", "line 1, column 5"),
        ("Dm7 Gsevn\n| C | F |", "line 1, column 5"),
        ("% | C", "there is none"),
        ("key: Q\nC", "line 1: 'Q' is not a key"),
        ("time: 0/4\nC", "not a metre"),
    ],
)
def test_faults(text, message):
    with pytest.raises(ChartError, match=message):
        read_string(text)


@pytest.mark.parametrize(
    "text", ["|: C | F :| x999999999", "C F " * 5001, "C D.C. | " * 200, "|" * 2**20], ids=range(4)
)
def test_limits(text):
    with pytest.raises(LimitError, match="limit of"):
        read_string(text)


def test_the_example_charts():
    charts = read(Path(__file__).parents[2] / "corpus/charts")
    bars = {Path(chart.source).stem: chart.bars for chart in charts}
    assert bars.items() >= {"blues": 12, "minor": 16, "rhythm-changes": 32, "standard": 32}.items()
