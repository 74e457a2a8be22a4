"""A chart as it is played: what every reader gives, and every later stage takes."""

from dataclasses import dataclass, replace
from typing import Literal

Third = Literal["major", "minor", "sus", "none"]
Fifth = Literal["perfect", "flat", "sharp"]
Seventh = Literal["none", "minor", "major", "diminished"]
Mode = Literal["major", "minor"]


@dataclass(frozen=True, slots=True)
class Key:
    """A tonic pitch class (C = 0) and a mode."""

    root: int
    mode: Mode


@dataclass(frozen=True, slots=True)
class Chord:
    """One chord, for as long as it is held.

    `root` and `bass` are pitch classes. `additions` holds the sixth and the tensions, sorted,
    such as ("6", "9") or ("#11", "b9"). `bar` counts played bars and `written_bar` bars on the
    page; both count from 1, as `beat` does, and all three are None in a chart without bars.
    """

    symbol: str
    root: int
    bass: int | None = None
    third: Third = "major"
    fifth: Fifth = "perfect"
    seventh: Seventh = "none"
    additions: tuple[str, ...] = ()
    bar: int | None = None
    beat: float | None = None
    beats: float = 4
    written_bar: int | None = None
    seconds: tuple[float, float] | None = None  # start and end, where the format is timed

    @property
    def type(self) -> str:
        """The chord type in the corpus's spelling, which leaves out additions and bass."""
        if self.third == "sus":
            return {"none": "sus4", "major": "M7"}.get(self.seventh, "sus4,7")
        if self.third == "minor":
            return _MINOR_TYPES[self.fifth].get(self.seventh, _MINOR_TYPES[self.fifth]["none"])
        return _MAJOR_TYPES[self.fifth].get(self.seventh, _MAJOR_TYPES[self.fifth]["none"])


_MAJOR_TYPES = {
    "perfect": {"none": "", "minor": "7", "major": "M7"},
    "flat": {"none": "b5", "minor": "b5,7", "major": "b5,M7"},
    "sharp": {"none": "aug", "minor": "aug7", "major": "aug,M7"},
}
_MINOR_TYPES = {
    "perfect": {"none": "m", "minor": "m7", "major": "m,M7"},
    "flat": {"none": "m,b5", "minor": "%7", "major": "o7", "diminished": "o7"},
    "sharp": {"none": "m", "minor": "#5,m7", "major": "m,M7"},
}
CHORD_TYPES = tuple(
    dict.fromkeys(
        [name for table in (_MAJOR_TYPES, _MINOR_TYPES) for row in table.values()
         for name in row.values()] + ["sus4", "sus4,7"]
    )
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Measure:
    """One played bar: its length in beats, its number on the page, and a section it opens."""

    beats: float
    written: int
    section: str | None = None


@dataclass(frozen=True, slots=True)
class Chart:
    """A tune played through once.

    A stretch of no chord is a gap between chords. `measures` is empty in a format that has no
    bars, where `metre` beats stand for a bar. `notes` says which reading was taken of anything
    ambiguous, and `source` names the file that the chart came from.
    """

    chords: tuple[Chord, ...]
    measures: tuple[Measure, ...] = ()
    metre: float = 4
    title: str | None = None
    composer: str | None = None
    key: Key | None = None
    notes: tuple[str, ...] = ()
    source: str | None = None

    @property
    def bars(self) -> int | None:
        """The number of played bars, or None in a format that has none."""
        return len(self.measures) or None

    def transposed(self, semitones: int) -> "Chart":
        """The same chart at another pitch. Symbols keep their spelling."""
        chords = tuple(
            replace(
                chord,
                root=(chord.root + semitones) % 12,
                bass=None if chord.bass is None else (chord.bass + semitones) % 12,
            )
            for chord in self.chords
        )
        key = self.key and Key((self.key.root + semitones) % 12, self.key.mode)
        return replace(self, chords=chords, key=key)
