"""An evaluation as JSON data, and as text."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median
from typing import Any

from jazzlogic.charts.pitch import NOTE_NAMES
from jazzlogic.corpus.metrics import Score
from jazzlogic.evaluation.outcome import Outcome, Verdict
from jazzlogic.evaluation.results import Comparison, Evaluation
from jazzlogic.evaluation.statistics import Calibration

GOLD = (
    "Scores are against the corrected gold paths, which the grammar derives from the annotations."
)


def as_data(result: Evaluation, against: Comparison | None = None) -> dict[str, Any]:
    """All figures in percent. Only those under "seconds" differ from one run to the next."""
    times = [song.seconds for song in result.songs]
    data = {
        "pipeline": result.pipeline,
        "path": _figures(result.path) | {"interval": result.interval},
        "dependencies": _figures(result.dependencies),
        "coverage": result.coverage,
        "tag_accuracy": result.tag_accuracy,
        "oracle": _figures(result.oracle) | {"n": result.n},
        "against": against and against._asdict(),
        "folds": result.folds,
        "shuffle": result.shuffle,
        "transposed": result.transposed,
        "gold": "corrected",
        "calibration": {
            name: {"error": table.error, "bins": [bin._asdict() for bin in table.bins]}
            for name, table in _calibrations(result).items()
        },
        "confusions": [confusion._asdict() for confusion in result.confusions(None)],
        "songs": [
            {
                "id": song.id,
                "fold": song.fold,
                "source": song.source,
                "path": _figures(song.path),
                "dependencies": _figures(song.dependencies),
                "predicted": song.predicted and [point[1:] for point in song.predicted.path],
            }
            for song in result.songs
        ],
        "seconds": {
            "total": result.seconds,
            "median_song": median(times),
            "worst_song": max(times),
        },
    }
    return dict(_rounded(data))


def summary(result: Evaluation, against: Comparison | None = None) -> str:
    songs, times = result.songs, [song.seconds for song in result.songs]
    order = "in order of id" if result.shuffle is None else f"shuffled with seed {result.shuffle}"
    scores = {"Path": result.path, "Dependencies": result.dependencies}
    scores[f"Oracle path, {result.n} best"] = result.oracle
    rows = [
        (name, *(f"{x:.2f}" for x in _figures(own).values()))
        for name, own in scores.items()
        if own.predicted or own is result.path
    ]
    fallen_back = sum(song.source == "hmmpath" for song in songs)
    facts = {
        "Path F, 95% interval": "{:.2f} to {:.2f}".format(*result.interval),
        "Tag accuracy": f"{result.tag_accuracy:.2f}"
        if result.dependencies.predicted
        else "none given",
        "Coverage": f"{result.coverage:.2f}" + f" ({fallen_back} by HMMPath)" * bool(fallen_back),
        "Calibration error": ", ".join(
            f"{table.error:.2f} for {name}" for name, table in _calibrations(result).items()
        ),
        "Time": f"{result.seconds:.1f} s in all; {1000 * median(times):.0f} ms for the median "
        f"song's {result.n} best, {1000 * max(times):.0f} ms for the slowest",
    }
    if against:
        facts[f"Against {against.pipeline}"] = (
            f"{against.difference:+.2f} on its path F of {against.f:.2f}; "
            f"p = {against.p_value:.4f} by paired randomisation"
        )
    title = f"{result.pipeline}: {len(songs)} songs, {result.folds} folds {order}"
    return "\n\n".join(
        [
            f"{title}{', transposed' * result.transposed}\n{GOLD}",
            _table([("", "Precision", "Recall", "F"), *rows], left=1),
            _table(facts.items(), left=2),
        ]
    )


def worst_songs(result: Evaluation, count: int) -> str:
    rows = [
        (song.id, song.source or "none", len(song.symbols), f"{song.path.f:.2f}")
        for song in result.worst(count)
    ]
    return _table([("Song", "Answer", "Chords", "Path F"), *rows], left=2)


def confusions(result: Evaluation, count: int) -> str:
    return _table([("Gold", "Predicted", "Chords"), *result.confusions(count)], left=2)


def reliability(result: Evaluation) -> str:
    return "\n\n".join(
        _table([("Probability", name.title(), "Claimed", "Right"), *_bin_rows(table)], left=1)
        for name, table in _calibrations(result).items()
    )


def song_against_gold(song: Outcome) -> str:
    """A row for each chord, starred where the answer differs from the gold."""
    rows = [("", "Chord", "Gold", "Predicted", "Confidence")]
    for at, (symbol, gold) in enumerate(zip(song.symbols, song.gold.chords, strict=True)):
        if song.predicted:
            given = song.predicted.chords[at]
            same = given == gold if given.schema else song.right[at]
            cells = _verdict(given), f"{song.confidences[at]:.2f}{'' if same else '  *'}"
        else:
            cells = "no answer", ""
        rows.append((str(at + 1), symbol, _verdict(gold), *cells))
    scores = f"path F {song.path.f:.2f}, dependency F {song.dependencies.f:.2f}"
    return f"Song {song.id}: {scores}\n{GOLD}\n\n{_table(rows, left=5)}"


def _verdict(verdict: Verdict) -> str:
    text = f"{verdict.schema or ''} {NOTE_NAMES[verdict.stands_for]}^{verdict.function}".strip()
    return text if verdict.resolves_to is None else f"{text} -> {verdict.resolves_to + 1}"


def _calibrations(result: Evaluation) -> dict[str, Calibration]:
    return {"chords": result.chord_calibration, "readings": result.reading_calibration}


def _bin_rows(table: Calibration) -> Iterator[Sequence[object]]:
    for low, high, size, claimed, right in table.bins:
        yield f"{low:.0f} to {high:.0f}", size, f"{claimed:.1f}", f"{right:.1f}"


def _figures(score: Score) -> dict[str, Any]:
    return {"precision": score.precision, "recall": score.recall, "f": score.f}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value


def _table(rows: Iterable[Sequence[object]], left: int) -> str:
    """Aligned columns, of which the first `left` are flush left."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(width) if at < left else cell.rjust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    )
