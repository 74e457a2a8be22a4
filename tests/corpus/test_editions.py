from dataclasses import replace

import pytest
from charts.samples import BARRED, LAB, harmony, rest, score
from hypothesis import given
from hypothesis import strategies as st

from jazzlogic.charts import Key, read, read_string
from jazzlogic.corpus import Label, Song, format_corpus, read_corpus
from jazzlogic.errors import CorpusError, JazzLogicError

TEXT = """\
# A corpus

Chords for 'sequence-3'
Main key:    F minor
Bar length:  3
Db5,7   G7    Dbb5,7        Cm
2       1     3             6
Dom     Dom   Dom-tritone   Ton
        (     )
"""
CHORDS = """\
root,type,additions,bass,duration,lexical schema,coord middle,coord end
2,"b5,7",,,2,D,False,False
7,7,"9,#11",11,1,D,True,False
1,"b5,7",,,3,D_Tt,False,True
0,m,,,6,T,False,False
"""
SONGS = "id,key,bar length,first chord\n3,F minor,3,0\n"


def outline(song):
    chords = [(c.root, c.type, c.bar, c.beat, c.beats) for c in song.chart.chords]
    return song.id, song.chart.key, chords, [(x.coord_middle, x.coord_end) for x in song.labels]


def music(chart):
    chords = [replace(c, symbol="", written_bar=None, seconds=None) for c in chart.chords]
    bars = [measure.beats for measure in chart.measures]
    return chords, bars, chart.metre, chart.key, chart.title, chart.composer


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "corpus.txt"

    def load(text):
        path.write_text(text, encoding="utf-8")
        return read_corpus(path)

    return load


def save_tables(folder, chords=CHORDS, songs=SONGS, encoding="utf-8"):
    (folder / "chords.csv").write_text(chords, encoding=encoding)
    (folder / "songs.csv").write_text(songs, encoding=encoding)
    return folder


def test_the_text_edition(load):
    [song] = load(TEXT)
    assert outline(song) == (
        "3",
        Key(0, "minor"),
        [(2, "b5,7", 1, 1, 2), (7, "7", 1, 3, 1), (1, "b5,7", 2, 1, 3), (0, "m", 3, 1, 6)],
        [(False, False), (True, False), (False, True), (False, False)],
    )
    assert song.labels[2].schema == "Dom-tritone"


@pytest.mark.parametrize("name", ["", "chords.csv", "songs.csv"])
def test_the_csv_edition(tmp_path, load, name):
    [song] = read_corpus(save_tables(tmp_path) / name)
    assert outline(song) == outline(load(TEXT)[0])
    assert (song.chart.chords[1].additions, song.chart.chords[1].bass) == (("#11", "9"), 11)
    assert read(tmp_path / name)[0].chords == song.chart.chords


def test_csv_as_a_spreadsheet_saves_it(tmp_path):
    clean = read_corpus(save_tables(tmp_path))
    chords = CHORDS.replace(",", ";").replace("b5;7", "b5,7").replace("9;#", "9,#")
    chords = "My chords;;\n\n" + chords.replace("True", "TRUE").replace("root", "Root") + ";;;\n"
    assert read_corpus(save_tables(tmp_path, chords, encoding="utf-16")) == clean


def test_an_unlabelled_corpus(tmp_path):
    [song] = read_corpus(save_tables(tmp_path, "root,type,duration\n0,m,3\n0,m,3\n"))
    assert (song.labels, len(song.chart.chords)) == (None, 2)


def test_a_spreadsheet_error_is_not_a_comment(tmp_path):
    with pytest.raises(CorpusError, match="root is '#REF!'"):
        read_corpus(save_tables(tmp_path, CHORDS.replace("0,m", "#REF!,m")))


