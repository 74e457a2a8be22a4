"""JAMS files: the first chord annotation, with any beats and key beside it."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jazzlogic import limits
from jazzlogic.charts.chart import Chart
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.timed import Beat, Span, chart_of, seconds
from jazzlogic.charts.pitch import key_if_any
from jazzlogic.charts.sheet import check_count
from jazzlogic.charts.symbols import parse_symbol
from jazzlogic.errors import ChartError, LimitError, Place

Observation = dict[str, Any]


def read(text: str) -> Iterator[Tune]:
    yield Tune(None, lambda: _load(text))


def _load(text: str) -> Chart:
    try:
        return _chart(json.loads(text))
    except json.JSONDecodeError as fault:
        place = Place(line=fault.lineno, column=fault.colno)
        raise ChartError(f"the JSON is damaged: {fault.msg.lower()}", place) from None
    except RecursionError:
        raise LimitError("the JSON is nested too deeply") from None
    except KeyError as fault:
        raise ChartError(f"this is not a JAMS file: the field {fault} is missing") from None
    except (AttributeError, TypeError, ValueError, OverflowError):
        raise ChartError("this is not a JAMS file: a field holds the wrong kind of value") from None


def _chart(jam: Any) -> Chart:
    chords, *others = _annotations(jam, "chord", "chord_harte") or [[]]
    check_count(len(chords), 10 * limits.CHORDS, "chord labels")
    beats = (_annotations(jam, "beat_position") or _annotations(jam, "beat") or [[]])[0]
    keys = (_annotations(jam, "key_mode") or [[]])[0]
    key = max(keys, key=lambda key: seconds(key["duration"]), default={"value": ""})["value"]
    chart = chart_of([_span(chord) for chord in chords], [_beat(beat) for beat in beats])
    notes = [f"the first of {len(others) + 1} chord annotations is read"] if others else []
    about = jam.get("file_metadata") or {}
    title, artist = (_words(about.get(name)) for name in ("title", "artist"))
    return replace(
        chart, title=title, composer=artist, key=key_if_any(key), notes=(*notes, *chart.notes)
    )


def _words(value: object) -> str | None:
    """JSON can hold half a character, which no output can."""
    return str(value or "").encode(errors="replace").decode().strip() or None


def _annotations(jam: Any, *namespaces: str) -> list[list[Observation]]:
    found = (_rows(each["data"]) for each in jam["annotations"] if each["namespace"] in namespaces)
    return [rows for rows in found if rows]


def _rows(data: Any) -> list[Observation]:
    """Observations come as a list, or as one list for each field."""
    if isinstance(data, dict):
        return [dict(zip(data, row, strict=True)) for row in zip(*data.values(), strict=True)]
    return list(data)


def _span(chord: Observation) -> Span:
    start = seconds(chord["time"])
    try:
        return Span(start, start + seconds(chord["duration"]), parse_symbol(str(chord["value"])))
    except ChartError as error:
        raise ChartError(f"at {start:g} s: {error.message}") from None


def _beat(beat: Observation) -> Beat:
    value = beat.get("value")
    position = value["position"] if isinstance(value, dict) else value
    return Beat(seconds(beat["time"]), None if position is None else int(position))
