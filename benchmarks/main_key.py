"""How often the main key found is the one that a playlist states.

The charts in even places, counting from 0, are the tuning half, and the others are held out.
With --fit, the shipped key finder is first rebuilt from the tuning half.
"""

import argparse
from dataclasses import replace

import jazzlogic
from jazzlogic import paths
from jazzlogic.training.main_key import train_key_finder

CREDIT = "Fitted to the stated keys of every second chart in iReal Pro's Jazz 1460 playlist."


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("playlist")
    options.add_argument("--fit", action="store_true")
    options.add_argument("--half", choices=("tuning", "held-out"), default="held-out")
    chosen = options.parse_args()
    charts = jazzlogic.read(chosen.playlist)
    if chosen.fit:
        finder = train_key_finder(jazzlogic.Grammar(), charts[::2])
        jazzlogic.Model.of({"main key": finder}, CREDIT).save(paths.KEY_MODEL)
    half = charts[chosen.half == "held-out" :: 2]
    right = sum(jazzlogic.parse(replace(chart, key=None)).key == chart.key for chart in half)
    print(f"{chosen.half} half: {right} of {len(half)} keys agree ({100 * right / len(half):.1f}%)")


if __name__ == "__main__":
    main()
