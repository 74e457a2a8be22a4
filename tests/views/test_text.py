import re
import shutil
from dataclasses import replace

import pytest

import jazzlogic
from jazzlogic import paths
from jazzlogic.analysis.result import Alternative
from jazzlogic.views.lettering import cells


def sentences(analysis, **options):
    return analysis.render(width=110, **options).splitlines()


def test_the_chart_has_brackets_numerals_and_keys(annotated):
    analysis = annotated("| Fm7 Bb7 | Eb | Eb | N.C. |", "Dom Dom Ton")
    assert analysis.render(width=60).splitlines() == [
        "     ╭ ii–V–I in Eb ╮",
        " 1 │ Fm7   Bb7   │ Eb          │ Eb          │ N.C.        │",
        "     ii7   V7      I",
        "     Eb ··················································",
        "",
        "Key: Eb major",
    ]


@pytest.mark.parametrize("width", [30, 47, 80, 200])
def test_it_fits_the_terminal_and_loses_no_chord(analysis, width):
    text = analysis.render(width=width)
    assert max(map(cells, text.splitlines())) <= width
    assert all(chord.symbol in text for chord in analysis.chart.chords[1:])


def test_colour_adds_nothing_but_colour(analysis):
    coloured = analysis.render(colour=True)
    assert re.sub(r"\x1b\[\d+m", "", coloured) == analysis.render() != coloured


def test_substitutes_shared_resolutions_and_turnarounds_get_sentences(coordinated):
    assert sentences(coordinated)[-4:] == [
        "bars 2–4: two cadences share one resolution, C in bar 5",
        "bar 4: Db7 stands for G7, a tritone substitute, and resolves to C",
        "bar 6: Bb7 stands for G7, a backdoor dominant, and resolves to C in bar 1",
        "bar 6: Bb7 turns around to C in bar 1",
    ]


@pytest.mark.parametrize(
    ("chords", "labels", "sentence"),
    [
        ("Dm7b5 G7", "Dom Dom", "bar 2: G7 is left open, and expects Cm"),
        ("F/G C", "Dom Ton", "bar 1: F/G is heard as a chord on G"),
        ("C F", "Ton Colour-IVb", "bar 2: F is a neighbouring IV chord, and prolongs C"),
        ("Co7 C", "Pass-I Ton", "bar 1: Co7 is a common-tone diminished chord, and leads into C"),
        ("Em C Em", "Ton-III Ton Ton-III", "bars 1, 3: Em stands for C, a mediant substitute"),
    ],
)
def test_sentences(annotated, chords, labels, sentence):
    assert sentence in sentences(annotated(chords, labels))


@pytest.mark.parametrize(
    ("chords", "key", "dominant"),
    [("G7 F#", "F# major", "C#7"), ("G7 Gb", "Gb major", "Db7"), ("E7 Ebm", "Eb minor", "Bb7")],
)
def test_names_follow_the_charts_spelling(annotated, chords, key, dominant):
    text = annotated(chords, "Dom-tritone Ton").render()
    assert f"Key: {key}" in text
    assert f"stands for {dominant}," in text


def test_a_cadence_is_named_from_its_own_tonic(annotated):
    analysis = annotated("| C | C | Em7b5 | A7 | Dm | G7 | C | C |", "Ton Dom Dom Ton Dom Ton")
    assert "iiø–V–i in Dm" in analysis.render()


def test_a_doubtful_chord_is_marked_and_has_its_second_reading(annotated):
    analysis = annotated("Em7 A7 D", "Dom Dom Ton")
    first, *rest = analysis.best.chords
    doubtful = replace(first, confidence=0.6, alternative=Alternative("Ton-III", "T", 0, 0.4))
    analysis = replace(analysis, readings=(replace(analysis.best, chords=(doubtful, *rest)),))
    assert "ii7?" in analysis.render()
    assert "bar 1: Em7 is a dominant (60%) or a mediant substitute for C (40%)" in str(analysis)


def test_further_readings_show_only_what_differs(annotated):
    plain = annotated("C F C G7 C", "Ton Subdom Ton Dom Ton")
    other = annotated("C F C G7 C", "Ton Ton Ton Dom Ton")
    both = replace(plain, readings=(plain.best, other.best))
    assert sentences(both)[-2:] == ["Reading 2 (100%, against 100%)", "bar 2: F is a tonic"]
    assert both.render(reading=2) == other.render()


def test_the_table_gives_function_schema_and_resolution(coordinated):
    rows = [line.split(maxsplit=5) for line in sentences(coordinated, table=True)]
    assert ["2", "G7", "V7", "D", "Dom", "C in bar 5"] in rows


def test_a_chart_without_bars_counts_chords(sample):
    assert "│" not in sample("no bars").render()
    assert "(1) chords 1–3" in sample("no bars").render("derivation")


def test_wording_and_rule_symbols_come_from_the_grammar(annotated, tmp_path):
    shutil.copytree(paths.GRAMMAR, tmp_path, dirs_exist_ok=True)
    renamed = {"Dom-tritone": "Slide", "a tritone substitute": "a slide", "turnaround": "loop"}
    for file in tmp_path.glob("*.pl"):
        text = file.read_text().replace('">B"', '"comp"')
        file.write_text(re.sub("|".join(renamed), lambda found: renamed[found[0]], text))
    analysis = annotated("C Dm7 Db7", "Ton Dom Slide", "loop", jazzlogic.Grammar(tmp_path))
    assert "Db7 stands for G7, a slide," in analysis.render()
    assert re.search("─Slide.*─comp.*the ending loop", analysis.render("derivation"), re.DOTALL)


@pytest.mark.parametrize(
    ("tune", "plan"),
    [("AllTheThingsYouAre", "Ab C Eb G E Ab"), ("GiantSteps", "B G Eb G Eb B Eb G B Eb B")],
)
def test_the_key_plans_of_two_standards(shared, tune, plan):
    text = str(jazzlogic.parse(jazzlogic.read(shared / "charts" / "bunks" / f"{tune}.txt")[0]))
    said = text.split("Key plan")[1].split("\n\n")[0]
    assert re.findall(r"(\S+) \(\d+\)", said) == plan.split()
