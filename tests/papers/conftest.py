import pytest

import jazzlogic
from jazzlogic import paths
from jazzlogic.corpus import read_corpus
from jazzlogic.corpus.gold import derive


@pytest.fixture(scope="session")
def grammar():
    return jazzlogic.Grammar()


@pytest.fixture(scope="session")
def golds(grammar):
    return [derive(grammar, song) for song in read_corpus(paths.ANNOTATED)]


@pytest.fixture(scope="session")
def model():
    """Every pipeline, trained on the project's own progressions."""
    return jazzlogic.train(paths.ANNOTATED, "all", n_best=10)
