"""Worked examples: Ong (2015), Granroth-Wilding and Steedman (2012), and the endings."""

import pytest

import jazzlogic
from jazzlogic.corpus import Label, Song
from jazzlogic.corpus.gold import derive
from jazzlogic.parser import as_chart
from jazzlogic.solver.meaning import constituents


def analysed(chords, labels, ending=None):
    """In `labels`, ( follows the last chord of one conjunct and ) that of the next."""
    marked = tuple(Label(text.strip("()"), "(" in text, ")" in text) for text in labels.split())
    return derive(jazzlogic.Grammar(), Song("1", as_chart(chords), marked, ending))


def form(gold):
    return gold.meaning.logical_form.replace("leftonto", "L").replace("rightonto", "R")


def path(gold):
    return " ".join(f"({x},{y}){function}" for _, x, y, function in gold.meaning.path)


def heads(gold):
    return {arc.point: arc.head for arc in gold.meaning.dependencies}


PUBLISHED = {
    "Ong, Figure 2.8": (
        "C Dm7 G7 C",
        "Ton Dom Dom Ton",
        "[<0,0>, L(L(<0,0>))]",
        "(0,0)T (2,0)D (1,0)D (0,0)T",
        [None, 2, 3, None],
    ),
    "Ong, Figure 2.9": (
        "VI7 IIm7 V7 IIm7 V7 I",
        "Dom Dom Dom( Dom Dom) Ton",
        "[(λx.L(L(L(x))) ∧ λx.L(L(x)))(<0,0>)]",
        "(3,0)D (2,0)D (1,0)D (2,0)D (1,0)D (0,0)T",
        [1, 2, 5, 4, 5, None],
    ),
    "Ong, Figure 2.11": (
        "C A7 D7 G7 C",
        "Ton Dom Dom Dom Ton",
        "[<0,0>, L(L(L(<0,0>)))]",
        "(0,0)T (-1,1)D (-2,1)D (-3,1)D (-4,1)T",
        [None, 2, 3, 4, None],
    ),
    "2012, two cadences with one resolution": (
        "C Dm7 G7 A7 Dm7 G7 C",
        "Ton Dom Dom( Dom Dom Dom) Ton",
        "[<0,0>, (λx.L(L(x)) ∧ λx.L(L(L(x))))(<0,0>)]",
        "(0,0)T (2,0)D (1,0)D (3,0)D (2,0)D (1,0)D (0,0)T",
        [None, 2, 6, 4, 5, 6, None],
    ),
    # The E is not the one nearest to G, since both G7s must be the same point.
    "2012, Figure 6": (
        "G7 E7 A7 Dm7 G7 C",
        "Dom( Dom Dom Dom Dom) Ton",
        "[(λx.L(x) ∧ λx.L(L(L(L(x)))))(<0,0>)]",
        "(1,0)D (4,0)D (3,0)D (2,0)D (1,0)D (0,0)T",
        [5, 2, 3, 4, 5, None],
    ),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_published_example(name):
    chords, labels, logical_form, points, resolutions = PUBLISHED[name]
    gold = analysed(chords, labels)
    assert form(gold) == logical_form
    assert path(gold) == points
    assert heads(gold) == dict(enumerate(resolutions))
    assert gold.derivation in [
        reading.derivation for reading in jazzlogic.parse(chords, 5).readings
    ]


def test_the_categories_of_ongs_figure_2_8():
    gold = analysed("C Dm7 G7 C", "Ton Dom Dom Ton")
    (tree,) = constituents(jazzlogic.Grammar(), gold.piece, gold.derivation)
    assert [(node.rule, node.category.text) for node in tree.walk()] == [
        ("development", "C^T"),
        ("Ton", "C^T"),
        ("forward_application", "D^D-C^T"),
        ("forward_composition", "D^D/C^{D|T}"),
        ("Dom", "D^D/G^{D|T}"),
        ("Dom", "G^D/C^{D|T}"),
        ("Ton", "C^T"),
    ]


def test_coordinations_of_coordinations_flatten():
    gold = analysed("G7 Db7 Bb7 C", "Dom( Dom-tritone)( Dom-backdoor) Ton")
    assert form(gold) == "[(λx.L(x) ∧ λx.L(x) ∧ λx.L(x))(<0,0>)]"


def test_a_modifier_belongs_to_its_neighbours_point():
    gold = analysed("C F Gm7 G7 Co7 C", "Ton Colour-IVb Dom-Rep Dom Pass-I Ton")
    assert gold.meaning.owners == (0, 0, 2, 2, 4, 4)
    assert heads(gold) == {0: None, 2: 4, 4: None}


def test_a_plagal_cadence_moves_right():
    gold = analysed("C Bb F C", "Ton Subdom Subdom Ton")
    assert form(gold) == "[<0,0>, R(R(<0,0>))]"
    assert path(gold) == "(0,0)T (-2,0)S (-1,0)S (0,0)T"


def test_a_turnaround_resolves_to_the_start_but_its_path_need_not_close():
    gold = analysed("C A7 Dm7 G7", "Ton Dom Dom Dom", "turnaround")
    assert form(gold) == "[<0,0>, L(L(L(start)))]"
    assert path(gold) == "(0,0)T (-1,1)D (-2,1)D (-3,1)D"
    assert heads(gold)[3] == 0


def test_an_implied_tonic_adds_no_point():
    gold = analysed("Gm7 C7", "Dom Dom", "open")
    assert form(gold) == "[L(L(implied(<3,2>)))]"
    assert path(gold) == "(1,0)D (0,0)D"
    assert heads(gold) == {0: 1, 1: None}
