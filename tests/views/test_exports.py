import csv
import io
import json
from importlib.resources import files
from xml.etree import ElementTree

import jams
import jsonschema
import pytest

import jazzlogic
from jazzlogic.charts import read_string
from jazzlogic.corpus import read_corpus
from jazzlogic.corpus.gold import derive
from jazzlogic.errors import ChartError, JazzLogicError
from jazzlogic.views import FORMATS, PICTURES
from jazzlogic.views.json import failure

SCHEMA = json.loads((files("jazzlogic.views") / "analysis.schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)

# The jams library calls jsonschema in an old way.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def sounds(chart):
    return [(c.root, c.bass, c.type, c.additions, c.bar, c.beat, c.beats) for c in chart.chords]


def test_json_is_one_line_that_obeys_the_schema(analysis):
    (line,) = analysis.render("json").splitlines()
    data = json.loads(line)
    VALIDATOR.validate(data)
    assert (data["title"], len(data["readings"])) == (analysis.title, len(analysis.readings))


def test_the_schema_describes_every_field(sample):
    VALIDATOR.check_schema(SCHEMA)
    VALIDATOR.validate(json.loads(failure(ChartError("bad"))))
    data = json.loads(sample("no bars").render("json"))
    reading = data["readings"][0]
    parts = {"analysis": data, "chord": data["chords"][0], "reading": reading}
    parts |= {"role": reading["chords"][0], "point": reading["path"][0]}
    for name, part in parts.items():
        assert set(part) == set(SCHEMA["$defs"][name]["properties"])


def test_json_says_what_each_chord_does(coordinated):
    reading = json.loads(coordinated.render("json"))["readings"][0]
    assert [role["resolves_to"] for role in reading["chords"]] == [None, 2, 6, 4, 5, 6, None, 0]
    expected = {"schema": "Dom-tritone", "function": "D", "tonic": 0, "numeral": "bII7"}
    assert reading["chords"][5].items() >= expected.items()


def test_csv_has_a_row_for_each_chord_and_no_formula(analysis):
    rows = list(csv.DictReader(io.StringIO(analysis.render("csv"))))
    numerals = [role.numeral for reading in analysis.readings for role in reading.chords]
    assert [row["numeral"] for row in rows] == numerals
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_jams_validates_and_reads_back_as_the_same_chords(analysis):
    text = analysis.render("jams")
    jam = jams.load(io.StringIO(text), validate=True, strict=True)
    numerals = [row.value for row in jam.search(namespace="tag_open")[0].data]
    assert numerals == [role.numeral for role in analysis.best.chords]
    again = [sound[:4] for sound in sounds(read_string(text)[0])]
    assert again == [sound[:4] for sound in sounds(analysis.chart)]


def test_jams_keeps_the_bars(sample):
    analysis = sample("standard")
    assert sounds(read_string(analysis.render("jams"))[0]) == sounds(analysis.chart)


def test_an_annotation_reads_back_as_the_same_analysis(analysis, tmp_path):
    if analysis.best.source == "hmmpath":
        with pytest.raises(JazzLogicError, match="no schemata"):
            analysis.render("annotation")
        return
    for rank, reading in enumerate(analysis.readings, 1):
        (tmp_path / "a.txt").write_text(analysis.render("annotation", reading=rank))
        (song,) = read_corpus(tmp_path / "a.txt")
        assert derive(analysis.grammar, song).derivation == reading.derivation
        assert (song.chart.title, sounds(song.chart)) == (analysis.title, sounds(analysis.chart))


@pytest.mark.parametrize("format", FORMATS)
def test_markup_stays_text(sample, format):
    text = sample("markup").render(format)
    assert "\x1b" not in text
    if format in ("svg", "html"):
        assert "<script>alert" not in text
        assert "&lt;script&gt;alert" in text


@pytest.mark.parametrize("picture", PICTURES)
def test_a_picture_is_xml_in_which_every_chord_has_a_place(analysis, picture):
    root = ElementTree.fromstring(analysis.render("svg", picture=picture))
    drawn = {int(chord) for part in root.iter() for chord in part.get("data-chords", "").split()}
    is_empty = analysis.best.source == "hmmpath" and picture in ("dependencies", "tree")
    assert drawn == (set() if is_empty else set(range(len(analysis.chart.chords))))


def test_the_lead_sheet_dashes_the_arrows_of_substitutes(coordinated):
    styles = [part.get("class") for part in ElementTree.fromstring(coordinated._repr_svg_()).iter()]
    assert (styles.count("head substitute"), styles.count("head ")) == (2, 4)


def test_every_format_takes_a_thousand_chords():
    analysis = jazzlogic.parse("Em7 A7 | Dm7 G7 | C | " * 200)
    assert all(len(analysis.render(format)) > 10_000 for format in FORMATS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "pdf"}, "no format 'pdf'"),
        ({"format": "svg", "picture": "map"}, "no picture 'map'"),
        ({"reading": 2}, "no reading 2"),
    ],
)
def test_a_wrong_option_is_named(coordinated, options, message):
    with pytest.raises(JazzLogicError, match=message):
        coordinated.render(**options)
