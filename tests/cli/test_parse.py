import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from jazzlogic.cli import main
from jazzlogic.corpus import read_corpus

COMMAND = [sys.executable, "-m", "jazzlogic", "parse"]


@pytest.fixture(autouse=True)
def tunes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "tunes"
    folder.mkdir()
    (folder / "a.txt").write_text("Title: First\n| Dm7 G7 | C |\n")
    (folder / "b.txt").write_text("Title: Broken\n| Dm7 Gxx |\n")
    (folder / "c.txt").write_text("Title: Last\n| Gm7 C7 | F |\n")
    return folder


@pytest.fixture
def parse(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["jazzlogic", "parse", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_chords_in_arguments(parse):
    status, out, err = parse("Dm7", "G7", "Cmaj7")
    assert (status, err) == (0, "")
    assert "ii–V–I in C" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tunes/b.txt", "--format", "json"], "line 2, column 7"),
        (["missing.txt"], "no such file"),
        (["C", "--model", "missing"], "missing"),
        (["C", "--reading", "9999"], "no reading 9999"),
        (["C", "-o", "missing/out.json"], "cannot be written"),
        (["tunes", "--title", "Lost"], "no tune is called"),
        (["tunes", "--format", "svg"], "-o FOLDER/"),
    ],
)
def test_bad_input_gets_one_message(parse, arguments, message):
    status, out, err = parse(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_batch_goes_on_past_a_bad_chart(parse):
    status, out, err = parse("tunes", "--format", "json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line["title"] for line in lines] == ["First", "Broken", "Last"]
    assert (status, set(lines[1])) == (1, {"title", "error"})
    assert err.endswith("1 of 3 charts failed\n")


def test_a_batch_with_nothing_readable_leaves_the_old_output(parse, tmp_path):
    (tmp_path / "out.json").write_text("old")
    assert parse("tunes/b.txt", "missing.txt", "-o", "out.json")[0] == 2
    assert (tmp_path / "out.json").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["out.json", "tunes"]


def test_title_and_n(parse, tunes):
    (tunes / "c.txt").write_text("Title: Last\n" + "C F Em7 Am7 Dm7 G7 " * 4)
    data = json.loads(parse("tunes", "--title", "last", "-n", "2", "--format", "json")[1])
    assert (data["title"], len(data["readings"])) == ("Last", 2)


@pytest.mark.parametrize(
    ("name", "start"), [("x.SVG", "<svg"), ("x.tex", "\\documentclass"), ("x.out", "First")]
)
def test_the_suffix_chooses_the_format(parse, tmp_path, name, start):
    assert parse("tunes/a.txt", "-o", name) == (0, "", "")
    assert (tmp_path / name).read_text().startswith(start)


def test_a_batch_is_one_table_or_one_corpus(parse):
    assert parse("tunes", "--format", "csv")[1].count("title,") == 1
    parse("tunes", "--format", "annotation", "-o", "corpus.txt")
    assert [song.id for song in read_corpus("corpus.txt")] == ["First", "Last"]


def test_a_folder_gets_a_file_for_each_chart(parse, tunes, tmp_path):
    (tunes / "b.txt").write_text("Title: ../First\nC")
    (tunes / "c.txt").write_text("Title: Index\nC")
    assert parse("tunes", "--format", "html", "-o", "site/")[0] == 0
    names = {path.name for path in (tmp_path / "site").iterdir()}
    assert names == {"first.html", "first_2.html", "index_2.html", "index.html"}


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("tunes/a.txt", "tunes/../tunes/a.txt"),
        ("tunes/a.txt", "link.txt"),
        ("tunes", "tunes/first.txt"),
        ("tunes", "tunes/out/"),
        ("tunes/first.txt", "tunes/"),
    ],
)
def test_an_output_never_replaces_an_input(parse, tunes, tmp_path, source, output):
    (tmp_path / "link.txt").symlink_to(tunes / "a.txt")
    (tunes / "first.txt").write_text("C")
    before = {path: path.read_text() for path in tunes.iterdir()}
    status, _, err = parse(source, "-o", output)
    assert (status, "input" in err) == (2, True)
    assert {path: path.read_text() for path in tunes.iterdir()} == before


def test_a_failed_write_leaves_the_old_file_whole(parse, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "out.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    status, _, err = parse("C", "-o", "out.txt")
    assert (status, "no space left" in err) == (2, True)
    assert (tmp_path / "out.txt").read_text() == "old"


def test_an_ambiguous_spelling_is_told_in_any_format(parse):
    assert "can also mean" in parse("G7+ C")[1]
    assert "can also mean" in parse("G7+ C", "--format", "csv")[2]


@pytest.mark.parametrize("format", ["text", "json"])
def test_standard_input_needs_no_other_view(format):
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    script += "from jazzlogic.cli import main; main()"
    command = [sys.executable, "-c", script, "parse", "-", "--format", format]
    done = subprocess.run(command, input="Dm7 G7 C", capture_output=True, text=True, check=True)
    assert "V7" in done.stdout
    heavy = {"rich", "jinja2", "jazzlogic.views.pictures", "jazzlogic.views.figures"}
    assert not heavy & set(done.stderr.split())


def on_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        seen = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
            while part := screen.read(4096):
                seen += part
    return seen.decode()


def test_a_terminal_gets_colour_unless_it_is_refused():
    assert "\x1b[" in on_terminal("G7 C")
    assert "\x1b[" not in on_terminal("G7 C", NO_COLOR="1")


def test_a_terminal_shows_a_batchs_progress():
    assert "Analysing" in on_terminal("tunes", "-o", "out.json")


@pytest.mark.parametrize(
    ("stop", "status"),
    [(lambda run: run.stdout.close(), 141), (lambda run: run.send_signal(signal.SIGINT), 130)],
    ids=["closed pipe", "Ctrl-C"],
)
def test_a_batch_stops_quietly(stop, status):
    with subprocess.Popen(
        [*COMMAND, *["tunes/a.txt"] * 2000, "--format", "json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        assert json.loads(run.stdout.readline())["title"] == "First"
        stop(run)
        _, err = run.communicate(timeout=30)
    assert (run.returncode, err.strip()) == (status, b"")
