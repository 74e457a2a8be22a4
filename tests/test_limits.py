"""Input past a limit, at a limit, or broken, and surroundings that are out of the ordinary."""

import io
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import jazzlogic
from jazzlogic import limits, paths, views
from jazzlogic.solver import bridge

COMMAND = [sys.executable, "-m", "jazzlogic", "parse"]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parse(*arguments, seconds=60, megabytes=2048, **variables):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))

    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | variables,
        preexec_fn=cap,
    )


def assert_refused(message, *arguments, **variables):
    done = parse(*arguments, seconds=10, megabytes=500, **variables)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
    assert message in done.stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("long.txt", b"| C G7 " * 9_000, "limit of 10,000"),
        ("deep.musicxml", b"<score-partwise>" + b"<a>" * 1_000_000, "limit of 100 levels"),
        ("deep.ls", b"(" * 900_000, "limit of 100 levels"),
        ("empty.txt", b"", "is empty"),
        ("binary.txt", bytes(range(256)) * 9, "binary data"),
    ],
    ids=["chords", "XML", "brackets", "empty", "binary"],
)
def test_a_file_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert_refused(message, name)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as sparse:
        sparse.truncate(2**32)
    assert_refused("limit of 32 MB", "huge.txt")


def test_too_many_readings_are_refused():
    done = parse("C", "-n", limits.READINGS + 1, seconds=10, megabytes=500)
    assert (done.returncode, "1<=x<=10000" in done.stderr) == (2, True)
    assert_refused("10,000 chords has a limit of 50 readings", "G7 C " * 5000, "-n", 51)


def test_the_longest_chart_is_parsed():
    done = parse("C " + "Dm7 G7 " * (limits.CHORDS // 2 - 1) + "C", "--format", "json")
    assert len(json.loads(done.stdout)["readings"][0]["chords"]) == limits.CHORDS


def test_the_most_readings_may_be_asked_for():
    readings = jazzlogic.parse("C F Em7 A7 Dm7 G7 C", limits.READINGS).readings
    assert len({reading.derivation for reading in readings}) == len(readings) > 1


@pytest.mark.parametrize("format", views.FORMATS)
def test_no_view_recurses_down_a_tree(deep, format):
    assert deep.render(format)


@pytest.fixture(scope="module")
def deep():
    """A chain of dominants that is longer than Python's stack is deep."""
    circle = "G7 C7 F7 Bb7 Eb7 Ab7 Db7 Gb7 B7 E7 A7 D7 "
    analysis = jazzlogic.parse(circle * 100 + "G")
    assert analysis.best.source == "grammar"
    return analysis


def reshaped(member):
    def damage(data):
        with (
            zipfile.ZipFile(io.BytesIO(data)) as old,
            zipfile.ZipFile(new := io.BytesIO(), "w") as to,
        ):
            for name in set(old.namelist()) - {member}:
                to.writestr(name, old.read(name))
            with to.open(member, "w") as array:
                np.save(array, np.load(io.BytesIO(old.read(member)))[:3])
        return new.getvalue()

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:1000] + bytes(byte ^ 255 for byte in data[1000:9000]) + data[9000:],
        reshaped("crf/emissions.npy"),
        reshaped("crf/codes.npy"),
        reshaped("crf/pairs.npy"),
    ],
    ids=["truncated", "flipped", "emissions", "codes", "pairs"],
)
def test_a_damaged_model_is_refused(tmp_path, damage):
    (tmp_path / "bad.model").write_bytes(damage(paths.MODEL.read_bytes()))
    assert_refused("damaged", "Dm7 G7 C", "--model", "bad.model")


def test_a_broken_grammar_is_refused(tmp_path):
    jazzlogic.init_grammar("broken")
    with (tmp_path / "broken" / "lexicon.pl").open("a") as lexicon:
        lexicon.write("schema(oops.\n")
    assert_refused("lexicon.pl, line", "C", "--grammar", "broken")


def test_a_missing_prolog_is_told():
    """pyswip also searches the system's folders, so an empty PATH would not hide it."""
    nowhere = {"LIBSWIPL_PATH": "missing/libswipl.so", "SWI_HOME_DIR": "missing"}
    assert_refused("apt install swi-prolog-nox", "C", **nowhere)


def test_the_locale_and_odd_paths_change_nothing(tmp_path):
    odd = tmp_path / 'it\'s "é" \\ ♭'
    jazzlogic.init_grammar(odd / "grammar")
    shutil.copytree(paths.MODEL.parent.parent, odd / "jazzlogic")
    (odd / "tune's.txt").write_text("Title: Après\nDm7 D♭7 CΔ", encoding="utf-8")
    arguments = odd / "tune's.txt", "--grammar", odd / "grammar"
    done = parse(*arguments, LC_ALL="C", PYTHONPATH=str(odd))
    assert (done.stderr, done.stdout) == ("", parse(*arguments).stdout)
    assert "Après" in done.stdout


def test_a_users_init_file_is_not_run(tmp_path):
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(
        ":- writeln(hello), set_prolog_flag(double_quotes, codes), op(200, xfy, /).\n"
    )
    done = parse("Dm7 G7 C", "--format", "json", XDG_CONFIG_HOME=str(tmp_path))
    assert (done.stderr, done.stdout) == ("", jazzlogic.parse("Dm7 G7 C").render("json"))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_calls_to_prolog_leave_no_memory_behind():
    def megabytes_after(calls):
        for _ in range(calls):
            bridge.call(f'=("{"x" * 10_000}")')
        with open("/proc/self/statm") as status:  # noqa: PTH123
            return int(status.read().split()[0]) * resource.getpagesize() >> 20

    before = megabytes_after(100)
    assert megabytes_after(2000) - before < 5


def test_ctrl_c_wakes_a_sleeping_goal():
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    bridge.call("=(1)")
    threading.Timer(0.2, signal.pthread_kill, (threading.get_ident(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        bridge.call("[_]>>sleep(120)")
    signal.signal(signal.SIGINT, usual)
    assert ThreadPoolExecutor(1).submit(bridge.call, "=(1)").result(timeout=60) == 1
