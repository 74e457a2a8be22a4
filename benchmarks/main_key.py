"""How often the main key found is the one that a playlist states.

The charts in even places, counting from 0, are the tuning half, and the others are held out.
`tune` cross-validates inside the tuning half, `fit` rebuilds the shipped finder from that half,
and `measure` parses the held-out half with the shipped finder.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import jazzlogic
from jazzlogic import Chart, paths
from jazzlogic.models import main_key
from jazzlogic.models.trees import Trees
from jazzlogic.training.main_key import train_key_finder

CREDIT = (
    "Fitted to the stated keys of every second chart in iReal Pro's Jazz 1460 playlist, "
    "and to jazzlogic's own model-labelled tunes."
)
OWN_TUNES = Path(__file__).parents[1] / "corpus" / "keyed"
FOLDS = 10


def fitted(charts: Sequence[Chart]) -> Trees:
    return train_key_finder(jazzlogic.Grammar(), charts, jazzlogic.read(OWN_TUNES))


def agreements(charts: Sequence[Chart]) -> list[bool]:
    """Through a whole parse, since the reading has a say in the key."""
    return [jazzlogic.parse(replace(chart, key=None)).key == chart.key for chart in charts]


def cross_validated(charts: Sequence[Chart]) -> Iterator[bool]:
    for fold in range(FOLDS):
        trees = fitted([chart for place, chart in enumerate(charts) if place % FOLDS != fold])
        with patch.object(main_key, "shipped_trees", return_value=trees):
            yield from agreements(charts[fold::FOLDS])


def report(half: str, agreed: Sequence[bool]) -> None:
    right, count = sum(agreed), len(agreed)
    print(f"{half} half: {right} of {count} keys agree ({100 * right / count:.1f}%)")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("step", choices=("tune", "fit", "measure"))
    options.add_argument("playlist")
    chosen = options.parse_args()
    charts = jazzlogic.read(chosen.playlist)
    tuning, held_out = charts[::2], charts[1::2]
    if chosen.step == "tune":
        report("tuning", list(cross_validated(tuning)))
    elif chosen.step == "fit":
        jazzlogic.Model.of({main_key.PART: fitted(tuning)}, CREDIT).save(paths.KEY_MODEL)
    else:
        report("held-out", agreements(held_out))


if __name__ == "__main__":
    main()
