import shutil
from dataclasses import replace

import pytest

import jazzlogic
from jazzlogic import paths
from jazzlogic.errors import NoParseError
from jazzlogic.parser import as_chart
from jazzlogic.pipelines import PIPELINES, pccg

PARSERS = [name for name in PIPELINES if "pccg" in name]
TUNE = "| Cmaj7 | C#o7 | Dm7 G7 | Em7 Eb7 | Dm7 Db7 | Cmaj7 | Fm6 | C6 |"


def edited(tmp_path, old, new):
    folder = shutil.copytree(paths.GRAMMAR, tmp_path / "grammar")
    source = (folder / "lexicon.pl").read_text()
    assert old in source
    (folder / "lexicon.pl").write_text(source.replace(old, new))
    return jazzlogic.Grammar(folder)


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_a_plain_cadence(model, pipeline):
    reading = jazzlogic.Parser(model=model, pipeline=pipeline).parse("Fm7 Bb7 Ebmaj7").best
    assert [point[1:] for point in reading.path] == [(3, 2, "D"), (2, 2, "D"), (1, 2, "T")]
    assert [role.numeral for role in reading.chords] == ["ii7", "V7", "Imaj7"]
    assert reading.key == jazzlogic.Key(3, "major")


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_readings_are_distinct_and_ranked(model, pipeline):
    parser = jazzlogic.Parser(model=model, pipeline=pipeline)
    readings = parser.parse(TUNE, n=4).readings
    scores = [reading.score for reading in readings]
    assert len(set(readings)) == 4
    assert readings[0] == parser.parse(TUNE).best
    assert scores == sorted(scores, reverse=True)
    assert sum(reading.probability for reading in readings) <= 1.001


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("chords", [TUNE, "Co7 Ebo7 F#7 Caug"])
def test_transposing_changes_only_names(model, pipeline, chords):
    parser, chart = jazzlogic.Parser(model=model, pipeline=pipeline), as_chart(chords)

    def heard(semitones):
        return [
            (reading.score, role.schema, role.function, role.numeral, role.resolves_to,
             role.confidence, (role.stands_for - semitones) % 12)
            for reading in parser.parse(chart.transposed(semitones), n=5).readings
            for role in reading.chords
        ]  # fmt: skip

    assert heard(0) == heard(1) == heard(6) == heard(11)


@pytest.mark.parametrize("pipeline", PARSERS)
def test_endings_that_the_corpus_lacks(golds, pipeline):
    closed = [gold.song for gold in golds if gold.derivation.ending == "closed"][:12]
    parser = jazzlogic.Parser(model=jazzlogic.train(closed, pipeline), pipeline=pipeline)
    readings = parser.parse("| Cmaj7 | Dm7 | G7 |", n=30).readings
    assert {reading.ending for reading in readings} == {"closed", "turnaround", "open"}


def test_hmmpath_leaves_null_what_it_does_not_know(model):
    reading = (
        jazzlogic.Parser(model=model, pipeline="hmmpath").parse("| Cmaj7 | C6 | G7 | C |").best
    )
    assert [point.chord for point in reading.path] == [0, 2, 3]
    assert (reading.logical_form, reading.dependencies, reading.ending) == (None, None, None)
    assert {(role.schema, role.tonic, role.resolves_to) for role in reading.chords} == {(None,) * 3}


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_a_chord_that_the_lexicon_lacks(model, tmp_path, pipeline):
    parser = jazzlogic.Parser(edited(tmp_path, "aug, aug7, ", ""), model, pipeline)
    if pipeline == "default" or "hmmpath" in pipeline:
        assert parser.parse("Dm7 G+7 C").best.source == "hmmpath"
    else:
        with pytest.raises(NoParseError):
            parser.parse("Dm7 G+7 C")


def test_past_the_budget_the_parser_gives_way(model, monkeypatch):
    monkeypatch.setattr(pccg, "ROUNDS", [(0.0, replace(pccg.BEAMS[0], budget=100))])
    with pytest.raises(NoParseError):
        jazzlogic.Parser(model=model, pipeline="st+pccg").parse(TUNE)
    backed = jazzlogic.Parser(model=model, pipeline="st+pccg+hmmpath").parse(TUNE)
    assert backed == jazzlogic.Parser(model=model, pipeline="hmmpath").parse(TUNE)


@pytest.mark.parametrize("pipeline", PARSERS)
def test_an_edited_grammar_needs_no_retraining(model, tmp_path, pipeline):
    new = "schema('Dom-new', 'D_N', dominant, 1, [x7], \"new\").\nschema('Subdom', "
    parser = jazzlogic.Parser(edited(tmp_path, "schema('Subdom', ", new), model, pipeline)
    readings = parser.parse("Dm7 F#7 Cmaj7", n=10).readings
    assert "Dom-new" in {reading.chords[1].schema for reading in readings}


@pytest.mark.parametrize("pipeline", ["pccg", "st+pccg"])
def test_a_schemas_weight_counts(model, tmp_path, pipeline):
    def schema(grammar):
        return jazzlogic.Parser(grammar, model, pipeline).parse("Dm7 Db7 C").best.chords[1].schema

    banned = edited(tmp_path, ":- dynamic weight/2.", "weight('Dom-tritone', 0).")
    assert schema(None) == "Dom-tritone" != schema(banned)
