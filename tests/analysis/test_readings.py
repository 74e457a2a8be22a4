"""What the default pipeline makes of progressions that a player would find unambiguous."""

import pytest

from jazzlogic import Key, parse
from jazzlogic.errors import LimitError
from jazzlogic.pipelines import adaptive

C, EB, F = 0, 3, 5


def column(chords, field):
    return [getattr(role, field) for role in parse(chords).best.chords]


@pytest.mark.parametrize(
    ("chords", "ending", "resolves_to", "tonic"),
    [
        ("| Dm7 | G7 | Cmaj7 |", "closed", None, C),
        ("| Cmaj7 | A7 | Dm7 | G7 |", "turnaround", 0, C),
        ("Dm7 | G7 | Cmaj7 | % | Dm7 G7 | Cmaj7 | Em7b5 | A7", "turnaround", 0, C),
        ("F7 | Bb7 | F7 | % | Bb7 | % | F7 | D7 | Gm7 | C7 | F7 D7 | Gm7 C7", "turnaround", 0, F),
        ("Dm7 G7", "open", None, C),
        ("Cmaj7 | Dm7 G7 | Cmaj7 | Gm7 C7", "open", None, F),
    ],
)
def test_endings(chords, ending, resolves_to, tonic):
    best = parse(chords).best
    last = best.chords[-1]
    assert (best.ending, last.resolves_to, last.tonic) == (ending, resolves_to, tonic)
    assert last.function == ("T" if ending == "closed" else "D")


@pytest.mark.parametrize("close", ["C7 | Bb7 | F7 | F7", "Gm7 | C7 | F7 | F7"])
def test_a_blues_ends_on_its_tonic_seventh(close):
    best = parse(f"F7 | Bb7 | F7 | F7 | Bb7 | Bb7 | F7 | F7 | {close}").best
    assert (best.ending, best.key) == ("closed", Key(F, "major"))
    assert (best.chords[-1].function, best.chords[-1].numeral) == ("T", "I7")
    assert {role.key for role in best.chords} == {Key(F, "major")}


@pytest.mark.parametrize(("chords", "mode"), [("Dm7 G7", "major"), ("Dm7b5 G7", "minor")])
def test_an_open_cadence_expects_a_mode(chords, mode):
    assert parse(chords).key == Key(C, mode)


IN_C = {
    "tritone substitute": ("Cmaj7 | Dm7 Db7 | C6", "Imaj7 ii7 bII7 I6", "TDDT"),
    "rising diminished": ("Cmaj7 C#o7 | Dm7 G7 | C6", "Imaj7 #i°7 ii7 V7 I6", "TDDDT"),
    "minor key": ("Cm6 | Dm7b5 G7b9 | Cm", "i6 iiø7 V7 i", "TDDT"),
    "inversions": ("C | C/E | Dm7 G7/B | C", "I I ii7 V7 I", "TTDDT"),
    "IV over V": ("Cmaj7 | Dm7 | F/G | Cmaj7", "Imaj7 ii7 V7sus Imaj7", "TDDT"),
    "ii over V": ("Cmaj7 | Dm7/G | Cmaj7", "Imaj7 V7sus Imaj7", "TDT"),
    "dominant pedal": ("Cmaj7 | Dm7/G G7 | Cmaj7", "Imaj7 ii7 V7 Imaj7", "TDDT"),
    "tonic pedal": ("Cmaj7 | Dm7/C | G7/C | Cmaj7", "Imaj7 ii7 V7 Imaj7", "TDDT"),
    "suspension": ("Dm7 | G7sus4 G7 | Cmaj7", "ii7 V7sus V7 Imaj7", "DDDT"),
    "falling line": (
        "Cm Cm(maj7) | Cm7 Cm6 | Dm7b5 G7 | Cm",
        "i i(maj7) i7 i6 iiø7 V7 i",
        "TTTTDDT",
    ),
    "rising line": ("C C+ | C6 C+ | Dm7 G7 | C", "I I+ I6 I+ ii7 V7 I", "TTTTDDT"),
    "line on ii": ("Dm Dm(maj7) | Dm7 G7 | Cmaj7", "ii ii(maj7) ii7 V7 Imaj7", "DDDDT"),
}


@pytest.mark.parametrize("name", IN_C)
def test_numerals_and_functions(name):
    chords, numerals, functions = IN_C[name]
    assert column(chords, "numeral") == numerals.split()
    assert column(chords, "function") == list(functions)
    assert set(column(chords, "tonic")) == {C}


@pytest.mark.parametrize(
    ("name", "points"),
    [("suspension", [0, 1, 1, 3]), ("falling line", [0, 0, 0, 0, 4, 5, 6])],
)
def test_a_prolonged_chord_is_one_point(name, points):
    assert column(IN_C[name][0], "point") == points


def test_a_brief_tonic_is_no_new_key():
    chords = "Cmaj7 | Gm7 C7 | Fmaj7 | Dm7 G7 | Cmaj7"
    assert column(chords, "tonic") == [C, F, F, F, C, C, C]
    assert set(column(chords, "key")) == {Key(C, "major")}
    assert column(chords, "numeral")[3] == "IVmaj7"


def test_numerals_follow_a_modulation():
    home = "Cmaj7 | Dm7 G7 | Cmaj7 | %"
    chords = f"{home} | Fm7 | Bb7 | Ebmaj7 | % | Fm7 Bb7 | Ebmaj7 | Dm7 | G7 | {home}"
    assert [key.root for key in column(chords, "key")] == [C] * 4 + [EB] * 6 + [C] * 6
    assert column(chords, "numeral") == ["Imaj7", "ii7", "V7"] * 5 + ["Imaj7"]
    assert parse(chords).key == Key(C, "major")


def test_past_its_budget_the_default_falls_back_to_hmmpath(monkeypatch):
    def exhausted(*_, **__):
        raise LimitError("the budget is spent")

    chords = "Cmaj7 | Dm7 G7 | Cmaj7"
    parsed = parse(chords).best
    monkeypatch.setattr(adaptive, "build_forest", exhausted)
    analysis = parse(chords)
    best = analysis.best
    assert (parsed.source, best.source) == ("grammar", "hmmpath")
    assert best.path == parsed.path
    assert (best.logical_form, best.dependencies, analysis.trees()) == (None, None, ())
