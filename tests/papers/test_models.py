import math
from itertools import islice, pairwise, product

import numpy as np
import pytest
from scipy import sparse

from jazzlogic.models.hmm import Hmm, Trellis
from jazzlogic.models.hmmpath import State, points_of, states_of
from jazzlogic.models.pccg import PccgCounts
from jazzlogic.models.perceptron import candidates
from jazzlogic.models.surface import Surface
from jazzlogic.parser import as_chart
from jazzlogic.pipelines import pccg
from jazzlogic.solver.chart import UNPRUNED, build_forest, whole_lexicon
from jazzlogic.solver.meaning import constituents
from jazzlogic.solver.space import space_of
from jazzlogic.training import perceptron
from jazzlogic.training.perceptron import Ranking, averaged_weights


@pytest.mark.parametrize("length", [1, 2, 5])
def test_the_trellis_against_brute_force(length):
    random = np.random.default_rng(length)
    local, steps = random.random((length, 3)), random.random((3, 3))
    local[0, 1] = 0
    weights = {
        path: local[range(length), path].prod() * math.prod(steps[step] for step in pairwise(path))
        for path in product(range(3), repeat=length)
    }
    total, shares = sum(weights.values()), np.zeros_like(local)
    for path, weight in weights.items():
        shares[range(length), path] += weight / total
    ranked = sorted(filter(weights.get, weights), key=weights.get, reverse=True)

    trellis = Trellis(local, steps)
    assert trellis.posteriors()[0] == pytest.approx(math.log(total))
    assert trellis.posteriors()[1] == pytest.approx(shares)
    for n in (1, 7, 1000):
        wanted = [(pytest.approx(math.log(weights[path])), list(path)) for path in ranked[:n]]
        assert trellis.best(n) == wanted


@pytest.mark.parametrize("part", ["hmmpath", "st"])
def test_an_hmm_holds_distributions(model, part):
    hmm = model.part(part, Hmm)
    assert hmm.steps.sum(axis=1) == pytest.approx(1)
    assert hmm.emissions[:12].sum(axis=(0, 1)) == pytest.approx(1)


def test_hmmpath_states_can_express_every_gold_path(grammar, golds):
    space, seen = space_of(grammar), set()
    for gold in golds:
        named = {point.chord: point for point in gold.meaning.path}
        points = [named[owner] for owner in gold.meaning.owners]
        roots = [entry.category.root for entry in gold.entries]
        states = states_of(space, gold.piece, points, roots)
        rebuilt = [point[1:] for point, _ in points_of(space, gold.piece, states)]
        assert rebuilt == [point[1:] for point in points]
        seen.update(states)
    assert State("D", 6, 0, 0) in seen  # a tritone substitute
    assert any(state.x or state.y for state in seen)  # a jump to another block


@pytest.mark.parametrize("chords", ["G7 C", "Dm7 G7 C", "C Ebo7 G7"])
def test_the_pccg_against_scoring_every_derivation(grammar, model, monkeypatch, chords):
    monkeypatch.setattr(pccg, "BEAMS", [UNPRUNED])
    parser = pccg.PccgParser(grammar, model.part("pccg", PccgCounts), None)
    piece = grammar.look_up(as_chart(chords))
    leaves = parser.pccg.lexical_weights(piece, Surface.of(piece))
    weights = parser.pccg.scorer.weights

    def score(derivation):
        trees = constituents(grammar, piece, derivation)
        choices = [step for step in derivation.steps if isinstance(step, int)]
        total = sum(row[choice] for row, choice in zip(leaves, choices, strict=True))
        total += math.log(max(parser.pccg.endings[derivation.ending], 0.05))
        total += sum(weights(zip(["top", "node"], [t.category.shape for t in trees], strict=False)))
        for node in (node for tree in trees for node in tree.walk() if node.children):
            left, right = (child.category for child in node.children)
            step = (right.root - left.root) % 12
            event = "tree", node.rule, node.category.shape, left.shape, right.shape, step
            expansion, leaf = weights([event, ("leaf", right.shape)])
            total += expansion - leaf * (node.rule not in ("development", "coordination"))
        return total

    everything = build_forest(grammar, piece, whole_lexicon(piece))
    scores = [score(everything.derivation(edges)) for _, edges in everything.ranked()]
    found = [score for score, _ in islice(parser.forest(piece).ranked(), len(scores) + 1)]
    assert found == pytest.approx(sorted(scores, reverse=True), abs=1e-4)


def test_ongs_features_count_from_the_last_tonic(grammar, model):
    parser = pccg.PccgParser(grammar, model.part("pccg", PccgCounts), None)
    piece = grammar.look_up(as_chart("Fm7 Bb7 Ebmaj7"))
    [best] = candidates(grammar, piece, parser.forest(piece), 1)
    grams = ["Dom", "D > T", "#2 > root", "<2,0> > <1,0> > <0,0>", "+7 D > +0 T > root"]
    assert [best.features[gram] for gram in grams] == [2, 1, 1, 1, 1]


def test_the_perceptron_learns_to_overrule_the_parser():
    features = sparse.csr_array([[0.0, 0], [1, 0], [0, 1]])
    ranking = Ranking(np.array([0, -0.5, -0.1]), np.array([1, 0, 2]), features)
    weights = averaged_weights([ranking] * 3, 2)
    assert np.argmax(ranking.scores + features @ weights) == 1


def test_training_lists_come_from_parsers_that_never_saw_the_song(grammar, golds, monkeypatch):
    trained, parsed = [], []
    train, rank = perceptron.train_pccg, perceptron._ranking

    def note_training(grammar, songs):
        trained[:] = songs
        return train(grammar, songs)

    def note_list(song, *rest):
        parsed.append(song in trained)
        return rank(song, *rest)

    monkeypatch.setattr(perceptron, "train_pccg", note_training)
    monkeypatch.setattr(perceptron, "_ranking", note_list)
    assert perceptron.train_perceptron(grammar, golds[:4], 50, tagged=True).n_best == 50
    assert parsed == [False] * 4
