import json
from dataclasses import replace

import pytest

from jazzlogic import Grammar, paths
from jazzlogic.corpus import Label, Song, read_corpus
from jazzlogic.corpus.gold import derive, labels_of
from jazzlogic.errors import CorpusError
from jazzlogic.parser import as_chart


@pytest.fixture(scope="module")
def grammar():
    return Grammar()


@pytest.fixture(scope="module")
def own(grammar):
    return [derive(grammar, song) for song in read_corpus(paths.ANNOTATED)]


@pytest.mark.parametrize("edition", ["chord_corpus.txt", "csv"])
def test_the_public_annotations_give_the_reference_paths_and_arcs(grammar, shared, edition):
    lines = (shared / "jazz-corpus/reference/gold.jsonl").read_text().splitlines()
    reference = {str(row["id"]): row for row in map(json.loads, lines)}
    songs = read_corpus(shared / "jazz-corpus" / edition)
    assert len(songs) == 76
    assert {song.id for song in songs} == set(reference)
    for song in songs:
        meaning, wanted = derive(grammar, song).meaning, reference[song.id]
        assert [list(point[1:]) for point in meaning.path] == wanted["path"], song.id
        assert list(map(list, meaning.dependencies)) == wanted["arcs"], song.id


def test_our_progressions_use_every_schema_and_ending(grammar, own):
    assert len(own) >= 30
    used = {entry.tag.schema for gold in own for entry in gold.entries}
    assert used >= {name for name in grammar.schemata if not name.endswith("-Rep")}
    assert used >= {"Ton-Rep", "Dom-Rep", "Subdom-Rep"}
    assert {gold.derivation.ending for gold in own} == set(grammar.endings)


def test_our_progressions_are_marked_as_model_labelled():
    marked = {file.name: "model-labelled" in file.read_text() for file in paths.ANNOTATED.iterdir()}
    assert set(marked.values()) == {True}, marked


def test_a_derivation_and_its_labels_give_each_other(grammar, own):
    for gold in own:
        song = replace(gold.song, labels=labels_of(grammar, gold.piece, gold.derivation))
        assert derive(grammar, song).derivation == gold.derivation, song.id


@pytest.mark.parametrize(
    ("chords", "labels", "ending", "message"),
    [
        ("G7 C", "Dom Tonic", None, r"chord 2 \(C\), has the unknown label 'Tonic'"),
        ("G7 Co7", "Dom Ton", None, r"chord 2 \(Co7\), is in no chord class"),
        ("D7 C", "Dom Ton", None, r"chord 2 \(C\), does not derive"),
        ("G7 C", "Dom) Ton", None, "chord 1 .* no `coord middle` before"),
        ("G7 C", "Dom( Ton", None, "chord 1 .* no `coord end` after"),
        ("G7 C", "Dom Ton", "open", "is not the ending open"),
        ("G7 C", "Dom Ton", "fade", "unknown ending 'fade'"),
    ],
)
def test_a_faulty_annotation_is_explained(grammar, chords, labels, ending, message):
    marked = tuple(Label(text.strip("()"), "(" in text, ")" in text) for text in labels.split())
    with pytest.raises(CorpusError, match=f"song 7.*{message}"):
        derive(grammar, Song("7", as_chart(chords), marked, ending))
