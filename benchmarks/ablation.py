"""What each part of the default pipeline adds, and what the corrected gold paths change.

CORPUS is the folder that holds the public corpus's `csv` and `reference` folders.
"""

import argparse
import json
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

import jazzlogic
from jazzlogic.corpus.metrics import Score, path_score
from jazzlogic.models.reranker import Reranker
from jazzlogic.training import crf, default
from jazzlogic.workers import all_cores

RHYTHM = ("length", "beat", "pair", "phrase", "period", "bars left", "share")


def without_columns(*names: str):
    kept = [own for own in crf.TEMPLATES if not any(column.startswith(names) for column in own)]
    return patch.object(crf, "TEMPLATES", kept)


ABLATIONS = {
    "the reranker": lambda: patch.object(default, "train_reranker", lambda _: Reranker(0, [], [])),
    "our own progressions": lambda: patch.object(default, "_own_progressions", lambda *_: []),
    "the guessed key": partial(without_columns, "to key", "minor"),
    "rhythm": partial(without_columns, *RHYTHM),
    "weighing features by songs": lambda: patch.object(
        crf, "breadth", lambda songs: np.full(songs.shape, 0.5)
    ),
}


def train_without(part, grammar, songs, held_out):
    with ABLATIONS[part]():
        return default.train_default(grammar, songs, held_out)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("corpus", type=Path)
    corpus = options.parse_args().corpus
    evaluate = partial(jazzlogic.evaluate, corpus / "csv", n=1, jobs=all_cores())
    whole = evaluate()
    print("| Without | Path F | Dependency F | p |\n|---|---|---|---|")
    print(f"| nothing | {whole.path.f:.2f} | {whole.dependencies.f:.2f} | |", flush=True)
    for part in ABLATIONS:
        less = evaluate(trainer=partial(train_without, part))
        chance = whole.against(replace(less, pipeline=part)).p_value
        print(
            f"| {part} | {less.path.f:.2f} | {less.dependencies.f:.2f} | {chance:.3f} |", flush=True
        )

    lines = (corpus / "reference" / "gold.jsonl").read_text().splitlines()
    published = Score()
    for gold, song in zip(map(json.loads, lines), whole.songs, strict=True):
        predicted = [point[1:] for point in song.predicted.path]
        published += path_score(gold.get("path_as_published") or gold["path"], predicted)
    print(f"\nAgainst the gold paths as published: {published.f:.2f}")


if __name__ == "__main__":
    main()
