"""Batches on the project's own worker processes."""

import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from multiprocessing import active_children
from pathlib import Path

import pytest
from saboteurs import process_id, rendered_unless_fatal, title_or_trouble

from jazzlogic import Parser, batch, read
from jazzlogic.cli import main
from jazzlogic.errors import ChartError, WorkerError
from jazzlogic.parser import as_chart
from jazzlogic.workers import spread

CHARTS = Path(__file__).parent.parent / "corpus" / "charts"
EAGER = "from jazzlogic import batch, cli; batch.SECONDS_ALONE = 0; cli.main()"


@pytest.fixture(autouse=True)
def workers_at_once(monkeypatch):
    monkeypatch.setattr(batch, "SECONDS_ALONE", 0)


@pytest.fixture
def parse(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["jazzlogic", "parse", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def titled(*titles):
    return [replace(as_chart("Dm7 G7 C"), title=title) for title in titles]


def test_the_output_is_the_same_for_any_number_of_jobs(parse):
    arguments = [CHARTS, "missing.txt", CHARTS, "--format", "json", "-n", 3]
    status, out, _ = alone = parse(*arguments)
    assert (status, out.count("\n")) == (1, 2 * len(read(CHARTS)) + 1)
    assert parse(*arguments, "--jobs", 2) == alone


def test_trouble_costs_one_chart():
    names = [str(number) for number in range(20)]
    charts = [*titled("Fatal", "Faulty", *names, "Fatal"), ChartError("bad"), *titled("Last")]
    fatal, faulty, *sound, again, bad, last = batch.analyse_all(
        Parser(), charts, title_or_trouble, jobs=2
    )
    assert (sound, str(bad), last) == (names, "bad", "Last")
    assert type(fatal) is type(again) is WorkerError
    assert str(fatal).startswith('"Fatal": a worker process died (signal 9)')
    assert str(faulty) == '"Faulty": an unexpected error: ZeroDivisionError()'


def test_a_batch_reads_only_so_far_ahead_and_leaves_no_worker():
    (chart,) = titled("Again")
    charts = iter([chart] * 1000)
    others = active_children()
    results = batch.analyse_all(Parser(), charts, process_id, jobs=2)
    assert os.getpid() not in set(islice(results, 20))
    results.close()
    assert len(list(charts)) > 800
    assert set(active_children()) <= set(others)


def test_a_short_batch_starts_no_worker(monkeypatch):
    monkeypatch.setattr(batch, "SECONDS_ALONE", 600)
    assert set(batch.analyse_all(Parser(), titled("A", "B"), process_id, jobs=2)) == {os.getpid()}


def test_spread_raises_what_a_job_raises():
    results = spread(int, ["1", "2", "three"], 2)
    assert list(islice(results, 2)) == [1, 2]
    with pytest.raises(ValueError, match="three"):
        next(results)


def test_spread_cannot_do_without_a_job():
    with pytest.raises(WorkerError, match="status 3"):
        list(spread(os._exit, [3, 3], 2))


def test_the_summary_tells_of_a_dead_worker(parse, tmp_path, monkeypatch):
    monkeypatch.setattr("jazzlogic.views.batch.rendered", rendered_unless_fatal)
    for number, title in enumerate(["First", "Fatal", "Last"]):
        (tmp_path / f"{number}.txt").write_text(f"Title: {title}\nG7 C")
    status, out, err = parse(tmp_path, "--format", "json", "--jobs", 2)
    assert ["error" in json.loads(line) for line in out.splitlines()] == [False, True, False]
    assert status == 1
    assert err.endswith("1 of 3 charts failed, 1 because a worker process died\n")


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda run: run.stdout.close(), 141),
        (lambda run: os.killpg(run.pid, signal.SIGINT), 130),
        (lambda run: run.kill(), -signal.SIGKILL),
    ],
    ids=["closed pipe", "Ctrl-C", "killed"],
)
def test_a_parallel_batch_stops_quietly(stop, status):
    with subprocess.Popen(
        [sys.executable, "-c", EAGER, "parse", *[CHARTS] * 2000, "--format=json", "--jobs=2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert json.loads(run.stdout.readline())["readings"]
        stop(run)
        _, err = run.communicate(timeout=60)  # an orphan would hold the pipes open
    assert (run.returncode, err.strip()) == (status, b"")


def test_ctrl_c_does_not_cut_a_line_short():
    with subprocess.Popen(
        [sys.executable, "-m", "jazzlogic", "parse", "Dm7 G7 C " * 300, "--format=json"],
        stdout=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        start = run.stdout.read(1)  # the line is longer than a pipe holds
        run.send_signal(signal.SIGINT)
        assert len(json.loads(start + run.stdout.read())["chords"]) == 900
    assert run.returncode == 130