def test_a_csv_fault_names_file_line_song_and_chord(tmp_path):
    with pytest.raises(CorpusError, match=r'chords.csv, "sequence-3", line 5: chord 4: root is'):
        read_corpus(save_tables(tmp_path, CHORDS.replace("0,m", "12,m")))
    (tmp_path / "songs.csv").unlink()
    with pytest.raises(CorpusError, match=r"songs\.csv is missing"):
        read_corpus(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("G7   ", "G7sys", r'"sequence-3", line 6, column 9: chord 2 \(G7sys\): unknown'),
        ("1     3", "0     3", r"line 7.*chord 2 \(G7\): the duration '0'"),
        ("Dom     Dom", "Dom        ", r"line 8.*chord 2 \(G7\): there are 4 chords but 3 labels"),
        ("        (", "          (", "line 9.*must stand under the first letter"),
        ("Dom     Dom   ", "Dom-Rep       Dom   ", "line 9.*another's label"),
        ("# A corpus", "# jazzlogic annotation format 2", "line 1.*upgrade jazzlogic"),
        ("F minor", "F sharpish", "line 4.*not a key"),
    ],
)
def test_text_faults(load, old, new, message):
    with pytest.raises(CorpusError, match=f"corpus.txt.*{message}"):
        load(TEXT.replace(old, new))


def test_a_longer_label_leaves_the_brackets_with_their_chords(load):
    [song] = load(TEXT.replace("Dom     Dom", "Dom-backdoor Dom"))
    assert outline(song) == outline(load(TEXT)[0])


@pytest.mark.parametrize(
    "text",
    [
        BARRED["text"],
        BARRED["humdrum"],
        LAB,
        score(harmony("G", "dominant") + rest(1), harmony("C", "major") + rest(4)),
        "| NC | C NC | 5/4 C7(b9 b13) F G | 3/4 Db5 C(b5) | NC |",
        "key: Eb minor\n#IVo7 IIm7 V7/V bVII7 I I",
    ],
    ids=range(6),
)
@pytest.mark.parametrize("semitones", [0, 5])
def test_any_chart_reads_back(load, text, semitones):
    chart = read_string(text)[0].transposed(semitones)
    labels = tuple(Label(f"X{n}", n % 2 == 0, n % 3 == 0) for n in range(len(chart.chords)))
    songs = [Song("7", chart, labels, "turnaround"), Song("bare", chart, None)]
    again = load(format_corpus(songs[:1]) + format_corpus(songs[1:]))
    assert [replace(song, chart=music(song.chart)) for song in again] == [
        replace(song, chart=music(song.chart)) for song in songs
    ]


@given(st.text(min_size=1, max_size=12) | st.sampled_from(["'", "a\nChords for 'b'", "irealb://x"]))
def test_any_title_reads_back(load, title):
    chart = replace(read_string("C")[0], title=title, composer=title)
    text = format_corpus([Song(title, chart, None)])
    [song] = load(text)
    assert (song.id, music(song.chart)) == (title, music(chart))
    assert read_string(text)[0].title == title


@given(st.integers(0, len(CHORDS)), st.integers(0, 4), st.text('019,;"()\n -#/*', max_size=3))
def test_a_damaged_corpus_gives_songs_or_an_error(tmp_path_factory, load, at, cut, splinter):
    def damage(text):
        return text[: at % len(text)] + splinter + text[at % len(text) + cut :]

    folder = tmp_path_factory.mktemp("csv")
    for attempt in (
        lambda: load(damage(TEXT)),
        lambda: read_corpus(save_tables(folder, chords=damage(CHORDS))),
        lambda: read_corpus(save_tables(folder, songs=damage(SONGS))),
    ):
        try:
            assert all(song.chart.chords for song in attempt())
        except JazzLogicError as error:
            assert error.place.file


def test_the_published_editions_agree(shared):
    text, tables = (read_corpus(shared / "jazz-corpus" / n) for n in ("chord_corpus.txt", "csv"))
    assert (len(text), sum(len(song.labels) for song in text)) == (76, 3084)
    assert list(map(outline, text)) == list(map(outline, tables))
