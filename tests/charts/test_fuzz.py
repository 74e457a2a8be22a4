"""Any input gives a sound chart or one of the project's own errors."""

import pytest
from charts.samples import BARRED, LAB, playlist, zipped
from hypothesis import given
from hypothesis import strategies as st

from jazzlogic.charts import Chart, parse_symbol, scan_bytes
from jazzlogic.errors import ChartError, JazzLogicError

SAMPLES = {name: text.encode() for name, text in (BARRED | {"lab": LAB}).items()}
SAMPLES["mxl"] = zipped(BARRED["musicxml"])
SPLINTERS = [
    b"",
    b"0",
    b"-1",
    b"99999",
    b"1e999",
    b"\n",
    b" ",
    b"\xff",
    *(bytes([c]) for c in b'|:{}[]()<>"=%*/.,'),
]


def joined(pieces, separator=""):
    return st.lists(st.sampled_from(pieces.split()), max_size=16).map(separator.join)


def check(data):
    results = list(scan_bytes(data, "fuzz"))
    assert results
    for chart in (result for result in results if not isinstance(result, JazzLogicError)):
        assert isinstance(chart, Chart)
        assert chart.chords
        for chord in chart.chords:
            assert chord.beats > 0
            assert chord.bar is None or 1 <= chord.beat < chart.measures[chord.bar - 1].beats + 1


@given(joined("C b # m M 7 9 13 5 ( ) / : , * + - sus add no o V i E ♮ °") | st.text(max_size=8))
def test_symbols(text):
    try:
        chord = parse_symbol(f"C{text}")
    except ChartError as error:
        assert "unknown chord symbol" in str(error)
    else:
        assert chord.root in range(12)


@given(joined("C| G7| F | |: :| { } [ ] 1. 2. 3. % %% / x3 3/4 NC D.C. D.S. Coda Fine Segno", " "))
def test_text_and_its_forms(text):
    check(f"C | {text}".encode())


@given(joined("C| G7, F | { } [ ] N1 N2 N3 x r p n W/E S Q T34 XyQ <3x> <Fine> <D.C.> <D.S.>"))
def test_ireal_and_its_forms(music):
    check(playlist(Tune=f"[C |{music}Z").encode())


@given(st.binary(max_size=40) | st.text(max_size=40).map(str.encode))
def test_anything(data):
    check(data)


@pytest.mark.parametrize("name", SAMPLES)
@given(
    edits=st.lists(
        st.tuples(st.integers(0, 9999), st.integers(0, 3), st.sampled_from(SPLINTERS)), max_size=3
    )
)
def test_damaged_files(name, edits):
    data = SAMPLES[name]
    for at, cut, splinter in edits:
        at %= len(data)
        data = data[:at] + splinter + data[at + cut :]
    check(data)
