import re
import shutil
import subprocess

import pytest

import jazzlogic
from jazzlogic.views.figures import figures
from jazzlogic.views.lettering import cells
from jazzlogic.views.outline import Outline


def test_the_papers_layout(annotated):
    assert annotated("Dm7 G7 C", "Dom Dom Ton").render("derivation").splitlines() == [
        "(1) bars 1–3",
        "     Dm7              G7              C",
        "───────────Dom  ───────────Dom  ───────────Ton",
        " D^D/G^{D|T}     G^D/C^{D|T}         C^T",
        "λx.leftonto(x)  λx.leftonto(x)     [<0,0>]",
        "────────────────────────────>B",
        "         D^D/C^{D|T}",
        "   λx.leftonto(leftonto(x))",
        "─────────────────────────────────────────────>",
        "                   D^D-C^T",
        "         [leftonto(leftonto(<0,0>))]",
        "",
        "With the ending closed, the logical form is",
        "[leftonto(leftonto(<0,0>))]",
    ]


@pytest.mark.parametrize("width", [40, 80])
def test_it_fits_the_terminal(analysis, width):
    assert max(map(cells, analysis.render("derivation", width=width).splitlines())) <= width


@pytest.mark.parametrize("columns", [2, 5])
def test_figures_hold_each_step_of_the_derivation_once(sample, columns):
    analysis = sample("standard")
    cut = figures(Outline(analysis, analysis.best), columns)
    nodes = [node for figure in cut for node in figure.nodes]
    chords = sorted(node.chord for node in nodes if node.chord is not None)
    rules = sum(node.level > 0 for node in nodes) + sum(len(figure.joins) for figure in cut)
    assert chords == list(range(len(analysis.chart.chords)))
    assert len(chords) + rules == len(analysis.best.derivation.steps)
    assert max(figure.columns for figure in cut) <= columns


def test_latex_holds_no_command_of_the_users(sample):
    tex = sample("markup").render("latex")
    assert tex.isascii()
    assert not re.search(r"\\input|\\bye", tex)
    assert r"\$a\^{}b\$" in tex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex")
@pytest.mark.parametrize("name", ["markup", "gaps and metres"])
def test_latex_compiles(sample, name, tmp_path):
    (tmp_path / "a.tex").write_text(sample(name).render("latex"))
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout


def ask_prolog(analysis, goal, folder):
    (folder / "a.pl").write_text(analysis.render("prolog"))
    command = ["swipl", "-q", "-g", f"reading(Title, 1, Facts), {goal}", "-t", "halt", "a.pl"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_prolog_loads_and_keeps_the_title(analysis, tmp_path):
    codes = ask_prolog(analysis, "Facts = [_|_], atom_codes(Title, C), print(C)", tmp_path)
    assert "".join(chr(int(code)) for code in re.findall(r"\d+", codes)) == (analysis.title or "")


def test_the_grammar_finds_the_same_path_in_the_exported_term(coordinated, tmp_path):
    goal = (
        f"use_module('{jazzlogic.Grammar().folder}/grammar'), "
        "memberchk(logical_form(Form), Facts), path(Form, Cadences), "
        "forall((member(cadence(_, Ps), Cadences), member(point(N, (X, Y), _, _, _), Ps)), "
        "format('~d ~d ~d~n', [N, X, Y]))"
    )
    points = ask_prolog(coordinated, goal, tmp_path).splitlines()
    assert points == [f"{chord} {x} {y}" for chord, x, y, _ in coordinated.best.path]
