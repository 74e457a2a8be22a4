"""How often the main key found is the one that a playlist states.

The charts in even places, counting from 0, are the tuning half, and the others are held out.
`tune` cross-validates inside the tuning half, `fit` rebuilds the shipped finder from that half,
and `measure` parses the held-out half with the shipped finder.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace

import jazzlogic
from jazzlogic import Chart, paths
from jazzlogic.models.main_key import PART, KeyOdds
from jazzlogic.training.main_key import train_key_finder

CREDIT = "Fitted to the stated keys of every second chart in iReal Pro's Jazz 1460 playlist."
FOLDS = 10


def cross_validated(charts: Sequence[Chart]) -> Iterator[bool]:
    grammar = jazzlogic.Grammar()
    for fold in range(FOLDS):
        others = [chart for place, chart in enumerate(charts) if place % FOLDS != fold]
        trees = train_key_finder(grammar, others)
        for chart in charts[fold::FOLDS]:
            yield KeyOdds(grammar.look_up(chart), trees).likeliest() == chart.key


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
        trees = train_key_finder(jazzlogic.Grammar(), tuning)
        jazzlogic.Model.of({PART: trees}, CREDIT).save(paths.KEY_MODEL)
    else:
        found = [jazzlogic.parse(replace(chart, key=None)).key for chart in held_out]
        report("held-out", [key == chart.key for key, chart in zip(found, held_out, strict=True)])


if __name__ == "__main__":
    main()
