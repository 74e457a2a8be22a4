"""The grammar alone knows the theory, and imports point one way."""

import ast
import re
from pathlib import Path

import pytest

import jazzlogic

PACKAGE = Path(jazzlogic.__file__).parent

# A part of the package may import only from those before it.
LAYERS = [
    *("errors", "limits", "paths", "files", "terminal", "workers", "executors"),
    *("charts", "solver", "corpus", "models", "analysis", "pipelines", "parser", "views", "batch"),
    *("training", "evaluation", "workbench", "cli", "__main__", "__init__"),
]
BACKWARD = {
    ("analysis/result.py", "views"),  # an analysis prints itself
}


def sources(suffix):
    files = sorted(PACKAGE.rglob(f"*{suffix}"))
    assert files
    return {file.relative_to(PACKAGE).as_posix(): file.read_text("utf-8") for file in files}


@pytest.fixture(scope="module")
def modules():
    return {file: list(ast.walk(ast.parse(text))) for file, text in sources(".py").items()}


@pytest.fixture(scope="module")
def theory():
    grammar = jazzlogic.Grammar()
    return {*grammar.schemata, *grammar.rules, *grammar.endings}


def imported(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_python_names_no_schema_rule_or_ending(modules, theory):
    found = []
    for file, nodes in modules.items():
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and node not in docstrings:
                # A name that is also a plain word counts only where it is the whole string.
                words = {node.value, *re.findall(r"\w+[-_][\w-]+", str(node.value))}
                found += [(file, node.lineno, name) for name in words & theory]
    assert found == []


def test_prolog_names_no_schema_rule_or_ending(theory):
    token = re.compile(r"""/\*.*?\*/|%[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w+""", re.DOTALL)
    found = [
        (file, word)
        for file, text in sources(".pl").items()
        for word in token.findall(text)
        if word.strip("'\"") in theory
    ]
    assert found == []


def test_imports_point_one_way(modules):
    backward = set()
    for file, nodes in modules.items():
        layer = file.split("/")[0].removesuffix(".py")
        assert layer in LAYERS
        for name in imported(nodes):
            package, part, *_ = f"{name}.".split(".")
            target = part if part in LAYERS else "__init__"
            if package == "jazzlogic" and LAYERS.index(target) > LAYERS.index(layer):
                backward.add((file, target))
    assert backward == BACKWARD


def test_only_the_bridge_imports_pyswip(modules):
    users = {
        file
        for file, nodes in modules.items()
        if any(name.startswith("pyswip") for name in imported(nodes))
    }
    assert users == {"solver/bridge.py"}
