"""The package as a user gets it: built, installed away from the checkout, and run there."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
pytestmark = pytest.mark.install


def run(*command, cwd, status=0, **changes):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=environment | changes, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def files(folder):
    found = (file for file in (ROOT / folder).rglob("*") if file.is_file())
    return {file.relative_to(ROOT).as_posix() for file in found if "__pycache__" not in file.parts}


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def scripts(request, tmp_path_factory):
    """The commands of a new environment, which borrows this one's libraries but not jazzlogic."""
    if request.param == "wheel":
        source = request.getfixturevalue("dist")[1]
    elif shutil.which("git") and (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this is no git checkout")
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=True)
    # A folder named in a .pth file has its own left unread, and with them the editable install.
    libraries = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text("\n".join(libraries))
    options = "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"
    run(home / "bin/python", "-m", "pip", "install", *options, source, cwd=home)
    return home / "bin"


def test_the_wheel_holds_the_package_and_its_data_and_nothing_else(dist):
    with zipfile.ZipFile(dist[1]) as wheel:
        names = set(wheel.namelist())
    about = {name for name in names if ".dist-info/" in name}
    data = {f"jazzlogic/data/{name}" for name in files("grammar") | files("corpus/annotated")}
    assert names - about == files("jazzlogic") | data
    assert any(name.endswith("/LICENSE") for name in about)
    kinds = ".py .pl .suite .txt .model .lark .json .html .css .js .typed"
    assert {Path(name).suffix for name in names - about} <= set(kinds.split())


def test_the_sdist_holds_the_project_and_nothing_else(dist):
    with tarfile.open(dist[0]) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    folders = "benchmarks", "corpus", "docs", "examples", "grammar", "jazzlogic", "tests"
    top = {".gitignore", "LICENSE", "PKG-INFO", "README.md", "pyproject.toml", "run"}
    assert names == top.union(*map(files, folders))


def test_it_needs_nothing_from_the_checkout(scripts, tmp_path):
    script = "from jazzlogic.paths import *; print(GRAMMAR, ANNOTATED, MODEL, sep='\\n')"
    printed = run(scripts / "python", "-c", script, cwd=tmp_path).stdout.splitlines()
    assert [Path(line).is_relative_to(scripts.parent) for line in printed] == [True] * 3


def test_parse(scripts, tmp_path):
    command = scripts / "jazzlogic", "parse", "Dm7 G7 | Cmaj7"
    assert "ii7" in run(*command, cwd=tmp_path).stdout
    assert "<svg" in run(*command, "--format", "html", cwd=tmp_path).stdout


def test_a_new_grammar_passes_its_suites(scripts, tmp_path):
    run(scripts / "jazzlogic", "grammar", "init", "mine", cwd=tmp_path)
    done = run(scripts / "jazzlogic", "grammar", "test", "mine", cwd=tmp_path)
    assert " passed" in done.stdout


def test_a_trained_model_parses(scripts, tmp_path):
    corpus = shutil.copy(ROOT / "corpus/annotated/blues.txt", tmp_path)
    command = scripts / "jazzlogic"
    run(command, "train", "--corpus", corpus, "-o", "my.model", "--jobs", "1", cwd=tmp_path)
    options = "--model", "my.model", "--format", "json"
    done = run(command, "parse", "Dm7 G7 | Cmaj7", *options, cwd=tmp_path)
    assert json.loads(done.stdout)["readings"][0]["logical_form"] == "[leftonto(leftonto(<0,0>))]"
