"""One line of JSON a chart, as analysis.schema.json describes it."""

import json
from typing import Any

from jazzlogic.analysis.result import Analysis, Reading, Role
from jazzlogic.charts.chart import Chord, Key
from jazzlogic.errors import JazzLogicError
from jazzlogic.views import Options, View

VERSION = 1

Json = dict[str, Any]


def body(analysis: Analysis, options: Options) -> str:
    chart = analysis.chart
    data = {
        "version": VERSION,
        "title": chart.title,
        "composer": chart.composer,
        "file": chart.source,
        "key": _key(analysis.key),
        "bars": chart.bars,
        "metre": chart.metre,
        "notes": list(chart.notes),
        "chords": [_chord(chord) for chord in chart.chords],
        "readings": [_reading(reading) for _, reading in options.shown(analysis)],
    }
    return line(data)


def failure(error: JazzLogicError) -> str:
    """The line that stands in a batch for a chart that failed."""
    return line({"title": error.place.tune, "error": str(error)})


def line(data: Json) -> str:
    return json.dumps(data, check_circular=False) + "\n"


def _key(key: Key) -> Json:
    return {"root": key.root, "mode": key.mode}


def _chord(chord: Chord) -> Json:
    data: Json = {
        "symbol": chord.symbol,
        "root": chord.root,
        "bass": chord.bass,
        "third": chord.third,
        "fifth": chord.fifth,
        "seventh": chord.seventh,
        "additions": list(chord.additions),
        "bar": chord.bar,
        "beat": chord.beat,
        "beats": chord.beats,
        "written_bar": chord.written_bar,
    }
    if chord.seconds:
        data["seconds"] = list(chord.seconds)
    return data


def _reading(reading: Reading) -> Json:
    arcs = reading.dependencies
    return {
        "source": reading.source,
        "score": reading.score,
        "key": _key(reading.key),
        "ending": reading.ending,
        "logical_form": reading.logical_form,
        "chords": [_role(role) for role in reading.chords],
        "path": [point._asdict() for point in reading.path],
        "dependencies": None if arcs is None else [arc._asdict() for arc in arcs],
    }


def _role(role: Role) -> Json:
    other = role.alternative
    return {
        "schema": role.schema,
        "function": role.function,
        "tonic": role.tonic,
        "numeral": role.numeral,
        "resolves_to": role.resolves_to,
        "key": _key(role.key),
        "point": role.point,
        "stands_for": role.stands_for,
        "confidence": role.confidence,
        "alternative": other and {"schema": other.schema, "confidence": other.confidence},
    }


VIEW = View(body)
