import pytest
from charts.samples import (
    BARRED,
    CLOSE,
    FIRST,
    LAB,
    OPEN,
    SECOND,
    harmony,
    jams,
    playlist,
    rest,
    score,
    zipped,
)

from jazzlogic import limits
from jazzlogic.charts import Key, read, read_string, scan, scan_bytes
from jazzlogic.errors import ChartError, LimitError


def music(chart):
    return [(c.root, c.type, c.additions, c.bar, c.beat, c.beats) for c in chart.chords]


def timing(text):
    [chart] = read_string(text)
    return " ".join(f"{chord.symbol}+{chord.beats}" for chord in chart.chords)


def written(text):
    return [measure.written for measure in read_string(text)[0].measures]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", BARRED)
def test_one_tune_in_every_format(name, encoding):
    [chart] = scan_bytes(BARRED[name].replace("\n", "\r\n").encode(encoding), None)
    assert (music(chart), chart.bars) == (music(read_string(BARRED["text"])[0]), 7)


@pytest.mark.parametrize(
    ("tune", "expected"),
    [
        ("[T44Eh |A7alt |D- Z", "Eh+4 A7alt+4 D-+4"),
        ("[T44SD-7 |G7 |UC6 Z", "D-7+4 G7+4 C6+4"),
        ("[T44D-7 G7,Db7|C^7 Z", "D-7+2 G7+1 Db7+1 C^7+4"),
        ("[T44C,D,E |F  G|ppA Z", "C+1 D+1 E+2 F+3 G+3 A+2"),
        ("[T34C-  (F7) |W/Bb |n |G7sus Z", "C-+3 C-/Bb+3 G7sus+3"),
        ("[T44C |G7 |  r|   |T12F Z", "C+4 G7+4 C+4 G7+4 F+12"),
    ],
)
def test_ireal_cells(tune, expected):
    assert timing(playlist(Tune=tune)) == expected


@pytest.mark.parametrize(
    ("tune", "bars"),
    [
        ("{T44C^7 |A-7 |N1D-7 |G7 }N2D-7 G7 |C6 Z", [1, 2, 3, 4, 1, 2, 5, 6]),
        ("{T44C7 |F7 <3x>}G7 Z", [1, 2, 1, 2, 1, 2, 3]),
        ("[T44C^7 |A7 ]D-7 |G7 Z", [1, 2, 3, 4]),
        ("{C |N1G }    |N2C<Fine> ][F<D.C. al 2nd End.> |G Z", [1, 2, 1, 3, 4, 5, 1, 3]),
        ("{C |N1G }|N2C ][F<D.C. al 3rd ending> ]|N3A Z", [1, 2, 1, 3, 4, 1, 5]),
        ("[C |SF Q|G<D.S. al Coda> ]    Y[QA Z", [1, 2, 3, 2, 4]),
        ("[C |F Q|G ][QA Z", [1, 2, 3, 4]),
    ],
)
def test_ireal_form(tune, bars):
    assert written(playlist(Tune=tune)) == bars


def test_a_bad_tune_costs_that_tune_alone():
    link = playlist(One="[C Z", Two="[C |G7? Z", Three="[F |Bb |C7 |F Z")
    one, two, three = scan(link[: link.rindex("Bb")])
    assert (one.title, one.key) == ("One", Key(0, "major"))
    assert (two.place.tune, two.place.bar) == ("Two", 2)
    assert str(three).startswith('"Three": the link is cut short')


def test_a_tune_is_picked_by_title():
    link = playlist(**{"Long Road, The": "[C Z", "Broken": "[? Z"})
    assert [chart.title for chart in read(link, title="the long road")] == ["Long Road, The"]
    with pytest.raises(ChartError, match="did you mean 'Long Road, The'"):
        read(link, title="road")


@pytest.mark.parametrize("alter", [0, -1])
def test_musicxml_added_seventh(alter):
    degree = (
        f"<degree><degree-value>7</degree-value><degree-alter>{alter}</degree-alter>"
        "<degree-type>add</degree-type></degree>"
    )
    assert timing(score(harmony("C", "suspended-fourth", degree) + rest(4))) == "C7sus4+4"


def test_musicxml_form():
    def bar(signs="", **sound):
        sounds = "".join(f'<sound {name}="{value}"/>' for name, value in sound.items())
        return signs + harmony("C", "major") + rest(4) + sounds

    segno, coda = bar(OPEN, segno="s", tocoda="c"), bar(coda="c")
    dal_segno = score(bar(), segno, bar(FIRST + CLOSE), bar(SECOND, dalsegno="s"), coda)
    assert written(dal_segno) == [1, 2, 3, 2, 4, 2, 5]
    assert written(score(bar(), bar(tocoda="c"), bar(dacapo="yes"), coda)) == [1, 2, 3, 1, 2, 4]


