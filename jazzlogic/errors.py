"""Every error that jazzlogic raises on purpose."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """Where a fault lies. Lines, columns and bars count from 1."""

    file: str | None = None
    line: int | None = None
    column: int | None = None
    tune: str | None = None
    bar: int | None = None

    def __str__(self) -> str:
        parts = (
            self.file,
            self.tune and f'"{self.tune}"',
            self.line and f"line {self.line}",
            self.column and f"column {self.column}",
            self.bar and f"bar {self.bar}",
        )
        return ", ".join(part for part in parts if part)


class JazzLogicError(Exception):
    """The root of the family: a message for the user, and its place where there is one."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place or Place()

    def __str__(self) -> str:
        where = str(self.place)
        return f"{where}: {self.message}" if where else self.message


class ChartError(JazzLogicError):
    """A chart or a chord symbol cannot be read."""


class CorpusError(JazzLogicError):
    """An annotated corpus cannot be read, or does not derive."""


class GrammarError(JazzLogicError):
    """A grammar does not load, or one of its rules loops, throws or halts."""


class QueryError(JazzLogicError):
    """A condition or a goal cannot be read, or a goal raises an error."""


class SuiteError(JazzLogicError):
    """A test suite cannot be read."""


class ModelError(JazzLogicError):
    """A model file is damaged, or lacks a part that the pipeline needs."""


class LimitError(JazzLogicError):
    """The input, or the work that it needs, is past a stated limit."""


class PrologError(JazzLogicError):
    """SWI-Prolog is missing or cannot be used."""


class WorkerError(JazzLogicError):
    """A worker process died, or an executor lost a task."""


class OutputError(JazzLogicError):
    """A result cannot be written."""


class NoParseError(JazzLogicError):
    """A pipeline with no fallback finds no reading of a chart."""
