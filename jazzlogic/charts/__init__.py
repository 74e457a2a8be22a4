"""Charts: chord symbols, musical form and the formats that hold them.

A reader in `formats` turns its syntax into a `Sheet` of written bars, with `symbols` for the
chords. `form` finds the order of the bars, and `play` makes the `Chart`.
"""

from jazzlogic.charts.chart import Chart, Chord, Key, Measure
from jazzlogic.charts.formats.recognise import FORMATS
from jazzlogic.charts.sources import read, read_string, scan, scan_bytes
from jazzlogic.charts.symbols import parse_symbol

__all__ = [
    "FORMATS",
    "Chart",
    "Chord",
    "Key",
    "Measure",
    "parse_symbol",
    "read",
    "read_string",
    "scan",
    "scan_bytes",
]
