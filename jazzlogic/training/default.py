"""Training the default pipeline's own parts: the key guesser, the supertagger and the reranker."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jazzlogic import paths
from jazzlogic.corpus import read_corpus
from jazzlogic.corpus.gold import Gold, derive
from jazzlogic.errors import CorpusError
from jazzlogic.models.crf import CrfWeights
from jazzlogic.models.key_guess import KeyGuesser
from jazzlogic.models.surface import Surface
from jazzlogic.pipelines.default import Supertagger
from jazzlogic.solver.grammar import Grammar
from jazzlogic.training.calibration import calibrate
from jazzlogic.training.crf import Example, train_crf
from jazzlogic.training.key_guess import train_key_guesser
from jazzlogic.training.reranker import train_reranker
from jazzlogic.training.variants import cut_short, with_turnaround

INNER_FOLDS = 4
TAIL = 6  # the chords of a variant that differ from its song, with a few before them


class Family(NamedTuple):
    """A song with its other endings. They always stay on one side of a split."""

    song: Gold
    turnaround: Gold | None = None
    cut: Gold | None = None


def train_default(
    grammar: Grammar, songs: Sequence[Gold], held_out: Sequence[Gold] = ()
) -> dict[str, object]:
    """The project's own progressions join in, but for any that is among `held_out`."""
    families = [
        Family(song, with_turnaround(grammar, song), cut_short(grammar, song)) for song in songs
    ]
    families += map(Family, _own_progressions(grammar, [*songs, *held_out]))
    cases = []
    for fold in range(INNER_FOLDS):
        rest = [family for at, family in enumerate(families) if at % INNER_FOLDS != fold]
        tagger = Supertagger(grammar, *_train_tagger(grammar, rest or families))
        for family in families[fold::INNER_FOLDS]:
            for gold in filter(None, (family.song, family.turnaround)):
                if evidence := tagger.evidence(gold.piece):
                    cases.append((gold, evidence))
    guesser, crf = _train_tagger(grammar, families)
    reranker = train_reranker(cases)
    calibration = calibrate(reranker, cases)
    return {"key": guesser, "crf": crf, "reranker": reranker, "calibration": calibration}


def _train_tagger(grammar: Grammar, families: Sequence[Family]) -> tuple[KeyGuesser, CrfWeights]:
    guesser = train_key_guesser(
        [gold for song, turnaround, _ in families for gold in (song, turnaround) if gold]
    )
    examples = []
    for family in families:
        for gold, weight in zip(family, (1.0, 1.0, 0.2), strict=True):
            if gold:
                start = 0 if gold is family.song else max(len(gold.piece.words) - TAIL, 0)
                examples.append(Example(gold, guesser.guess(Surface.of(gold.piece)), start, weight))
    return guesser, train_crf(grammar, examples)


def _own_progressions(grammar: Grammar, others: Sequence[Gold]) -> Iterator[Gold]:
    taken = {_changes(gold) for gold in others}
    for song in read_corpus(paths.ANNOTATED):
        try:
            gold = derive(grammar, song)
        except CorpusError:
            continue  # a user's grammar need not derive it
        if _changes(gold) not in taken:
            yield gold


def _changes(gold: Gold) -> tuple[tuple[int, str], ...]:
    words = gold.piece.words
    return tuple(((word.root - words[0].root) % 12, word.type) for word in words)
