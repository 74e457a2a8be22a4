"""explain, diff and the shell."""

import io

import pytest

import jazzlogic
from jazzlogic import Shell, diff_grammars, explain, limits, run_suites
from jazzlogic.charts import read_string
from jazzlogic.workbench.conditions import schemata_text


@pytest.mark.parametrize(
    ("chords", "analysis", "pair", "mismatch"),
    [
        ("C Dm7 G7 Am", "Ton Dom Dom Ton", ("D^D/C^{D|T}", "A^T"), "the root does not match"),
        ("C7 F C", "Dom Subdom Ton", ("C^D/F^{D|T}", "F^S-C^T"), "the function does not match"),
        ("G F", "Ton Colour-IVb", ("G^T", "C^T\\C^T"), "G^T on the left, C^T on the right"),
    ],
)
def test_explain_names_the_categories_that_clash(chords, analysis, pair, mismatch):
    explanation = explain(chords, analysis)
    clash = explanation.clash
    assert explanation.verdict == "not derived"
    assert (clash.left.category.text, clash.right.category.text) == pair
    assert mismatch in clash.mismatches[0][1]


@pytest.mark.parametrize(
    ("chords", "analysis", "reason"),
    [
        ("G7 C", "G7 is Dim-V", "no entry of G7 will do"),
        ("Co7", "Pass-I", "no ending takes"),
        ("Dm7 G7 C", "Dom Dom Ton; Dm7 resolves to C", "nearest reading has `Dm7 resolves to G7`"),
    ],
)
def test_explain_gives_other_reasons(chords, analysis, reason):
    assert reason in str(explain(chords, analysis))


def test_explain_blames_the_normal_form(copy):
    copy.add("combinators.pl", "redundant(coordination, _, _).")
    assert "normal form loses it" in str(explain("G7 G9 C", "Dom Dom Ton", grammar=copy))


def test_explain_ranks_what_is_derived(tune):
    best, second = jazzlogic.parse(tune, 2).readings
    assert explain(tune, schemata_text(best)).verdict == "best"
    outranked = explain(
        tune, schemata_text(second), f"form {second.logical_form}", f"ending {second.ending}"
    )
    assert (outranked.verdict, outranked.rank) == ("outranked", 2)
    assert outranked.margin == pytest.approx(best.score - second.score, abs=0.01)
    pruned = explain(tune, "chord 1 is Ton-bVI; chord 2 is Ton-III")
    assert pruned.verdict == "pruned" and pruned.margin > 0


def test_explain_says_when_a_limit_stops_it(tune, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_INFERENCES", 100_000)
    explanation = explain(tune, "chord 8 is Dom; chord 9 is Ton-bVI; chord 8 resolves to 9")
    assert explanation.verdict == "undecided"
    assert "limit of 100,000 inferences" in str(explanation)


def test_a_grammar_does_not_differ_from_its_copy(copy, run):
    status, out, _ = run("grammar", "diff", "jazz", copy.folder, "Dm7 G7 C")
    assert status == 0 and "0 of 1 chart changed" in out


def test_diff_finds_a_gain_that_is_far_from_best(copy):
    copy.add("lexicon.pl", "schema('New', 'N', tonic, 3, [xm], \"n\"). weight('New', 1.0e-9).")
    (change,) = diff_grammars(None, copy, *read_string("G7 Am")).changes
    assert not change.best_changed and not change.lost
    assert "New" in schemata_text(change.gained[0])
    assert change.readings.old < change.readings.new


def test_diff_over_a_corpus_and_a_suite(copy, suite, run):
    copy.replace("lexicon.pl", "schema('Dom-tritone'", "% ")
    cases = suite("test: Tritone\nchords: Dm7 Db7 | Cmaj7\nsome: Dom Dom-tritone Ton")
    corpus = suite("Chords for 'Sub'\nDm7 Db7 Cmaj7\n4 4 4\nDom Dom-tritone Ton\n", "gold.txt")
    comparison = diff_grammars(None, copy, cases, corpus)
    case, song = comparison.changes
    assert case.status == ("passed", "failed") and case.best_changed and not case.gained
    assert schemata_text(case.lost[0]) == "Dom Dom-tritone Ton"
    assert song.gold.old is None and "Dom-tritone" in song.gold.new
    assert comparison.score.new.f <= comparison.score.old.f == 100
    assert comparison.entries_per_chord.new < comparison.entries_per_chord.old
    status, out, _ = run("grammar", "diff", "jazz", copy.folder, cases)
    assert status == 1 and "passed -> failed" in out


def test_a_shell_session(copy):
    shell = Shell(copy)

    def say(line):
        shell.stdout = io.StringIO()
        shell.onecmd(line)
        return shell.stdout.getvalue()

    assert "type some chords first" in say("count")
    assert "Dom-tritone" in say("Dm7 Db7 | Cmaj7")
    assert say("?- substitute(Chord)") == "Chord = 1 (Db7, bar 1)\n"
    assert "saved in" in say("save A substitute")
    assert "error:" in say("where Xm is Ton")
    assert "not derived" in say("where Db7 is Dim-V")
    assert "Ton" in say("where Db7 is a tonic")
    assert "saved in" in say("save")
    assert say("list 2").count("\n") == 2
    assert "Db7 Ton" in say("tree")
    saved = run_suites(copy.folder / "tests" / "saved.suite")
    assert [each.status for each in saved.outcomes] == ["passed", "passed"]
    copy.replace("lexicon.pl", "'Dom-tritone'", "'SubV'")
    assert say("where").startswith("(grammar reloaded)") and "SubV" in say("as _")
    assert "1 failed" in say("test A substitute")
    copy.add("lexicon.pl", "broken(")
    assert "Syntax error" in say("count") and "Syntax error" in say("check")
    assert "save NAME" in say("help")
