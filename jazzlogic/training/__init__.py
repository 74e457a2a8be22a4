"""Fitting the models to an annotated corpus."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from os import PathLike

from jazzlogic import pipelines
from jazzlogic.corpus import Song, read_corpus
from jazzlogic.corpus.gold import Gold, derive
from jazzlogic.errors import CorpusError, JazzLogicError, Place
from jazzlogic.files import StrPath
from jazzlogic.models.store import Model
from jazzlogic.pipelines import N_BEST
from jazzlogic.solver.grammar import Grammar, GrammarLike, as_grammar
from jazzlogic.training.default import train_default
from jazzlogic.training.hmm import train_hmmpath, train_tagger
from jazzlogic.training.pccg import train_pccg
from jazzlogic.training.perceptron import train_perceptron
from jazzlogic.workers import spread

Corpus = StrPath | Iterable[Song]
Parts = dict[str, object]

N_BEST_RANGE = range(10, 5001)

# What each pipeline needs trained, the slowest first.
_NEEDS = {
    "default": ("default", "hmmpath"),
    "pccg+rerank": ("pccg+rerank", "pccg"),
    "st+pccg+rerank": ("st+pccg+rerank", "pccg", "st"),
    "st+pccg+hmmpath": ("pccg", "st", "hmmpath"),
    "st+pccg": ("pccg", "st"),
    "pccg": ("pccg",),
    "hmmpath": ("hmmpath",),
}
_COUNTED = {"hmmpath": train_hmmpath, "st": train_tagger, "pccg": train_pccg}


def train(
    corpus: Corpus,
    pipeline: str = "default",
    *,
    grammar: GrammarLike = None,
    credit: str = "",
    n_best: int = N_BEST,
    jobs: int = 1,
    progress: Callable[[], None] = lambda: None,
) -> Model:
    """A model that serves one pipeline, or "all" of them. The same input gives the same bytes.

    `n_best` is the length of the lists that the `+rerank` pipelines rerank. `progress` is called
    once for each of `needs(pipeline)`.
    """
    wanted = needs(pipeline)
    check_n_best(n_best)
    grammar = as_grammar(grammar)
    songs = songs_of(grammar, corpus)
    parts: Parts = {}
    for trained in spread(partial(_train_afresh, grammar, songs, n_best), wanted, jobs):
        parts |= trained
        progress()
    return Model.of(parts, credit)


def needs(pipeline: str) -> tuple[str, ...]:
    """The separate pieces of training behind a pipeline."""
    if pipeline == "all":
        return tuple(dict.fromkeys(need for own in _NEEDS.values() for need in own))
    pipelines.check_name(pipeline)
    return _NEEDS[pipeline]


def train_parts(
    need: str,
    grammar: Grammar,
    songs: Sequence[Gold],
    held_out: Sequence[Gold] = (),
    n_best: int = N_BEST,
) -> Parts:
    """The parts of a model that meet one of a pipeline's `needs`."""
    if need == "default":
        return train_default(grammar, songs, held_out)
    if need in _COUNTED:
        return {need: _COUNTED[need](grammar, songs)}
    return {need: train_perceptron(grammar, songs, n_best, tagged="st" in _NEEDS[need])}


def songs_of(grammar: Grammar, corpus: Corpus) -> list[Song]:
    """The songs in order of id, once each is known to derive."""
    path = str(corpus) if isinstance(corpus, str | PathLike) else None
    songs = read_corpus(corpus) if isinstance(corpus, str | PathLike) else list(corpus)
    if not songs:
        raise CorpusError("the corpus has no songs", Place(path))
    for song in songs:
        if not isinstance(song, Song):
            raise CorpusError("give a corpus's path, or songs from jazzlogic.corpus.read_corpus")
        derive(grammar, song)
    return sorted(songs, key=lambda song: (int(song.id) if song.id.isdecimal() else -1, song.id))


def check_n_best(n_best: int) -> None:
    if n_best not in N_BEST_RANGE:
        least, most = N_BEST_RANGE[0], N_BEST_RANGE[-1]
        raise JazzLogicError(f"an n-best list must hold from {least} to {most:,} readings")


def _train_afresh(grammar: Grammar, songs: Sequence[Song], n_best: int, need: str) -> Parts:
    # A gold analysis is good only in the process that derived it.
    return train_parts(need, grammar, [derive(grammar, song) for song in songs], (), n_best)
