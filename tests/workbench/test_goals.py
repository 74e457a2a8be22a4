import json

import pytest

import jazzlogic
from jazzlogic import Query, Term, limits
from jazzlogic.charts import read_string
from jazzlogic.errors import ChartError, LimitError, QueryError

CADENCES = "Dm7 G7 | Dm7 Db7 | Cmaj7"


def answers(goal, values=None, grammar=None):
    query = Query(CADENCES, grammar).where("Dom Dom Dom Dom-tritone Ton; G7 resolves to Cmaj7")
    return [dict(each.values) for each in next(query.solve(goal, values), [])]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("is_a(X, 'a tritone substitute'), coordinated(X)", [3]),
        ("substitute(X)", [3]),
        ("depth(X, 2)", [0, 2]),
        ("resolves(X, 4).", [1, 3]),
        ("rule(X, coordination)", [Term("node", (0, 4))]),
        ("children(node(0, 4), _, _Right), inside(X, _Right)", [2, 3]),
        ("category(node(0, 2), X^d / _)", [2]),
        ("form(node(0, 2), _Form), form_text(_Form, X)", ["λx.leftonto(leftonto(x))"]),
        ("symbol(_C, 'Db7'), bar(_C, X)", [2]),
        ("position(0, X, 0), ending(closed), logical_form([_])", [2]),
        ("schema(_, X), function(4, 'T'), key(4, 0, major)", ["Dom", "Dom-tritone", "Ton"]),
    ],
)
def test_the_vocabulary(goal, expected):
    assert [each["X"] for each in answers(goal)] == expected


@pytest.mark.parametrize(
    "value",
    [
        "'), halt, ('",
        "a\\b\n%p ♭ \x07",
        "",
        "[]",
        -3,
        2**80,
        -1.5e-7,
        (),
        (1, ("a",)),
        Term("f", (1,)),
    ],
)
def test_values_stay_data_both_ways(value):
    assert answers("Out = In", {"In": value}) == [{"Out": value}]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("schema(C,\n  S S)", "the goal, line 2, column 4: Syntax error"),
        ("true. halt", "line 1, column 6: Syntax error"),
        ("true, shema(C, S)", "column 7: .* no predicate `shema/2`; did you mean schema/2"),
        ("X is foo + 1", "stopped with an error: Arithmetic"),
        ("halt", "it calls halt"),
        ("X = f(X)", "stopped with an error"),
    ],
)
def test_a_bad_goal_is_explained(goal, message):
    with pytest.raises(QueryError, match=message):
        answers(goal)
    assert answers("true") == [{}]


def test_values_must_fit_the_goal():
    with pytest.raises(QueryError, match="no variable Y"):
        answers("X = 1", {"Y": 1})
    with pytest.raises(QueryError, match="takes text"):
        answers("X = 1", {"X": {}})


def test_goals_stop_at_their_limits(monkeypatch):
    with pytest.raises(LimitError, match="inferences"):
        answers("repeat, fail")
    with pytest.raises(LimitError, match="10,000 answers"):
        answers("between(1, inf, X)")
    monkeypatch.setattr(limits, "READINGS", 5)
    with pytest.raises(LimitError, match="limit of 5 readings"):
        next(Query(CADENCES).solve("fail"))


def test_a_word_added_to_the_vocabulary_can_be_used(copy):
    copy.add("vocabulary.pl", "home(Chord) :- position(Chord, 0, 0).")
    assert answers("home(X)", grammar=copy) == [{"X": 4}]


def test_search_goes_on_past_a_bad_chart():
    charts = [*read_string("Dm7 G7 | C"), ChartError("bad"), *read_string("Dm7 Db7 | Cmaj7")]
    bad, found = jazzlogic.search("schema(Chord, S)", charts, {"S": "Dom-tritone"})
    assert bad is charts[1]
    assert found.chart.chords[found["Chord"]].symbol == "Db7"


def test_the_search_command(run, tmp_path):
    (tmp_path / "deep.txt").write_text("B7 | E7 | A7 | D7 | G7 | Cmaj7")
    (tmp_path / "plain.txt").write_text("G7 | Cmaj7")
    status, out, _ = run("search", "depth(Chord, N)", tmp_path, "--let", "N=5")
    assert (status, out.count("\n")) == (0, 1)
    assert "deep" in out and "Chord = 0 (B7, bar 1)" in out
    _, out, _ = run("search", "rule(N, 'Ton')", tmp_path / "plain.txt", "--format", "json")
    assert json.loads(out)["values"] == {"N": {"name": "node", "arguments": [1, 2]}}
    assert run("search", "nonsense(X)", tmp_path)[0] == 2


def test_the_query_command(run):
    assert run("query", "A7 Dm7 G7 C", "-w", "Dom Dom Dom Ton", "--count")[1] == "1\n"
    assert run("query", "G7 C", "-n", "3")[1].count("schema") == 3
    assert "Dm7 Dom" in run("query", "Dm7 G7", "--as", "D^D/C^{D|T}")[1]
    assert "K = (7^d)-(0^t)" in run("query", "G7 C", "--goal", "category(node(0,2), K)")[1]
    assert run("query", "D7 C", "-w", "Dom Ton")[0] == 1
