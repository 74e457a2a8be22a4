"""The supertagger's sums, against listing every sequence of tags."""

from itertools import pairwise, product

import numpy as np
import pytest
from scipy.special import logsumexp

from jazzlogic import Grammar, Model, paths
from jazzlogic.corpus import read_corpus
from jazzlogic.corpus.gold import derive
from jazzlogic.models.crf import CrfTagger, CrfWeights
from jazzlogic.models.key_guess import KeyGuesser
from jazzlogic.models.surface import Surface
from jazzlogic.parser import as_chart
from jazzlogic.training import crf
from jazzlogic.training.chains import Chains


def guess(piece):
    return Model().part("key", KeyGuesser).guess(Surface.of(piece))


@pytest.mark.parametrize("chords", ["C", "Dm7 G7", "Dm7 Db7 Cmaj7", "C Ebo7 F#+ B7"])
def test_marginals_against_brute_force(chords):
    grammar = Grammar()
    tagger = CrfTagger(Model().part("crf", CrfWeights), grammar)
    piece = grammar.look_up(as_chart(chords))
    surface = Surface.of(piece)
    rows = tagger.features(surface, guess(piece))
    emitted = tagger.emissions[rows].sum(axis=1) @ tagger.tags.shares.T
    offered = [[grammar.tags.index(entry.tag) for entry in word.entries] for word in piece.words]

    tags = np.array(list(product(*offered))).T
    scores = sum(emitted[chord, own] for chord, own in enumerate(tags))
    for chord, (left, right) in enumerate(pairwise(piece.words)):
        steps = tagger.transitions[(right.root - left.root) % 12]
        scores = scores + np.log(steps[tags[chord], tags[chord + 1]])
    chances = np.exp(scores - logsumexp(scores))
    wanted = [np.bincount(own, chances, len(grammar.tags)) for own in tags]

    assert tagger.marginals(piece, surface, rows) == pytest.approx(np.array(wanted), rel=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_likelihood_and_its_gradients_against_brute_force(seed):
    chance, size = np.random.default_rng(seed), 3
    roots = [chance.integers(12, size=length) for length in (3, 1, 4, 2)]
    rights = [chance.integers(size, size=len(chain)) for chain in roots]
    weights = chance.uniform(0.2, 2, len(roots))
    scores, transitions = chance.normal(size=(10, size)), chance.normal(size=(12, size, size))

    def listed_loss():
        value, start = 0.0, 0
        for chain, right, weight in zip(roots, rights, weights, strict=True):
            tags = np.array([right, *product(range(size), repeat=len(chain))])
            totals = scores[start + np.arange(len(chain)), tags].sum(axis=1)
            totals += transitions[np.diff(chain) % 12, tags[:, :-1], tags[:, 1:]].sum(axis=1)
            value += weight * (np.log(np.exp(totals[1:]).sum()) - totals[0])
            start += len(chain)
        return value

    value, *gradients = Chains(roots, np.concatenate(rights), weights).loss(scores, transitions)
    assert value == pytest.approx(listed_loss(), rel=1e-5)
    for table, gradient in zip((scores, transitions), gradients, strict=True):
        slopes, base = np.zeros_like(table), listed_loss()
        for cell in np.ndindex(table.shape):
            table[cell] += 1e-6
            slopes[cell] = (listed_loss() - base) / 1e-6
            table[cell] -= 1e-6
        assert gradient == pytest.approx(slopes, abs=1e-4)


def test_the_gradient_in_the_tied_parameters_against_finite_differences(monkeypatch):
    grammar, problems = Grammar(), []

    def capture(loss, size, *_):
        problems.append((loss, size))
        return np.zeros(size)

    monkeypatch.setattr(crf, "fit", capture)
    golds = [derive(grammar, song) for song in read_corpus(paths.ANNOTATED)[:4]]
    crf.train_crf(grammar, [crf.Example(gold, guess(gold.piece)) for gold in golds])
    ((loss, size),) = problems

    chance = np.random.default_rng(0)
    weights = chance.normal(0, 0.05, size)
    gradient = loss(weights)[1]
    live = np.flatnonzero(np.abs(gradient) > 0.05)
    # From the first emission weight to the last transition weight.
    for place in live[np.linspace(0, len(live) - 1, 25).astype(int)]:
        step = np.zeros(size)
        step[place] = 0.02
        slope = (loss(weights + step)[0] - loss(weights - step)[0]) / 0.04
        assert gradient[place] == pytest.approx(slope, rel=0.02, abs=0.003)
