import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jazzlogic import run_suites
from jazzlogic.errors import SuiteError
from jazzlogic.workbench import folder
from jazzlogic.workbench.suite import parse_suite

pytest_plugins = ["pytester"]

CADENCE = "test: Cadence\nchords: Dm7 G7 | C\n"
STALE = f"# Mine\n\n{CADENCE}best: Dom Ton Ton; G7 resolves to C  # why\nreadings:\n"


def test_the_shipped_suite_uses_every_schema_and_rule():
    assert run_suites().unused() == []


def test_unused_counts_derivations_outside_the_normal_form(suite):
    unused = run_suites(suite("test: a\nchords: C F Dm\nsome: Ton Colour-IVb Colour-IIb")).unused()
    assert {"Dom", "coordination", "open"} <= set(unused)
    assert not {"Ton", "backward_composition", "closed"} & set(unused)


@pytest.mark.parametrize(
    ("line", "report"),
    [
        (
            "best: Dom Ton Ton",
            "expected  Dom  Ton  Ton\nfound     Dom  Dom  Ton\n               ^^^",
        ),
        ("best: Dm7 resolves to C", "Dm7  resolves  to  G7"),
        ("best: form [<0,0>]", "[leftonto(leftonto(<0,0>))]"),
        ("some: Dom Ton-bVI Ton", "cannot join"),
        ("no: G7 is Dom", "this reading has `G7 is Dom`"),
        ("no: G7 is Gone", "no schema `Gone`"),
        ("readings: 1,000", "expected  1,000"),
        ("fragment: C^T/C^T", "D^D-C^T"),
        ("no parse", "this reading exists"),
    ],
)
def test_a_failure_is_a_readable_difference(suite, line, report):
    results = run_suites(suite(CADENCE + line))
    assert not results.ok
    assert report in results.outcomes[0].failures[0].report


def test_known_failures_and_name_filters(suite):
    path = suite(
        f"{CADENCE}no parse\nknown failure: not yet\n"
        "test: Other\nchords: C\nsome: Ton\nknown failure\n"
    )
    assert [each.status for each in run_suites(path).outcomes] == ["known failure", "fixed"]
    assert not run_suites(path).ok
    assert run_suites(path, names=["cade"]).ok
    with pytest.raises(SuiteError, match="no case has 'x'"):
        run_suites(path, names=["x"])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_update_rewrites_only_what_differs(suite, newline):
    path = suite(STALE.replace("\n", newline))
    results = run_suites(path, update=True)
    assert (results.ok, results.updated) == (True, 2)
    fresh = STALE.replace("Dom Ton Ton", "Dom Dom Ton").replace("readings:", "readings: 128")
    assert path.read_bytes().decode() == fresh.replace("\n", newline)


def test_update_never_accepts_a_failed_parse_or_a_forbidden_reading(copy, suite):
    copy.replace("lexicon.pl", "'aug,M7', ", "")
    text = "test: a\nchords: Cmaj7#5\nbest: Ton\nreadings: 3\ntest: b\nchords: C\nno: Ton\n"
    results = run_suites(path := suite(text), grammar=copy, update=True)
    assert [each.status for each in results.outcomes] == ["failed", "failed"]
    assert path.read_text() == text


def test_an_interrupted_update_loses_nothing(suite, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = suite(STALE)
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run_suites(path, update=True)
    assert path.read_text() == STALE
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("# jazzlogic suite format 2", 1, 26, "reads 1"),
        ("chords: C", 1, 1, "starts with its name"),
        ("test: a\n  bets: Ton", 2, 3, "expected a field"),
        ("test: a\nchords: C\nchords: G7 Xyz\nno parse", 3, 12, "Xyz"),
        ("test: a\nchords: C", 1, 1, "no expectation"),
        ("test: a\nno parse", 1, 1, "no `chords:` line"),
        (CADENCE + "some: G7 is Dom; G7 resolves to F", 3, 33, "no chord F"),
        (CADENCE + "readings: many", 3, 11, "a whole number"),
        (CADENCE + "best: form [leftonto(<0,0>]", 3, 12, "do not balance"),
    ],
)
def test_a_malformed_suite_gets_its_line_and_column(text, line, column, message):
    with pytest.raises(SuiteError, match=message) as raised:
        parse_suite(text, "x.suite")
    place = raised.value.place
    assert (place.file, place.line, place.column) == ("x.suite", line, column)


FIELDS = ["test", "chords", "best", "some", "no", "readings", "fragment", "no parse", "# x"]
SAMPLE = "C G7 Dom _ is resolves to chord 1 9 ; | form [ ] path (0,0)T uses ending #"
values = st.lists(st.sampled_from(SAMPLE.split()) | st.text(max_size=4), max_size=5).map(" ".join)
lines = st.tuples(st.sampled_from(FIELDS), values).map(": ".join)


@given(st.lists(st.lists(lines, max_size=2), min_size=10, max_size=10))
def test_any_text_is_read_or_refused_with_its_place(batch):
    for extra in batch:
        try:
            assert parse_suite("\n".join([CADENCE, *extra]), "x.suite").cases
        except SuiteError as error:
            assert error.place.line and error.place.column


def test_watch_runs_again_after_each_edit_and_outlives_an_error(copy, run, monkeypatch):
    edits = [
        lambda: copy.add("lexicon.pl", "broken("),
        lambda: copy.replace("lexicon.pl", "broken(", "weight('Dom-tritone', 0)."),
    ]

    def edit(_):
        with suppress(IndexError):
            return edits.pop(0)()
        raise KeyboardInterrupt

    monkeypatch.setattr(folder.time, "sleep", edit)
    status, out, errors = run("grammar", "test", copy.folder, "--watch", "-k", "tritone")
    assert status == 130
    assert out.startswith("2 passed\n") and out.endswith("1 passed, 1 failed\n")
    assert "lexicon.pl, line" in errors


def test_pytest_collects_suites(pytester):
    cases = f"{CADENCE}some: Dom Dom Ton\n{CADENCE}best: Ton Ton Ton\n"
    pytester.makefile(".suite", f"{cases}{CADENCE}no parse\nknown failure: why")
    pytester.makefile(".txt", cases)
    result = pytester.runpytest_subprocess("-p", "no:hypothesispytest", "-p", "no:xdist")
    result.assert_outcomes(passed=1, failed=1, xfailed=1)
    result.stdout.fnmatch_lines(["*expected  Ton  Ton  Ton"])
