import pytest

from jazzlogic import check_grammar


def found(copy):
    return [
        (each.place.file.removeprefix(f"{copy.folder}/"), each.place.line, each.message)
        for each in check_grammar(copy.folder)
    ]


def only(copy, file, line, message):
    findings = found(copy)
    assert [each[:2] for each in findings] == [(file, line)], findings
    assert message in findings[0][2]


def test_the_shipped_grammar_has_no_fault(run):
    assert run("grammar", "check")[:2] == (0, "no faults\n")


def test_every_syntax_error_is_reported(copy, run):
    lines = [copy.add("keys.pl", "a b."), copy.add("lexicon.pl", "c(d e).")]
    assert [line for _, line, _ in found(copy)] == lines
    assert run("grammar", "check", copy.folder)[0] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("helper :- forall(true, abve(1)).", "abve/1 is not defined"),
        ("schema('N', 'N', tonic, 3, [xmin], \"n\").", "unknown class xmin"),
        ("schema('N', 'N', tonic, 3, xm, \"n\").", "must be a list"),
        ("schema('N', 'N', tonik, 3, [xm], \"n\").", "unknown kind tonik"),
        ("schema('N', 'N', tonic, three, [xm], \"n\").", "whole number"),
        ("schema('Ton', 'N', tonic, 3, [xm], \"n\").", "Ton is defined twice"),
        ("schema('N', 'T', tonic, 3, [xm], \"n\").", "has the label T"),
        ("schema('N', 'N', tonic, 8, [xm], \"n\").", "repeats the entry that Ton-III gives"),
        ("class(odd, [maj7]).", "unknown chord type maj7"),
        ("weight('Nobody', 2).", "no schema Nobody"),
        ("weight('Dom', lots).", "must be a number"),
        (":- halt.", "calls halt"),
    ],
)
def test_a_faulty_line_in_the_lexicon(copy, text, message):
    only(copy, "lexicon.pl", copy.add("lexicon.pl", text), message)


@pytest.mark.parametrize(
    ("sign", "message"),
    [
        ("R^x - R^t : [point(R)])", "malformed category"),
        ("R^t - R^t : lambda(X, X))", "does not fit its category"),
        ("R^d / onto(R^[t]) : [point(R)])", "does not fit its category"),
        ("R^t - R^t : [point(S)]) :- above(R, 1, S)", "about the root"),
        ("R^d / onto(S^[t]) : lambda(X, leftonto(X))) :- above(R, 7, S)", "about the root"),
    ],
)
def test_a_faulty_sign(copy, sign, message):
    line = copy.add("lexicon.pl", f"sign(odd, R, {sign}.\nschema('N', 'N', odd, 1, [x], \"n\").")
    only(copy, "lexicon.pl", line, message)


def test_a_chord_type_with_no_entry(copy):
    copy.replace("lexicon.pl", "'aug,M7', ", "")
    assert [each[2] for each in found(copy)] == ["the chord type 'aug,M7' has no entry"]


def test_a_warning_does_not_fail_the_check(copy, run):
    copy.add("lexicon.pl", "helper(Lonely).")
    status, out, _ = run("grammar", "check", copy.folder)
    assert status == 0 and "warning: Singleton" in out


def test_a_normal_form_that_loses_readings(copy):
    line = copy.add("combinators.pl", "redundant(coordination, left, child(lexicon, _)).")
    assert (line, True) in [(at, "loses a reading" in text) for _, at, text in found(copy)]


def test_a_normal_form_that_repeats_readings(copy):
    copy.replace("combinators.pl", "redundant(coordination,", "% ")
    line = copy.replace("combinators.pl", "combine(coordination,", "combine(coordination,")
    only(copy, "combinators.pl", line, "repeats a reading")
