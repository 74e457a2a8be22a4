import json
import subprocess
import sys
from dataclasses import replace

import pytest

import jazzlogic
from jazzlogic import paths
from jazzlogic.corpus import read_corpus
from jazzlogic.evaluation.folds import assign_folds
from jazzlogic.evaluation.report import as_data, song_against_gold
from jazzlogic.pipelines import pccg
from jazzlogic.training import songs_of
from jazzlogic.training.pccg import train_pccg

BLUES = paths.ANNOTATED / "blues.txt"
QUICK = ["evaluate", "--corpus", BLUES, "--folds", 2, "--jobs", 1]


def figures(evaluation):
    return as_data(evaluation) | {"seconds": None, "transposed": None}


def test_the_last_fold_takes_the_remainder():
    assert assign_folds(8, 3) == [0, 0, 1, 1, 2, 2, 2, 2]
    shuffled = assign_folds(76, 10, shuffle=1)
    assert shuffled != sorted(shuffled) == assign_folds(76, 10)
    assert shuffled == assign_folds(76, 10, shuffle=1) != assign_folds(76, 10, shuffle=2)


@pytest.mark.parametrize("edition", ["csv", "chord_corpus.txt"])
def test_the_standard_folds_and_gold(shared, edition):
    lines = (shared / "jazz-corpus/reference/gold.jsonl").read_text().splitlines()
    wanted = [(str(song["id"]), song["fold"]) for song in map(json.loads, lines)]
    songs = songs_of(jazzlogic.Grammar(), read_corpus(shared / "jazz-corpus" / edition)[::-1])
    assert list(zip([song.id for song in songs], assign_folds(76, 10), strict=True)) == wanted


@pytest.mark.parametrize(("pipeline", "least"), [("hmmpath", 81), ("st+pccg", 89.5)])
def test_accuracy_on_the_public_corpus(shared, pipeline, least):
    result = jazzlogic.evaluate(shared / "jazz-corpus/csv", pipeline, folds=4, shuffle=101, n=1)
    assert result.path.f >= least
    assert result.interval[0] < result.path.f < result.interval[1]


def test_no_song_is_tested_on_a_model_that_saw_it():
    splits = []

    def trainer(grammar, songs, held_out):
        splits.append([{gold.song.id for gold in side} for side in (songs, held_out)])
        return {"pccg": train_pccg(grammar, songs)}

    result = jazzlogic.evaluate(BLUES, "pccg", folds=3, shuffle=5, trainer=trainer)
    everyone = {song.id for song in result.songs}
    folds = [{song.id for song in result.songs if song.fold == fold} for fold in range(3)]
    assert all([everyone - fold, fold] in splits for fold in folds)
    assert result.oracle.f > result.path.f


@pytest.mark.parametrize("pipeline", ["hmmpath", "st+pccg"])
def test_transposing_the_test_songs_changes_no_figure(pipeline):
    plain = jazzlogic.evaluate(BLUES, pipeline, folds=2)
    moved = jazzlogic.evaluate(BLUES, pipeline, folds=2, transposed=True)
    assert figures(moved) == figures(plain)
    assert moved.against(plain)[2:] == (0, 1)


def test_two_processes_give_the_same_figures():
    alone, together = (jazzlogic.evaluate(BLUES, "pccg", folds=2, jobs=jobs) for jobs in (1, 2))
    assert figures(alone) == figures(together)


def test_a_script_without_a_main_guard(tmp_path):
    call = f"jazzlogic.evaluate({str(BLUES)!r}, 'hmmpath', folds=2"
    script = tmp_path / "script.py"
    script.write_text(f"import jazzlogic\nprint({call}).coverage)\n{call}, jobs=2)\n")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert done.stdout.startswith("100.0\n")
    assert "outside of `if __name__" in done.stderr.splitlines()[-1]


def test_a_song_without_an_answer_counts_against_recall(monkeypatch):
    monkeypatch.setattr(pccg, "BEAMS", [replace(pccg.BEAMS[0], budget=0)])
    result = jazzlogic.evaluate(BLUES, "pccg", folds=2)
    assert (result.coverage, result.path.predicted, result.path.f) == (0, 0, 0)
    assert result.path.gold == sum(len(song.gold.path) for song in result.songs)
    assert as_data(result)["songs"][0]["predicted"] is None
    assert "no answer" in song_against_gold(result.songs[0])


def test_json(run):
    status, out, _ = run(*QUICK, "--pipeline", "pccg", "--against", "hmmpath", "--format", "json")
    data = json.loads(out)
    assert (status, data["pipeline"], data["coverage"]) == (0, "pccg", 100)
    for metric in ("path", "dependencies"):
        precision, recall, f = (data[metric][key] for key in ("precision", "recall", "f"))
        assert f == pytest.approx(2 * precision * recall / (precision + recall), abs=1e-3)
    lead = data["path"]["f"] - data["against"]["f"]
    assert data["against"]["difference"] == pytest.approx(lead, abs=1e-3)
    assert len(data["songs"]) == len(read_corpus(BLUES))


def test_text(run):
    status, out, _ = run(*QUICK, "--worst", 2, "--confusions", 2, "--calibration")
    assert status == 0
    assert out.startswith("default: 11 songs, 2 folds in order of id\n")
    for part in ("corrected gold", "Tag accuracy", "Answer", "Predicted", "Claimed"):
        assert part in out


def test_one_song_against_the_gold(run):
    status, out, _ = run(*QUICK, "--pipeline", "pccg", "--song", "Three-chord blues")
    rows = [line.split() for line in out.splitlines()]
    assert (status, len(rows)) == (0, 9)
    assert rows[7][:6] == ["4", "G7", "Dom", "G^D", "->", "5"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--folds", 1], "at least 2"),
        (["--folds", 99], "99 folds cannot be made of 11 songs"),
        (["--song", "Solar"], "no song with the id 'Solar'"),
        (["-n", 0], "from 1 to"),
        (["--n-best", 5], "from 10 to 5,000"),
        (["--corpus", "missing.txt"], "missing.txt: cannot be read"),
    ],
)
def test_bad_usage(run, arguments, message):
    status, out, err = run(*QUICK, *arguments)
    assert (status, out) == (2, "")
    assert message in err
