import json
from itertools import product

import pytest

from jazzlogic.corpus.metrics import Score, dependency_score, path_score
from jazzlogic.evaluation.statistics import Calibration, bootstrap_interval, paired_p_value

CADENCE = [(2, 0, "D"), (1, 0, "D"), (0, 0, "T")]


@pytest.mark.parametrize(
    ("predicted", "matched"),
    [
        (CADENCE, 3),
        ([(2, 0, "D"), (1, 0, "T"), (0, 0, "T")], 2.5),
        ([(2, 0, "D"), (5, -1, "D"), (4, -1, "T")], 2.5),  # a wrong jump costs only itself
        ([(2, 0, "D"), (1, 0, "D")], 2),
        ([], 0),
    ],
)
def test_path_score(predicted, matched):
    assert path_score(CADENCE, predicted) == Score(matched, len(predicted), 3)


def test_counts_are_summed_before_dividing():
    total = Score(1, 1, 1) + Score(0, 0, 3)
    assert (total.precision, total.recall, total.f) == (100, 25, 40)


@pytest.mark.parametrize(
    ("system", "path_f", "dependency_f"),
    [("hmmpath", 80.98, 0), ("pccg", 90.50, 88.51), ("st-pccg", 91.47, 89.48)],
)
def test_the_original_parsers_scores_song_by_song(shared, system, path_f, dependency_f):
    def songs(name):
        lines = (shared / "jazz-corpus/reference" / f"{name}.jsonl").read_text().splitlines()
        return {song["id"]: song for song in map(json.loads, lines)}

    def tuples(song, field):
        return [tuple(row) for row in song.get(field) or ()]

    answers, paths, arcs = songs(f"jazzparser-{system}"), Score(), Score()
    for id_, gold in songs("gold").items():
        answer = answers.get(id_, {})
        wanted = tuples(gold, "path_as_published") or tuples(gold, "path")
        path = path_score(wanted, tuples(answer, "path"))
        recovered = dependency_score(tuples(gold, "arcs"), tuples(answer, "arcs"))
        assert path.matched == (answer.get("path_score") or 0), id_
        assert recovered.matched == (answer.get("arc_score") or 0), id_
        paths, arcs = paths + path, arcs + recovered
    assert (round(paths.f, 2), round(arcs.f, 2)) == (path_f, dependency_f)


def test_the_bootstrap_interval_narrows_with_more_songs():
    songs = [Score(right, 10, 10) for right in (5, 7, 9, 10, 9)]
    low, high = bootstrap_interval(songs)
    narrow_low, narrow_high = bootstrap_interval(songs * 16)
    assert 50 <= low < narrow_low < 80 < narrow_high < high <= 100
    assert bootstrap_interval([Score(9, 10, 10)] * 4) == (90, 90)


def test_the_paired_test_agrees_with_trying_every_swap():
    first = [Score(right, 10, 10) for right in (9, 8, 10, 6, 9, 7)]
    second = [Score(right, 9, 10) for right in (7, 8, 6, 7, 5, 6)]

    def gap(swaps):
        pairs = [pair[::way] for *pair, way in zip(first, second, swaps, strict=True)]
        ours, theirs = (sum(side, Score()) for side in zip(*pairs, strict=True))
        return abs(ours.f - theirs.f)

    gaps = [gap(swaps) for swaps in product((1, -1), repeat=6)]
    exact = sum(each >= gaps[0] - 1e-9 for each in gaps) / len(gaps)
    assert paired_p_value(first, second) == pytest.approx(exact, abs=0.015)
    assert paired_p_value(first, first) == 1


def test_calibration():
    table = Calibration.of([(1.0, True), (0.9, False), (0.25, False), (0.25, True)])
    assert [tuple(row) for row in table.bins] == [(20, 30, 2, 25, 50), (90, 100, 2, 95, 50)]
    assert table.error == pytest.approx(35)