def test_musicxml_pickup_in_an_archive_with_a_broken_container():
    text = score(harmony("G", "dominant") + rest(1), harmony("C", "major") + rest(4))
    [chart] = scan_bytes(zipped(text), "tune.mxl")
    assert [measure.beats for measure in chart.measures] == [1, 4]
    assert (chart.metre, chart.key) == (4, None)


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        (score(rest(4)).encode(), ChartError, "no chord symbols"),
        (score(rest(4)).encode()[:-9], ChartError, "line 2.*XML is damaged"),
        (zipped(score(rest(4)))[:-30], ChartError, "archive is damaged"),
        (zipped(" " * (limits.FILE_BYTES + 1)), LimitError, "expands past"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><score-partwise/>', LimitError, "entities"),
        (b"<score-partwise>" + b"<a>" * 200, LimitError, "nested"),
        (b'{"annotations": ' + b"[" * 100_000, LimitError, "nested"),
        (b'{"annotations": 3}', ChartError, "not a JAMS file"),
        (jams([]).encode(), ChartError, "no chord symbols"),
        (b"(title " + b"(" * 200, LimitError, "nested"),
        (b"(title Tune\nC |", ChartError, "line 1: this bracket is never closed"),
        (b"**kern\n4c\n*-", ChartError, r"no \*\*jazz spine"),
        (b"0.0 1.0 C\n1.0 2.0", ChartError, "line 2: a line needs"),
        (bytes(range(256)), ChartError, "binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_name_the_file_and_the_cause(data, error, message):
    [result] = scan_bytes(data, "tune")
    with pytest.raises(error, match=f"^tune.*{message}"):
        raise result


def test_lab_takes_the_median_chord_as_a_bar():
    [chart] = read_string("0.0 1.0 N\n1.0 3.0 C:aug7\n3.0 4.0 F\n4.0 5.0 F\n5.0 6.0 G:7\n\n")
    assert [(chord.type, chord.beats) for chord in chart.chords] == [("aug7", 4), ("", 4), ("7", 2)]
    assert (chart.bars, chart.chords[1].bar, chart.chords[1].seconds) == (None, None, (3, 5))


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_lab_as_spreadsheets_save_it(separator):
    saved = "start end chord\n" + (LAB.replace(".", ",") if separator == ";" else LAB)
    assert read_string(saved.replace(" ", separator)) == read_string(LAB)


def test_chordpro_lyrics_have_no_bars():
    song = "{soc}\n[C]la [*loud][G7]la\n{eoc}\n{transpose: 2}\n[F]lo\n{sot}\n[A]\n{eot}\n{chorus}"
    [chart] = read_string(song)
    assert ([chord.symbol for chord in chart.chords], chart.bars) == (
        ["C", "G7", "G", "C", "G7"],
        None,
    )


def test_chordpro_is_known_without_directives():
    assert [chord.symbol for chord in read_string("[C]Hello [G7]there")[0].chords] == ["C", "G7"]


def test_a_typographic_dash_is_still_a_flat_in_humdrum():
    assert timing("**jazz\n1B–7\n*-") == "Bb7+4"


def test_the_format_can_be_forced():
    assert read_string("C / F G |", format="improvisor")[0].bars == 1
    with pytest.raises(ChartError, match="choose from text, ireal"):
        read_string("C", format="midi")


def test_a_folder_is_read_in_order_past_its_faults(tmp_path):
    (tmp_path / "more").mkdir()
    contents = {"b.txt": "C ?", "a.txt": "C", "more/c.lab": LAB, "README": "?", ".hidden": "?"}
    for name, text in contents.items():
        (tmp_path / name).write_text(text)
    first, fault, last = scan(tmp_path)
    places = (first.source, fault.place.file, last.source)
    assert places == tuple(str(tmp_path / name) for name in ("a.txt", "b.txt", "more/c.lab"))
    with pytest.raises(ChartError, match="no such file"):
        read(tmp_path / "absent")


def test_every_public_chart_is_read_with_every_bar_played(shared):
    results = list(scan(shared / "charts"))
    [fault] = [result for result in results if isinstance(result, Exception)]
    assert str(fault).endswith("_comp.jams: there are no chord symbols in it")
    songbook = [c for c in results if c is not fault and c.source.endswith("jazz1460.txt")]
    assert len(songbook) == 1460
    for chart in songbook:
        played = {measure.written for measure in chart.measures}
        assert len(played) == max(played), chart.title
    bars = {chart.title: chart.bars for chart in songbook}
    known = {"Cheek To Cheek": 72, "Alice In Wonderland": 64, "Speak Low": 56, "Blue Monk": 12}
    assert bars.items() >= known.items()
