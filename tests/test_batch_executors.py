"""`Parser.parse_many`, on executors that the caller brings."""

import os
import pickle
import shutil
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context

import pytest

from jazzlogic import Analysis, JazzLogicError, Parser, init_grammar
from jazzlogic.errors import ChartError, LimitError, WorkerError

CHARTS = ["Dm7 G7 C", "Gxx", ChartError("unreadable"), *["Cm7 F7 | Bb", "Am7 Ab7 | G"] * 10]


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    """Its grammar has a name of its own for a schema, and is nowhere on disk."""
    folder = tmp_path_factory.mktemp("edited") / "grammar"
    init_grammar(folder)
    lexicon = folder / "lexicon.pl"
    text = lexicon.read_text(encoding="utf-8")
    lexicon.write_text(text.replace("'Dom-tritone'", "'Flat-two'"), encoding="utf-8")
    edited = Parser(folder)
    shutil.rmtree(folder)
    return edited


def check(parser, executor):
    first, bad, unreadable, *rest = parser.parse_many(CHARTS, 2, executor)
    assert (type(bad), str(unreadable)) == (ChartError, "unreadable")
    expected = [parser.parse(chart, 2) for chart in (CHARTS[0], *CHARTS[3:])]
    assert [first, *rest] == expected
    theirs, ours = rest[-1], expected[-1]
    assert "Flat-two" in {node.rule for node in theirs.trees()[0].walk()}
    assert (hash(theirs), theirs.render("derivation")) == (hash(ours), ours.render("derivation"))
    assert pickle.loads(pickle.dumps(theirs)) == ours


def test_without_an_executor(parser):
    check(parser, None)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("kind", ["threads", "fork", "spawn", "forkserver"])
def test_the_standard_executors(parser, kind):
    pool = ThreadPoolExecutor(2) if kind == "threads" else ProcessPoolExecutor(2, get_context(kind))
    with pool:
        check(parser, pool)


def test_a_dask_cluster(parser, tmp_path):
    distributed = pytest.importorskip("distributed", reason="install jazzlogic[dask]")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
    )
    with cluster, distributed.Client(cluster) as client:
        check(parser, client.get_executor())


def test_it_reads_only_so_far_ahead(parser):
    charts = iter(["G7 C"] * 1000)
    with ThreadPoolExecutor(2) as pool:
        results = parser.parse_many(charts, executor=pool, tasks=2)
        assert [type(result) for result in islice(results, 3)] == [Analysis] * 3
    assert len(list(charts)) > 900


def test_a_task_that_is_lost_costs_one_chart(parser):
    class Choosy(ThreadPoolExecutor):
        def submit(self, function, work, chunk):
            if "F7" not in chunk:
                return super().submit(function, work, chunk)
            future = Future()
            future.set_exception(OSError("the worker has gone"))
            return future

    with Choosy() as pool:
        results = list(parser.parse_many(["C", "F7", "G7 C"], executor=pool))
    assert list(map(type, results)) == [Analysis, WorkerError, Analysis]
    assert [len(result.chart.chords) for result in results[::2]] == [1, 2]


def test_a_broken_executor_ends_the_batch(parser):
    pool = ProcessPoolExecutor(1, get_context("spawn"), partial(os._exit, 1))
    with pool, pytest.raises(WorkerError, match="stopped working"):
        list(parser.parse_many(["C"], executor=pool))


def test_bad_arguments_are_refused_at_the_call(parser):
    with pytest.raises(LimitError):
        parser.parse_many(["C"], 0)
    with pytest.raises(JazzLogicError, match="collection"):
        parser.parse_many("Dm7 G7 C")
