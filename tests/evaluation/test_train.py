import os
import shutil
from pathlib import Path

import pytest

import jazzlogic
from jazzlogic import paths, training
from jazzlogic.corpus import read_corpus
from jazzlogic.errors import JazzLogicError, ModelError
from jazzlogic.pipelines import PIPELINES

BLUES = paths.ANNOTATED / "blues.txt"
QUICK = ["train", "--pipeline", "hmmpath", "--jobs", 1]
SONG = "Chords for 'Sketch'\nBar length: 4\nDm7  G7   C\n4    4    4\n"


def test_a_model_serves_the_pipeline_that_it_was_trained_for(run):
    assert run(*QUICK, "--corpus", BLUES, "-o", "my.model", "--credit", "Us")[:2] == (0, "")
    model = jazzlogic.Model("my.model")
    assert model.credit == "Us"
    assert jazzlogic.Parser(model=model, pipeline="hmmpath").parse("G7 C").best.source == "hmmpath"
    with pytest.raises(ModelError, match="no `pccg` part"):
        jazzlogic.Parser(model=model, pipeline="pccg")


def test_one_song_is_enough_for_every_pipeline():
    model = jazzlogic.train(read_corpus(BLUES)[:1], "all")
    for pipeline in PIPELINES:
        reading = jazzlogic.Parser(model=model, pipeline=pipeline).parse("C7 G7 C7").best
        assert [role.stands_for for role in reading.chords] == [0, 7, 0], pipeline


def test_the_bytes_depend_on_neither_jobs_nor_the_order_of_songs():
    songs = read_corpus(BLUES)[:4]
    first = jazzlogic.train(songs, "st+pccg+rerank", n_best=10)
    assert first == jazzlogic.train(songs[::-1], "st+pccg+rerank", n_best=10, jobs=2)


@pytest.mark.parametrize("command", [["train", "-o", "my.model"], ["evaluate"]])
@pytest.mark.parametrize(
    ("annotation", "message"),
    [
        ("Dom  Dmo  Ton\n", "song Sketch, chord 2 (G7), has the unknown label 'Dmo'"),
        ("Dom  Dom  Ton\n     (\n", "song Sketch, chord 2 (G7), has a `coord middle` mark with no"),
        ("Dom  Dom  Ton\n     )\n", "song Sketch, chord 2 (G7), has a `coord end` mark with no"),
        ("Subdom Dom Ton\n", "does not derive"),
        ("", "song Sketch has no annotation"),
    ],
)
def test_a_faulty_corpus(run, command, annotation, message):
    Path("songs.txt").write_text(SONG + annotation)
    status, _, err = run(*command, "--corpus", "songs.txt")
    assert status == 2
    assert "songs.txt" in err
    assert message in err
    assert not Path("my.model").exists()


def test_bad_arguments():
    with pytest.raises(JazzLogicError, match="no songs"):
        jazzlogic.train([])
    with pytest.raises(JazzLogicError, match="no pipeline 'crf'"):
        jazzlogic.train(BLUES, "crf")


@pytest.mark.parametrize("output", ["songs/blues.txt", "link", "songs", "nowhere/my.model"])
@pytest.mark.parametrize("corpus", ["songs", "songs/blues.txt"])
def test_the_output_never_replaces_the_corpus(run, corpus, output):
    Path("songs").mkdir()
    shutil.copy(BLUES, "songs")
    Path("link").symlink_to("songs/blues.txt")
    status, _, err = run(*QUICK, "--corpus", corpus, "-o", output)
    assert status == 2
    assert err.startswith(f"jazzlogic: {output}: ")
    assert Path("songs/blues.txt").read_bytes() == BLUES.read_bytes()


def test_a_model_can_be_kept_beside_its_corpus(run):
    shutil.copy(BLUES, ".")
    assert [run(*QUICK, "--corpus", ".", "-o", "my.model")[0] for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("during", [(training, "train_parts"), (os, "fsync")])
def test_an_interruption_leaves_the_old_model_whole(run, monkeypatch, during):
    def interrupt(*_):
        raise KeyboardInterrupt

    Path("my.model").write_bytes(b"the old model")
    monkeypatch.setattr(*during, interrupt)
    assert run(*QUICK, "--corpus", BLUES, "-o", "my.model")[0] == 130
    assert [file.read_bytes() for file in Path().iterdir()] == [b"the old model"]
