"""Reading a corpus in either published edition, and writing the text edition."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from jazzlogic import files
from jazzlogic.charts.chart import Chart, Chord
from jazzlogic.charts.formats import annotation, tables
from jazzlogic.charts.formats.entry import Entry, song_id, song_name
from jazzlogic.charts.formats.recognise import format_of_suffix
from jazzlogic.charts.pitch import NOTE_NAMES
from jazzlogic.charts.places import located
from jazzlogic.charts.play import bar_starts
from jazzlogic.charts.sheet import BEAT
from jazzlogic.charts.sources import chart_files
from jazzlogic.charts.symbols import is_symbol, parse_symbol, spell
from jazzlogic.charts.tidy import tidy
from jazzlogic.corpus.song import Label, Song
from jazzlogic.errors import ChartError, CorpusError, Place


def read_corpus(path: files.StrPath) -> list[Song]:
    """The songs of a text file, a CSV folder or one of its files, or a folder of text files."""
    paths = list(chart_files(Path(path)))
    # The published folder holds both editions, one of them a level down.
    paths = [file for file in paths if file.parent == Path(path)] or paths
    if not paths:
        raise CorpusError("the folder holds no corpus files", Place(str(path)))
    songs = []
    try:
        for file in paths:
            with located(file=str(file)):
                songs += [_song(entry, str(file)) for entry in _entries(file)]
    except ChartError as error:
        raise CorpusError(error.message, error.place) from None
    return songs


def _entries(path: Path) -> Iterator[Entry]:
    if format_of_suffix(path.name) == "csv":
        return tables.entries(path)
    return annotation.entries(tidy(files.read_text(path, CorpusError)))


def _song(entry: Entry, file: str) -> Song:
    chart, marks, ending = entry.load()
    labels = None if marks is None else tuple(Label(*mark) for mark in marks)
    return Song(song_id(entry.name), replace(chart, source=entry.file or file), labels, ending)


def format_corpus(songs: Iterable[Song]) -> str:
    """The text edition, under its version line."""
    blocks = ("\n".join([*_header(song), *_rows(song)]) + "\n\n" for song in songs)
    return f"{annotation.VERSION_LINE} {annotation.VERSION}\n\n" + "".join(blocks)


def _header(song: Song) -> Iterator[str]:
    chart, name = song.chart, song_name(song.id)
    yield "Chords for " + (f"'{name}'" if _is_plain(name) else json.dumps(name))
    fields = {
        "Title": None if chart.title == name else _quoted(chart.title or ""),
        "Composer": chart.composer and _quoted(chart.composer),
        "Main key": chart.key and f"{NOTE_NAMES[chart.key.root]} {chart.key.mode}",
        "Bar length": _number(_ticks(chart.metre)),
        "Bars": _irregular_bars(chart),
        "Ending": song.ending,
    }
    for field, value in fields.items():
        if value is not None:
            yield f"{field + ':':13}{value}".rstrip()


def _is_plain(text: str) -> bool:
    return text.isprintable() and text == tidy(text).strip()


def _quoted(text: str) -> str:
    plain = _is_plain(text) and not text.startswith(tuple("\"'‘“"))
    return text if plain else json.dumps(text)


def _irregular_bars(chart: Chart) -> str | None:
    lengths = [_ticks(measure.beats) for measure in chart.measures]
    if set(lengths) == {_ticks(chart.metre)}:
        return None
    runs = ((_number(ticks), len(list(run))) for ticks, run in groupby(lengths))
    return " ".join(f"{beats}*{count}".removesuffix("*1") for beats, count in runs) or "none"


def _rows(song: Song) -> list[str]:
    columns = list(_columns(song))
    widths = [max(map(len, column)) + 3 for column in columns]
    rows = ("".join(map(str.ljust, row, widths)).rstrip() for row in zip(*columns, strict=True))
    return [row for row in list(rows)[: 2 if song.labels is None else 4] if row]


def _columns(song: Song) -> Iterator[tuple[str, str, str, str]]:
    """Symbol, duration, label and brackets, for each chord and each gap."""
    chart = song.chart
    bar_lines = bar_starts(chart.measures)
    now = 0
    labels = song.labels or [Label("")] * len(chart.chords)
    for chord, label in zip(chart.chords, labels, strict=True):
        start = bar_lines[chord.bar - 1] + _ticks((chord.beat or 1) - 1) if chord.bar else now
        if start > now:
            yield "N.C.", _number(start - now), annotation.NO_LABEL, ""
        symbol = _symbol(chord, chart.key.root if chart.key else 0)
        brackets = ")" * label.coord_end + "(" * label.coord_middle
        yield symbol, _number(_ticks(chord.beats)), label.schema or annotation.NO_LABEL, brackets
        now = start + _ticks(chord.beats)
    if bar_lines[-1] > now:
        yield "N.C.", _number(bar_lines[-1] - now), annotation.NO_LABEL, ""


def _symbol(chord: Chord, tonic: int) -> str:
    """The chord's own spelling, where that is one word and reads back as the same chord."""
    symbol = chord.symbol
    usable = symbol[:1].isalpha() and symbol.split() == [tidy(symbol)] and is_symbol(symbol)
    same = usable and (parsed := parse_symbol(symbol, tonic)) and spell(parsed) == spell(chord)
    return symbol if same else spell(chord)


def _ticks(beats: float) -> int:
    return round(beats * BEAT)


def _number(ticks: int) -> str:
    beats = Fraction(ticks, BEAT)
    return (
        f"{float(beats):.2f}".rstrip("0").rstrip(".")
        if 100 % beats.denominator == 0
        else str(beats)
    )
