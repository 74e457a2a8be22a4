"""Where results go: standard output, a file or a folder, and never over an input."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG

from jazzlogic import files
from jazzlogic.charts.sources import chart_files
from jazzlogic.errors import OutputError, Place


class Destination:
    """`target` is None for standard output, and a folder if it is one or ends in a slash."""

    def __init__(self, target: str | None, inputs: Sequence[str]) -> None:
        self.target = target
        self.is_folder = False
        if target is None and sys.stdout is None:
            raise OutputError("is closed", Place("standard output"))
        if target is not None:
            self.is_folder = target.endswith("/") or os.path.isdir(target)  # noqa: PTH112
            self._inputs = {_identity(file) for name in inputs for file in _files_of(name)} - {None}
            self._protect(target)
            if self.is_folder and any(_lies_in(target, name) for name in inputs):
                raise OutputError("lies in an input folder; choose another", Place(target))

    def write(self, parts: Iterable[str]) -> None:
        if self.target is not None:
            files.stream_atomically(self.target, parts)
            return
        for part in parts:
            with _uninterrupted():
                _print(part)

    def write_files(self, named: Iterable[tuple[str, str]]) -> None:
        folder = Path(self.target or "")
        for name, text in named:
            with suppress(OSError):  # the write says what is wrong
                folder.mkdir(parents=True, exist_ok=True)
            self._protect(folder / name)
            files.write_atomically(folder / name, text)

    def _protect(self, path: files.StrPath) -> None:
        if _identity(path) in self._inputs:
            raise OutputError("is an input, so it is not written over", Place(str(path)))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the end, so that no line is cut short. A second one does not."""
    pressed = False

    def hold(*_: object) -> None:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, usual)

    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)


def _print(text: str) -> None:
    data = memoryview(text.encode(errors="replace"))
    try:
        while data:  # an unbuffered stream may take only a part
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except OSError as fault:
        # What is still in the buffer would fail again as Python ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(fault, BrokenPipeError):
            raise
        problem = f"cannot be written: {str(fault.strerror).lower()}"
        raise OutputError(problem, Place("standard output")) from None


def _files_of(name: str) -> Iterator[files.StrPath]:
    if name == "-":
        yield "/dev/stdin"
        return
    for path in chart_files(Path(name)):
        yield path
        if path.suffix.lower() == ".csv":  # a corpus's tables are read together
            yield from (path.with_name(table) for table in ("chords.csv", "songs.csv"))


def _identity(path: files.StrPath) -> tuple[int, int] | None:
    """What a regular file is, under whatever name or link."""
    with suppress(OSError, ValueError):
        status = Path(path).stat()
        if S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _lies_in(path: str, folder: str) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
