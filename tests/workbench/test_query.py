import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise, permutations

import pytest

import jazzlogic
from jazzlogic import Query, limits
from jazzlogic.errors import LimitError, QueryError
from jazzlogic.workbench.conditions import path_text


@pytest.fixture(scope="module", params=["C Dm7 G7 G9", "G7 Bo7 Co7 C"])
def listed(request):
    query = Query(request.param)
    return query, list(query.readings())


def agrees_with_listing(listed, condition):
    query, readings = listed
    narrower = query.where(condition)
    expected = {each.derivation for each in readings if narrower.admits(each)}
    assert narrower.count() == len(expected), condition
    assert {each.derivation for each in narrower.readings()} == expected, condition
    assert (narrower.best() is None) == (narrower.example() is None) == (not expected), condition
    return len(expected)


def test_count_is_the_number_listed_and_the_order_is_by_score(listed):
    query, readings = listed
    assert query.count() == len({each.derivation for each in readings}) == len(readings)
    scores = [each.score for each in readings]
    assert all(later <= earlier + 1e-3 for earlier, later in pairwise(scores))


def test_every_resolution_is_narrowed_exactly(listed):
    pairs = permutations(range(1, 5), 2)
    assert sum(agrees_with_listing(listed, f"{a} resolves to {b}") for a, b in pairs)


@pytest.mark.parametrize(
    "condition",
    [
        "2 is a tonic",
        "2 is not a dominant",
        "_ Dom* _ _",
        "uses coordination",
        "uses no development",
        "uses Dom-tritone; ending open",
    ],
)
def test_other_conditions_are_narrowed_exactly(listed, condition):
    agrees_with_listing(listed, condition)


def test_forms_and_paths_are_narrowed_exactly(listed):
    for reading in listed[1][:: len(listed[1]) // 12]:
        assert agrees_with_listing(listed, f"form {reading.logical_form}")
        assert agrees_with_listing(listed, f"path {path_text(reading)}")


def test_a_form_can_be_typed_in_ascii():
    form = r"form [(\x.leftonto(x) & \x.leftonto(x))(<0,0>)]"
    assert Query("G7 G9 C").where(form).best().chords[0].resolves_to == 2


def test_derivations_outnumber_readings():
    query = Query("A7 Dm7 G7 C").where("Dom Dom Dom Ton")
    assert (query.count(), query.count(normal_form=False)) == (1, 5)
    assert len({each.derivation for each in query.readings(normal_form=False)}) == 5


def test_with_no_condition_the_best_is_that_of_parse(tune):
    assert Query(tune).best() == jazzlogic.parse(tune).best


@pytest.mark.parametrize("condition", ["4 is Dom-tritone", "22 is a tonic", "4 resolves to 9"])
def test_a_whole_tune_can_be_constrained(tune, condition):
    query = Query(tune).where(condition)
    assert query.admits(query.best())
    assert all(0 < role.confidence <= 1 or role.alternative for role in query.best().chords)


def test_a_query_too_big_stops_at_its_limit(tune, monkeypatch):
    monkeypatch.setattr(limits, "QUERY_INFERENCES", 100_000)
    with pytest.raises(LimitError, match="limit of 100,000 inferences"):
        Query(tune).count()
    assert len(list(islice(Query(tune).readings(beam=True), 3))) == 3


def test_fragments_and_their_nodes():
    tree = next(Query("Abm7 Db7").fragments("Ab^D / Gb^{D|T}"))
    assert [(node.start, node.end, node.rule) for node in tree.walk()] == [
        (0, 2, "forward_composition"),
        (0, 1, "Dom"),
        (1, 2, "Dom"),
    ]
    assert tree.logical_form == "λx.leftonto(leftonto(x))"
    assert Query("Dm7 G7").count(category="Eb^T") == 0


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("G7 is Dom; F is Ton", "column 12: the chart has no chord F"),
        ("C is Ton", "C comes 2 times; write `chord 1` or `chord 3`"),
        ("chord 4 is Ton", "column 7: the chords are numbered from 1 to 3"),
        ("Ton Dom", "3 chords need as many schemata"),
        ("path (0,0)T 1,0", "column 13: expected a point"),
        ("G7 is dom", "did you mean Dom"),
        ("ending closd", "did you mean closed"),
        ("", "a condition is missing"),
    ],
)
def test_a_bad_condition_is_explained(condition, message):
    with pytest.raises(QueryError, match=message):
        Query("C G7 C").where(condition).count()


def test_queries_survive_threads_and_abandoned_iterators():
    query = Query("Em7 A7 Dm7 G7 C")
    abandoned = query.readings()
    first = next(abandoned)

    def work(_):
        return query.count(), next(query.readings()), len(next(query.solve("schema(_, S)")))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(8))) == {work(0)}
    assert next(abandoned) != first == pickle.loads(pickle.dumps(first))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_query_works_after_ctrl_c():
    """Any thread may get the signal, and then nothing wakes the main one."""
    script = """
import signal, threading, jazzlogic, jazzlogic.limits
jazzlogic.limits.GOAL_INFERENCES = 10**15
signal.signal(signal.SIGINT, signal.default_int_handler)
query = jazzlogic.Query("G7 C")
next(query.solve("true"))
try:
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    next(query.solve("repeat, fail"))
except KeyboardInterrupt:
    print([each["S"] for each in next(query.solve("schema(_, S)"))])
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=30, check=True
    )
    assert (done.stdout, done.stderr) == ("['Dom', 'Ton']\n", "")
