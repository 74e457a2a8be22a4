"""The names of notes and keys, as the chart itself spells them or else as suits the key."""

import re

from jazzlogic.charts.chart import Chart, Key

# A spelled note is its place on the line of fifths, with C at 0.
_LETTERS = "FCGDAEB"
_USUAL = range(-6, 11)  # from Gb to A#
_ROOT = re.compile(r"\(?([A-G])([b♭]?)([#♯]?)")


class Spelling:
    def __init__(self, chart: Chart, home: Key) -> None:
        self._written: dict[int, set[int]] = {}
        for symbol, root in {(chord.symbol, chord.root) for chord in chart.chords}:
            if found := _ROOT.match(symbol):
                place = _LETTERS.index(found[1]) - 1 + 7 * (len(found[3]) - len(found[2]))
                if _pitch_class(place) == root:  # a transposed chart keeps its old symbols
                    self._written.setdefault(root, set()).add(place)
        # The chart's own flats or sharps decide between keys such as F# and Gb.
        places = [place for spelled in self._written.values() for place in spelled] or [1]
        lean = sum(places) / len(places) - 1.5
        tonic = self._nearest(home.root, lean - _signature_offset(home))
        self._signature = tonic + _signature_offset(home)

    def key(self, key: Key) -> str:
        """Such as `Eb` or `F#m`."""
        return _name(self._tonic(key)) + "m" * (key.mode == "minor")

    def key_in_full(self, key: Key) -> str:
        return f"{_name(self._tonic(key))} {key.mode}"

    def note(self, root: int, key: Key) -> str:
        """From the flat second to the sharp fourth, unless the chart spells it another way."""
        return _name(self._nearest(root, self._tonic(key) + 0.5))

    def _tonic(self, key: Key) -> int:
        # Halfway to no signature at all, so that Ab is not taken on to Fb.
        return self._nearest(key.root, self._signature / 2 - _signature_offset(key))

    def _nearest(self, root: int, centre: float) -> int:
        places = self._written.get(root) or [at for at in _USUAL if _pitch_class(at) == root]
        return min(sorted(places), key=lambda place: abs(place - centre))


def _signature_offset(key: Key) -> int:
    return -3 if key.mode == "minor" else 0


def _pitch_class(place: int) -> int:
    return 7 * place % 12


def _name(place: int) -> str:
    sharps, letter = divmod(place + 1, 7)
    return _LETTERS[letter] + "#" * sharps + "b" * -sharps
