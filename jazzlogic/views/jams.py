"""JAMS, one line a chart: chords, beats, local keys, numerals, functions and schemata."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil

from jazzlogic.analysis.result import Analysis
from jazzlogic.charts.chart import Chart, Chord
from jazzlogic.views import Options, View
from jazzlogic.views.bars import bar_lines, onsets
from jazzlogic.views.json import Json, line
from jazzlogic.views.outline import Outline

_BEAT = 0.5  # seconds: a chart that is not timed is played at 120 beats a minute

_THIRDS = {"major": "3", "minor": "b3", "sus": "4"}
_FIFTHS = {"perfect": "5", "flat": "b5", "sharp": "#5"}
_SEVENTHS = {"minor": "b7", "major": "7", "diminished": "bb7"}
_DEGREES = ("1", "b2", "2", "b3", "3", "4", "b5", "5", "b6", "6", "b7", "7")
_SHORTHANDS = {
    "3,5": "maj", "b3,5": "min", "b3,b5": "dim", "3,#5": "aug", "4,5": "sus4",
    "3,5,b7": "7", "3,5,7": "maj7", "b3,5,b7": "min7", "b3,5,7": "minmaj7",
    "b3,b5,b7": "hdim7", "b3,b5,bb7": "dim7",
}  # fmt: skip

_Span = tuple[float, float]
_Row = tuple[_Span, object, float | None]  # when, the value and its confidence


def body(analysis: Analysis, options: Options) -> str:
    outline = Outline(analysis, options.chosen(analysis))
    chart, roles, name = analysis.chart, outline.roles, outline.spelling
    timed = [chord.seconds for chord in chart.chords if chord.seconds]
    spans = timed or [
        (start * _BEAT, (start + chord.beats) * _BEAT)
        for start, chord in zip(onsets(chart), chart.chords, strict=True)
    ]
    duration = max(*(end for _, end in spans), 0 if timed else bar_lines(chart)[-1] * _BEAT)
    labels = [
        _harte(chord, name.note(chord.root, role.key))
        for chord, role in zip(chart.chords, roles, strict=True)
    ]
    keys = (
        ((spans[chords[0]][0], spans[chords[-1]][1]), name.key_in_full(key).replace(" ", ":"), None)
        for key, chords in outline.regions
    )
    annotations = [
        _annotation("chord", "chords", _with_gaps(spans, labels, duration)),
        _annotation("beat", "beats", () if timed else _beats(chart)),
        _annotation("key_mode", "local keys", keys),
    ]
    for field in ("numeral", "function", "schema"):
        rows = (
            (span, value, role.confidence)
            for span, role in zip(spans, roles, strict=True)
            if (value := getattr(role, field))
        )
        annotations.append(_annotation("tag_open", field, rows))
    about = {"title": chart.title or "", "artist": chart.composer or "", "duration": duration}
    reading = outline.reading
    sandbox = {
        "key": name.key_in_full(analysis.key),
        "source": reading.source,
        "logical_form": reading.logical_form,
    }
    return line(
        {
            "file_metadata": about | {"jams_version": "0.3.4"},
            "annotations": [annotation for annotation in annotations if annotation["data"]],
            "sandbox": sandbox,
        }
    )


def _annotation(namespace: str, name: str, rows: Iterable[_Row]) -> Json:
    return {
        "namespace": namespace,
        "annotation_metadata": {"annotation_tools": "jazzlogic", "data_source": "program"},
        "sandbox": {"name": name},
        "data": [
            {"time": start, "duration": round(end - start, 9), "value": value, "confidence": sure}
            for (start, end), value, sure in rows
        ],
    }


def _with_gaps(spans: Sequence[_Span], labels: Sequence[str], duration: float) -> Iterator[_Row]:
    now = 0.0
    for (start, end), label in zip([*spans, (duration, duration)], [*labels, ""], strict=True):
        if start > now + 1e-6:
            yield (now, start), "N", None
        if label:
            yield (start, end), label, None
        now = end


def _beats(chart: Chart) -> Iterator[_Row]:
    for start, measure in zip(bar_lines(chart), chart.measures, strict=False):
        for beat in range(ceil(measure.beats)):
            time = (start + beat) * _BEAT
            yield (time, time), beat + 1, None


def _harte(chord: Chord, root: str) -> str:
    """A shorthand where Harte's notation has one, and otherwise every interval."""
    degrees = _THIRDS.get(chord.third), _FIFTHS[chord.fifth], _SEVENTHS.get(chord.seventh)
    core = ",".join(filter(None, degrees))
    shorthand = _SHORTHANDS.get(core, "")
    listed = ",".join([*([] if shorthand else ["1", core]), *chord.additions])
    bass = "" if chord.bass is None else f"/{_DEGREES[(chord.bass - chord.root) % 12]}"
    return f"{root}:{shorthand}{listed and f'({listed})'}{bass}"


VIEW = View(body)
