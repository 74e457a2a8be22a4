"""Runs the examples of README.md and docs/*.md, each page in order in its own scratch folder.

A `console` block has `$ command` lines for bash, each followed by its output, in which `...`
stands for any text. A command goes on after a backslash, and through a here-document. A `pycon`
block is a doctest. Blocks of any other kind are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

BLOCK = re.compile(r"^```(console|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(
    r"""^\$\ (?P<command>.*<<\ ?'?(?P<end>\w+)'?.*\n(?:.*\n)*?(?P=end)$ | (?:.*\\\n)*.*)\n
        (?P<output>(?:(?!\$\ ).*\n)*)""",
    re.MULTILINE | re.VERBOSE,
)


def blocks(page):
    text = page.read_text(encoding="utf-8")
    return [
        (found[1], found[2], text.count("\n", 0, found.start(2))) for found in BLOCK.finditer(text)
    ]


def run_console(block, where):
    for example in COMMAND.finditer(block):
        command, expected = example["command"], example["output"]
        output = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        ).stdout
        matches = doctest.OutputChecker().check_output(expected, output, FLAGS)
        assert matches, f"{where}\n$ {command}\nexpected:\n{expected}got:\n{output}"


def run_pycon(block, names, page, line):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), line)
    report = []
    doctest.DocTestRunner(optionflags=FLAGS).run(test, out=report.append, clear_globs=False)
    assert not report, "".join(report)
    names.update(test.globs)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch):
    for folder in ("corpus", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "80")
    names = {}
    for kind, block, line in blocks(page):
        if kind == "console":
            run_console(block, f"{page.name}, line {line + 1}")
        else:
            run_pycon(block, names, page, line)
