from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import jazzlogic
from jazzlogic.analysis.describe import describe
from jazzlogic.corpus import Label, Song
from jazzlogic.corpus.gold import derive
from jazzlogic.parser import as_chart

CHARTS = Path(__file__).parents[2] / "corpus" / "charts"
MARKUP = "=1+1 <script>alert(1)</script> \x1b[31m \\input{x} $a^b$ 'é' \"東京\"\n% ]]>"


@pytest.fixture(scope="session")
def annotated():
    """The analysis that these labels spell out, whatever the model thinks.

    A label may end in `(` for a coordination's middle, or in `)` for its end.
    """

    def make(text, labels, ending=None, grammar=None):
        grammar, chart = grammar or jazzlogic.Grammar(), as_chart(text)
        marks = tuple(Label(word.rstrip("()"), "(" in word, ")" in word) for word in labels.split())
        gold = derive(grammar, Song("test", chart, marks, ending))
        beliefs = [{choice: 1.0} for choice in gold.derivation.choices]
        readings = describe(grammar, gold.piece, [(0.0, gold.derivation)], beliefs)
        return jazzlogic.Analysis(chart, tuple(readings), grammar)

    return make


@pytest.fixture(scope="session")
def coordinated(annotated):
    return annotated(
        "| C | Dm7 G7 | A7 | Dm7 Db7 | C | Bb7 |",
        "Ton Dom Dom( Dom Dom Dom-tritone) Ton Dom-backdoor",
        "turnaround",
    )


def _with_markup():
    chart = as_chart("[A] Dm7 G7 | C")
    first = replace(chart.chords[0], symbol="=<b>\x1b\\bye'")
    measures = (replace(chart.measures[0], section=MARKUP), *chart.measures[1:])
    chords = (first, *chart.chords[1:])
    return replace(
        chart, title=MARKUP, composer=MARKUP, notes=(MARKUP,), chords=chords, measures=measures
    )


def _tune(name):
    return jazzlogic.read(CHARTS / f"{name}.txt")[0]


_SAMPLES = {
    "one chord": lambda: jazzlogic.parse("C"),
    "blues": lambda: jazzlogic.parse(_tune("blues"), 3),
    "standard": lambda: jazzlogic.parse(_tune("standard"), 2),
    "no bars": lambda: jazzlogic.parse("0.5 2.0 D:min7\n2.0 3.5 G:7\n4.0 9.0 C:maj7\n"),
    "gaps and metres": lambda: jazzlogic.parse(
        "3/4 N.C. | CΔ7 N.C. Dø7 | % | 5/4 G7♭9 | % | % | % | % | % | 4/4 F/G C | N.C. |"
    ),
    "crowded": lambda: jazzlogic.parse(
        "| " + "Bbm7b5 Eb7#9b13 Abmaj7#11 F7alt " * 3 + "| Bbm7 Eb7 | Ab | " + "Ab6 Abmaj7 | " * 3
    ),
    "a hundred bars": lambda: jazzlogic.parse(
        "B6 D7 | Gmaj7 Bb7 | Ebmaj7 | Am7 Ab7 | Gmaj7 | G#o7 | Am7 D7 | Bm7 E7 | Am7 D7 | G F#7 |"
        * 10
    ),
    "hmmpath": lambda: jazzlogic.Parser(pipeline="hmmpath").parse(_tune("blues"), 2),
    "markup": lambda: jazzlogic.parse(_with_markup()),
}


@pytest.fixture(scope="session")
def sample():
    return cache(lambda name: _SAMPLES[name]())


@pytest.fixture(params=_SAMPLES)
def analysis(request, sample):
    """Each kind of chart and of reading that a view must cope with."""
    return sample(request.param)
