"""An analysis depends on chords and rhythm alone, and is a plain value."""

import pickle
import random
import subprocess
import sys
from dataclasses import FrozenInstanceError, fields, is_dataclass, replace

import pytest

from jazzlogic import Key, Parser, parse
from jazzlogic.parser import as_chart

ROOTS = ["C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B"]
TYPES = ["", "maj7", "7", "7", "m7", "m7", "m6", "m7b5", "o7", "+", "7sus4", "m7/G"]
TUNE = "Cmaj7 A7 | Dm7 G7 | Em7 Eb7 | Dm7 Db7 | C6 | Gm7 C7 | Fmaj7 | Dm7/G"


def generated(seed):
    chance = random.Random(seed)
    return " | ".join(chance.choice(ROOTS) + chance.choice(TYPES) for _ in range(2 + seed % 6))


# Chords that divide the octave evenly are where ties come from.
SYMMETRIC = ["Co7", "Co7 Ebo7 Gbo7 Ao7", "C+ E+ Ab+", "C7 Gb7 C7 Gb7", "C E Ab", "Cm Ebm Gbm Am"]


def heard(reading, up):
    """Everything in a reading, with its pitch classes moved back down."""

    def down(value, *names):
        return replace(value, **{name: (getattr(value, name) - up) % 12 for name in names})

    roles = [
        replace(
            down(role, "tonic", "stands_for"),
            key=down(role.key, "root"),
            alternative=role.alternative and down(role.alternative, "stands_for"),
        )
        for role in reading.chords
    ]
    first = reading.path[0]
    assert (7 * first.x + 4 * first.y) % 12 == reading.chords[0].stands_for
    path = [point._replace(x=point.x - first.x, y=point.y - first.y) for point in reading.path]
    arcs = [
        (point, head, label if isinstance(label, str) else (label - up) % 12)
        for point, head, label in reading.dependencies
    ]
    return reading.score, down(reading.key, "root"), reading.derivation, roles, path, arcs


@pytest.mark.parametrize("chords", [TUNE, *SYMMETRIC, *map(generated, range(8))])
def test_transposing_changes_only_names(chords):
    chart = as_chart(chords)
    in_each_key = [
        [heard(reading, up) for reading in parse(chart.transposed(up), n=5).readings]
        for up in range(12)
    ]
    assert len(in_each_key[0]) == 5
    for up, readings in enumerate(in_each_key):
        assert readings == in_each_key[0], up


@pytest.mark.parametrize("key", [Key(0, "major"), Key(9, "minor"), Key(6, "major")])
@pytest.mark.parametrize("chords", [TUNE, "Am7 Dm7"])
def test_a_stated_key_changes_no_reading(chords, key):
    stated = parse(replace(as_chart(chords), key=key), n=5)
    assert stated.key == key
    assert stated.readings == parse(chords, n=5).readings


def test_more_readings_only_lengthen_the_list():
    readings = parse(TUNE, n=40).readings
    assert len({reading.derivation for reading in readings}) == 40
    scores = [reading.score for reading in readings]
    assert scores == sorted(scores, reverse=True)
    for n in (1, 5):
        assert parse(TUNE, n=n).readings == readings[:n]


def assert_frozen(value):
    if is_dataclass(value):
        for field in fields(value):
            with pytest.raises(FrozenInstanceError):
                setattr(value, field.name, None)
            if field.name != "grammar":
                assert_frozen(getattr(value, field.name))
    elif isinstance(value, tuple):
        for item in value:
            assert_frozen(item)
    else:
        assert type(value) in (str, int, float, bool, type(None))


@pytest.mark.parametrize("pipeline", ["default", "hmmpath"])
def test_results_are_immutable_values(pipeline):
    parser = Parser(pipeline=pipeline)
    analysis = parser.parse(TUNE, n=2)
    assert_frozen((analysis, analysis.trees()))
    same = {analysis, parser.parse(TUNE, n=2), pickle.loads(pickle.dumps(analysis))}
    assert same == {analysis}
    assert parser.parse("Dm7 G7") not in same


def test_a_pickled_analysis_is_whole_in_another_process():
    analysis = parse(TUNE)
    script = "import pickle, sys; print(ascii(pickle.load(sys.stdin.buffer).trees()))"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(analysis))
    assert printed.decode().strip() == ascii(analysis.trees())
