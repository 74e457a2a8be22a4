"""From files, folders, bytes and strings to charts."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from jazzlogic import files
from jazzlogic.charts.chart import Chart
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.recognise import FORMATS, format_of_suffix, recognise
from jazzlogic.charts.places import located
from jazzlogic.charts.sheet import check_length
from jazzlogic.charts.tidy import tidy
from jazzlogic.errors import ChartError, JazzLogicError, Place

Results = Iterator[Chart | JazzLogicError]

_LINKS = ("irealb://", "irealbook://")
_PAPERWORK = r"(?i)(readme|licen[cs]e|copying|notice|changelog|sources)(\.\w+)?|[.~].*|__.*|.*~"
_OTHER_SUFFIXES = (
    ".md .rst .tsv .json .jsonl .toml .yaml .yml .ini .db .py .pl .bak .tmp .log .pdf .png .jpg "
    ".jpeg .gif .svg .mp3 .wav .flac .m4a .mid .midi .mscz .doc .docx .xlsx .zip .model"
)


def read(
    source: files.StrPath, *, format: str | None = None, title: str | None = None
) -> list[Chart]:
    """The charts in a file, a folder or an iReal link. Raises at the first bad one."""
    return _all(scan(source, format=format, title=title))


def read_string(text: str, *, format: str | None = None, name: str | None = None) -> list[Chart]:
    """The charts in a text of any format. `name` stands for the file in errors."""
    files.check_size(len(text), name)
    return _all(_select([(name, _tunes(text, name, format))], None, name))


def scan(source: files.StrPath, *, format: str | None = None, title: str | None = None) -> Results:
    """Like `read`, but lazy: a bad chart or file yields its error, and the rest go on."""
    if isinstance(source, str) and source.lstrip().startswith(_LINKS):
        return _select([(None, _tunes(source, None, format))], title, None)
    groups = ((str(path), _file_tunes(path, format)) for path in chart_files(Path(source)))
    return _select(groups, title, str(source))


def scan_bytes(
    data: bytes, name: str | None, *, format: str | None = None, title: str | None = None
) -> Results:
    """Like `scan`, for the content of a file or of standard input."""
    return _select([(name, _data_tunes(data, name, format))], title, name)


def _all(results: Results) -> list[Chart]:
    charts = []
    for result in results:
        if isinstance(result, JazzLogicError):
            raise result
        charts.append(result)
    return charts


def _select(
    groups: Iterable[tuple[str | None, Iterator[Tune]]], title: str | None, source: str | None
) -> Results:
    """Load each file's tunes, or those of one title. With none at all, say so."""
    titles: list[str] = []
    found = False
    for name, tunes in groups:
        for result in _load(tunes, name, title, titles):
            found = True
            yield result
    if not found:
        yield ChartError(_no_such(title, titles) if title else "no charts found", Place(source))


def _load(tunes: Iterator[Tune], name: str | None, title: str | None, passed: list[str]) -> Results:
    try:
        with located(file=name):
            for tune in tunes:
                if title and tune.title and _sort_title(tune.title) != _sort_title(title):
                    passed.append(tune.title)
                    continue
                result = _attempt(tune, name)
                own = result.title if isinstance(result, Chart) else result.place.tune
                own = own or Path(name or "").stem
                if not title or _sort_title(own) == _sort_title(title):
                    yield result
                else:
                    passed.append(own)
    except JazzLogicError as error:
        yield error


def _attempt(tune: Tune, name: str | None) -> Chart | JazzLogicError:
    try:
        with located(file=name, tune=tune.title):
            return replace(tune.load(), source=name)
    except JazzLogicError as error:
        return error


def _sort_title(title: str) -> str:
    """A title without case, punctuation or an article, which playlists move to the end."""
    return re.sub(r"^(the|an?) |,? (the|an?)$|\W", "", title.strip().casefold())


def _no_such(title: str, titles: list[str]) -> str:
    from difflib import get_close_matches

    close = [other for other in titles if _sort_title(title) in _sort_title(other)]
    close = close[:5] or get_close_matches(title.title(), titles)
    advice = f"; did you mean {' or '.join(map(repr, close))}?" if close else ""
    return f"no tune is called {title!r}{advice}"


def chart_files(path: Path) -> Iterator[Path]:
    """The file, or a folder's charts in order of name. A corpus's two tables count once."""
    if not os.path.isdir(path) or not os.access(path, os.R_OK | os.X_OK):  # noqa: PTH112
        yield path
        return
    entries = [entry for entry in sorted(path.iterdir()) if not _is_paperwork(entry)]
    tables = [entry for entry in entries if format_of_suffix(entry.name) == "csv"]
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from chart_files(entry)
        elif entry.is_file() and entry not in tables[1:]:
            yield entry


def _is_paperwork(path: Path) -> bool:
    other = path.suffix.lower() in _OTHER_SUFFIXES.split()
    return other or bool(re.fullmatch(_PAPERWORK, path.name))


def _file_tunes(path: Path, format: str | None) -> Iterator[Tune]:
    if (format or format_of_suffix(path.name)) == "csv":
        from jazzlogic.charts.formats import tables

        yield from (entry.tune() for entry in tables.entries(path))
    else:
        yield from _data_tunes(files.read_bytes(path, ChartError), str(path), format)


def _data_tunes(data: bytes, name: str | None, format: str | None) -> Iterator[Tune]:
    if data.startswith(b"PK\x03\x04") or (name or "").lower().endswith(".mxl"):
        from jazzlogic.charts.formats.xmlfile import unzip_score

        data, format = unzip_score(data), "musicxml"
    yield from _tunes(files.decode(data, name, ChartError), name, format)


def _tunes(text: str, name: str | None, format: str | None) -> Iterator[Tune]:
    if format not in (None, *FORMATS):
        raise ChartError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    text = tidy(text)
    if not text.strip():
        raise ChartError("the input is empty")
    format = format or recognise(text, name)
    if format == "csv":
        raise ChartError("a CSV corpus is two files, chords.csv and songs.csv; name their folder")
    if format in ("text", "humdrum", "lab", "improvisor"):  # each holds one tune
        check_length(text)
    yield from import_module(f"jazzlogic.charts.formats.{format}").read(text)
