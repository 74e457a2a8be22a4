"""An edit to a grammar folder takes effect on the next parse, with the shipped model."""

import pytest

from jazzlogic import Query, check_grammar, init_grammar, paths, run_suites
from jazzlogic.errors import GrammarError, OutputError

EXAMPLES = paths.GRAMMAR.parent / "examples"


def schemata(copy, chords):
    return [role.schema for role in copy.parse(chords).best.chords]


@pytest.mark.parametrize("example", ["deceptive-cadence", "blues-cadence", "common-practice"])
def test_an_example_is_sound_and_passes_the_suite_that_jazz_fails(example, tmp_path):
    folder, suites = init_grammar(tmp_path / "g", EXAMPLES / example), EXAMPLES / example / "tests"
    assert check_grammar(folder) == []
    results = run_suites(suites, grammar=folder)
    assert results.ok, results
    assert not run_suites(suites).ok


def test_init_never_overwrites(copy, tmp_path):
    line = copy.add("lexicon.pl", "% mine")
    for taken in (copy.folder, copy.folder / "lexicon.pl"):
        with pytest.raises(OutputError, match="never overwrites"):
            init_grammar(taken)
    assert copy.replace("lexicon.pl", "% mine", "") == line
    (tmp_path / "empty").mkdir()
    assert (init_grammar(tmp_path / "empty") / "tests" / "schemata.suite").is_file()


def test_a_renamed_schema(copy):
    copy.replace("lexicon.pl", "'Dom-tritone'", "'SubV'")
    assert schemata(copy, "Dm7 Db7 | Cmaj7") == ["Dom", "SubV", "Ton"]


def test_a_deleted_schema(copy):
    copy.replace("lexicon.pl", "schema('Dom-tritone'", "% ")
    assert "Dom-tritone" not in schemata(copy, "Dm7 Db7 | Cmaj7")


def test_a_new_class_kind_and_weighted_schema(copy):
    copy.add("lexicon.pl", "class(sus, ['sus4,7']).")
    copy.add("lexicon.pl", "sign(pedal, R, R^t / R^[t, d] : lambda(X, X)).")
    copy.add("lexicon.pl", "schema('Pedal', 'P', pedal, 5, [sus], \"a pedal\").")
    assert Query("G7sus4 C", copy).where("Pedal Ton").count() == 1
    copy.add("lexicon.pl", "weight('Pedal', 1.0e9).")
    assert schemata(copy, "G7sus4 C") == ["Pedal", "Ton"]


def test_a_renamed_class_kind_and_combinator(copy):
    copy.replace("lexicon.pl", "xm7", "minor_seventh")
    copy.replace("lexicon.pl", " dominant, ", " pulling, ")
    copy.replace("lexicon.pl", "(dominant,", "(pulling,")
    copy.replace("combinators.pl", "forward_application", "resolution")
    analysis = copy.parse("Dm7 G7 | Cmaj7")
    assert analysis.trees()[0].rule == "resolution"
    assert analysis.best.logical_form == "[leftonto(leftonto(<0,0>))]"


def test_a_deleted_kind_and_combinator(copy):
    copy.replace("lexicon.pl", "sign(subdominant,", "% ")
    copy.replace("combinators.pl", "combine(coordination,", "unused(coordination,")
    assert "Subdom" not in copy.parse("F C").grammar.schemata
    assert copy.parse("Dm7 G7 | Dm7 G7 | Cmaj7").best.chords[1].resolves_to != 4


def test_a_new_combinator_reaches_the_best_reading(copy):
    copy.add("combinators.pl", (EXAMPLES / "blues-cadence" / "combinators.pl").read_text())
    copy.add("lexicon.pl", "weight('Subdom', 1.0e4). weight('Dom', 1.0e4).")
    copy.add("lexicon.pl", "weight('Dom-Rep', 0). weight('Dom-backdoor', 0).")
    rules = [node.rule for tree in copy.parse("G7 | F | C").trees() for node in tree.walk()]
    assert "blues_cadence" in rules


def test_a_chord_type_with_no_entry_falls_back(copy):
    copy.replace("lexicon.pl", "'aug,M7', ", "")
    assert copy.parse("G7 Cmaj7#5").best.source == "hmmpath"
    assert Query("G7 Cmaj7#5", copy).count() == 0


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("combinators.pl", "combine(bad, A, B, C) :- spin(A-B-C). spin(X) :- spin(X).", "not stop"),
        ("combinators.pl", "combine(bad, _, _, _) :- throw(oops).", "threw oops"),
        ("combinators.pl", "combine(bad, _, _, _) :- halt.", "calls halt"),
        ("combinators.pl", "combine(bad, _, _, _) :- missing.", "missing/0, which is not defined"),
        ("lexicon.pl", ":- repeat, fail.", "does not stop"),
        ("lexicon.pl", ":- throw(oops).", "threw oops"),
        ("lexicon.pl", ":- halt.", "calls halt"),
        ("lexicon.pl", ":- initialization(halt).", "calls halt"),
    ],
)
def test_a_bad_rule_is_an_error_with_its_line_and_python_lives_on(copy, file, text, message):
    line = copy.add(file, text)
    with pytest.raises(GrammarError, match=message) as raised:
        copy.parse("Dm7 G7 C")
    assert raised.value.place.file.endswith(file)
    assert raised.value.place.line == line
    assert Query("G7 C").best().logical_form == "[leftonto(<0,0>)]"
