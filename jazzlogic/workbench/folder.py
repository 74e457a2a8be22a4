"""Grammar folders: making one, finding one, and noticing an edit."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from jazzlogic import paths
from jazzlogic.errors import GrammarError, OutputError, Place
from jazzlogic.files import StrPath, read_text
from jazzlogic.solver.grammar import FRONT_DOOR, read_sources

_TESTS = "tests"
_POLL_SECONDS = 0.05


def init_grammar(folder: StrPath, *additions: StrPath) -> Path:
    """Copy the jazz grammar and its suite to a new or empty folder. Nothing is overwritten.

    Each of `additions` is a folder. Its Prolog files are appended to those of the same name, and
    its suites are copied. A file that is a whole module replaces the old one, and the jazz suite.
    """
    target = Path(folder)
    files = read_sources(paths.GRAMMAR) | _suites(paths.GRAMMAR)
    for addition in map(Path, additions):
        files = _extended(files, addition)
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise OutputError("is already there, and `init` never overwrites", Place(str(folder)))
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target if target.exists() else target.parent) as scratch:
            draft = Path(scratch, "grammar")
            (draft / _TESTS).mkdir(parents=True)
            for name, text in files.items():
                (draft / name).write_text(text, encoding="utf-8")
            for part in list(draft.iterdir()) if target.exists() else [draft]:
                shutil.move(part, target)
    except (OSError, ValueError) as fault:
        reason = getattr(fault, "strerror", None) or fault
        raise OutputError(f"cannot be made: {reason}", Place(str(folder))) from None
    return target


def _suites(folder: Path) -> dict[str, str]:
    suites = filter(is_suite, tests_of(folder).glob("*"))
    return {f"{_TESTS}/{path.name}": read_text(path) for path in suites}


def _extended(files: dict[str, str], addition: Path) -> dict[str, str]:
    added = {path.name: read_text(path) for path in sorted(addition.glob("*.pl"))}
    if not added:
        raise GrammarError("there is no Prolog file here to add", Place(str(addition)))
    for name, text in added.items():
        if name in files and re.match(r"\s*:-\s*module\(", text):
            files = {old: files[old] for old in files if old.endswith(".pl") and old != name}
        files[name] = f"{files[name]}\n{text}" if name in files else text
    return files | _suites(addition)


def is_suite(path: Path) -> bool:
    return path.suffix.lower() == ".suite" and not path.name.startswith(".")


def grammar_above(path: StrPath) -> Path | None:
    """The grammar folder that a suite lies in, if any."""
    places = (Path(path), *Path(path).parents, *Path(path).absolute().parents)
    return next((place for place in places if (place / FRONT_DOOR).is_file()), None)


def tests_of(folder: StrPath | None) -> Path:
    return Path(folder or paths.GRAMMAR) / _TESTS


def edits(watched: Iterable[StrPath]) -> Iterator[None]:
    """Yields at once, and again whenever a grammar or suite file in these places has changed."""
    places, seen = list(map(Path, watched)), None
    while True:
        if (stamps := _stamps(places)) != seen:
            seen = stamps
            yield
        time.sleep(_POLL_SECONDS)


def _stamps(places: list[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for place in places:
        inside = [*place.glob("[!.]*.pl"), *filter(is_suite, place.rglob("*"))]
        for path in inside if place.is_dir() else [place]:
            with suppress(OSError):  # an editor may save by deleting and renaming
                stamps[path] = path.stat().st_mtime_ns, path.stat().st_size
    return stamps
