"""What the models see of a piece: chords and rhythm, with no absolute pitch and no stated key."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from jazzlogic.solver.terms import Piece

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

MAJOR, DOMINANT, MINOR, MINOR_SEVENTH, HALF_DIMINISHED, DIMINISHED = QUALITIES = range(6)
CHORUS = 12  # the bars of the shortest common form
_LONGEST_LOOP = 8  # chords

# A type that the corpus hardly shows shares the number of its nearest neighbour there.
# Each has its number and its quality.
_TYPES = {
    "": (0, MAJOR),
    "M7": (1, MAJOR),
    "aug,M7": (1, MAJOR),
    "b5,M7": (1, MAJOR),
    "7": (2, DOMINANT),
    "aug7": (3, DOMINANT),
    "aug": (3, DOMINANT),
    "b5,7": (4, DOMINANT),
    "b5": (4, DOMINANT),
    "sus4,7": (5, DOMINANT),
    "sus4": (5, DOMINANT),
    "m": (6, MINOR),
    "m,M7": (7, MINOR),
    "m7": (8, MINOR_SEVENTH),
    "#5,m7": (8, MINOR_SEVENTH),
    "%7": (9, HALF_DIMINISHED),
    "o7": (10, DIMINISHED),
    "m,b5": (10, DIMINISHED),
}
_COLOURS = {"6": 1, "b9": 2, "b13": 2, "#9": 3, "#11": 4}


@dataclass(frozen=True, slots=True)
class Surface:
    """An array for each property, with an item for each chord.

    Roots count from the first chord's, so that not even a tie can depend on the key. `onset` and
    `length` are in bars; `beat` is the share of its bar that has passed when the chord starts.
    """

    root: Ints
    type: Ints
    quality: Ints
    colour: Ints
    bass: Ints
    onset: Floats
    length: Floats
    beat: Floats

    @classmethod
    def of(cls, piece: Piece) -> "Surface":
        chart, first = piece.chart, piece.words[0].root
        pitches, times, now = [], [], 0.0
        lengths = [measure.beats for measure in chart.measures]
        # A pickup is the end of a bar that stands before the first.
        pickup = len(lengths) > 1 and lengths[0] < lengths[1] == chart.metre
        for chord, word in zip(chart.chords, piece.words, strict=True):
            colour = min((_COLOURS.get(tone, 5) for tone in chord.additions), default=0)
            bass = 0 if chord.bass is None else (chord.bass - word.root) % 12
            pitches.append(((word.root - first) % 12, *_TYPES.get(word.type, (0, 0)), colour, bass))
            bar, onset = chart.metre, now
            if chord.bar and lengths:
                own = lengths[chord.bar - 1]
                bar = bar if pickup and chord.bar == 1 else own
                onset = chord.bar - pickup - (own - (chord.beat or 1) + 1) / bar
            times.append((onset, chord.beats / bar, onset % 1))
            now = onset + chord.beats / bar
        return cls(*np.array(pitches).T, *np.array(times).T)

    @property
    def end(self) -> float:
        return float(self.onset[-1] + self.length[-1])

    @property
    def is_progression(self) -> bool:
        """Whether it is less than a tune: shorter than a chorus, or a few chords over and over."""
        chords = (self.root * len(QUALITIES) + self.quality).tolist()
        periods = range(1, min(len(chords) // 2, _LONGEST_LOOP) + 1)
        return round(self.end) < CHORUS or any(chords[at:] == chords[:-at] for at in periods)

    def __len__(self) -> int:
        return len(self.root)


def shifted(values: Ints, places: int, beyond: int) -> Ints:
    """For each chord, the value of the one `places` later, or `beyond` past either end."""
    moved = np.full_like(values, beyond)
    if places > 0:
        moved[:-places] = values[places:]
    else:
        moved[-places:] = values[:places]
    return moved
