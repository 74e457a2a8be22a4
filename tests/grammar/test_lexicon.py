"""The lexicon and the tonal space, by what they make of chords in C major."""

import pytest

from jazzlogic import Grammar
from jazzlogic.parser import as_chart
from jazzlogic.solver.space import space_of

DOMINANT, SUBDOMINANT = "G^D/C^{D|T}", "F^S/C^{S|T}"
BEFORE, AFTER, PASSING = "C^T/C^T", "C^T\\C^T", "C^T/C^T C^D/C^D"
MAJOR = {"", "maj7", "7", "+maj7", "maj7b5", "sus4", "7sus4"}
MINOR = {"m", "m7", "m(maj7)", "m7#5"}
DIMINISHED = {"o7", "m7b5", "dim", "m"}
SEVENTH = MINOR | DIMINISHED | {"", "maj7", "7", "+", "+7", "(b5)", "7b5", "sus4", "7sus4"}

# The schema, a root that it reads in C major, the chords that it takes, and their categories.
SCHEMATA = [
    ("Ton", "C", MAJOR | MINOR, "C^T"),
    ("Ton-III", "E", MINOR, "C^T"),
    ("Ton-bVI", "Ab", MAJOR, "C^T"),
    ("Dom", "G", SEVENTH, DOMINANT),
    ("Dom-backdoor", "Bb", SEVENTH, DOMINANT),
    ("Dom-tritone", "Db", SEVENTH, DOMINANT),
    ("Dom-bartok", "E", SEVENTH, DOMINANT),
    ("Dom-IVm", "F", MINOR, "G^D/C^T"),
    ("Dim-bVII", "D", DIMINISHED, DOMINANT),
    ("Dim-V", "F", DIMINISHED, DOMINANT),
    ("Dim-III", "Ab", DIMINISHED, DOMINANT),
    ("Dim-bII", "B", DIMINISHED, DOMINANT),
    ("Aug-bII", "B", SEVENTH, DOMINANT),
    ("Aug-VI", "Eb", SEVENTH, DOMINANT),
    ("Subdom", "F", MAJOR | MINOR, SUBDOMINANT),
    ("Subdom-bIII", "Ab", MAJOR, SUBDOMINANT),
    ("Pass-I", "C", DIMINISHED, PASSING),
    ("Pass-VI", "Eb", DIMINISHED, PASSING),
    ("Pass-bV", "Gb", DIMINISHED, PASSING),
    ("Pass-bIII", "A", DIMINISHED, PASSING),
    ("Colour-IVf", "F", MAJOR | MINOR, BEFORE),
    ("Colour-IVb", "F", MAJOR | MINOR, AFTER),
    ("Colour-IIf", "D", MINOR, BEFORE),
    ("Colour-IIb", "D", MINOR, AFTER),
]
REPEATED = [
    (f"{schema}-Rep", root, types, f"{category[:3]}/{category[:3]}")
    for schema, root, types, category in SCHEMATA[:16]
]
TABLE = SCHEMATA + REPEATED


@pytest.fixture(scope="module")
def grammar():
    return Grammar()


def categories(grammar, symbol, schema):
    (word,) = grammar.look_up(as_chart(symbol)).words
    return " ".join(entry.category.text for entry in word.entries if entry.tag.schema == schema)


def test_the_table_is_the_whole_lexicon(grammar):
    assert set(grammar.schemata) == {row[0] for row in TABLE}


@pytest.mark.parametrize(
    ("schema", "root", "types", "wanted"), TABLE, ids=[row[0] for row in TABLE]
)
def test_a_schema_takes_its_classes_and_no_other_chord(grammar, schema, root, types, wanted):
    found = {suffix: categories(grammar, root + suffix, schema) for suffix in MAJOR | SEVENTH}
    assert found == {suffix: wanted if suffix in types else "" for suffix in found}


@pytest.mark.parametrize(
    ("rich", "plain"), [("C6", "C"), ("Cm6", "Cm"), ("C13b9", "C7"), ("C/E", "C"), ("C5", "C")]
)
def test_additions_and_inversions_change_no_entry(grammar, rich, plain):
    words = [grammar.look_up(as_chart(symbol)).words[0] for symbol in (rich, plain)]
    assert words[0].entries == words[1].entries


def test_the_tonal_space(grammar):
    space = space_of(grammar)
    for points in (space.block, space.nearest):
        assert [(7 * x + 4 * y) % 12 for x, y in points] == list(range(12))
    assert set(space.block) == {(x, y) for x in range(4) for y in range(3)}
    plane = [(x, y) for x in range(-6, 7) for y in range(-6, 7)]
    for semitones, move in enumerate(space.nearest):
        least = min(abs(x) + abs(y) for x, y in plane if (7 * x + 4 * y) % 12 == semitones)
        assert sum(map(abs, move)) == least
