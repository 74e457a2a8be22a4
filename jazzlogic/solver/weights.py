"""Python's side of weights.pl, the chart's scorer for a model over derivations."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from jazzlogic.solver import bridge
from jazzlogic.solver.bridge import atom, listed
from jazzlogic.solver.grammar import Grammar

Event = Sequence[Any]  # the name and arguments of an event, as weights.pl lists them


class Scorer:
    """Smoothed probabilities from counted events. `closure` is what the chart takes."""

    def __init__(
        self, grammar: Grammar, counts: Iterable[tuple[Event, int]], strength: float
    ) -> None:
        bridge.consult(Path(__file__).with_suffix(".pl"))
        events = listed(f"{_term(event)}-{count:d}" for event, count in counts)
        arguments = f"{grammar.module},{strength:f},{events}"
        self._name = "model" + hashlib.blake2b(arguments.encode(), digest_size=8).hexdigest()
        bridge.call(f"weights:learned({self._name},{arguments})")
        self.closure = f"weights:weight({self._name})"

    def weights(self, events: Iterable[Event]) -> list[float]:
        """The log-probability of each event."""
        return list(bridge.call(f"weights:weights({self._name},{listed(map(_term, events))})"))


def _term(event: Event) -> str:
    match event:
        case ("tree", rule, parent, left, right, step):
            return f"tree({atom(rule)},{_shape(parent)},{_shape(left)},{_shape(right)},{step:d})"
        case ("right_leaf", rule, shape):
            return f"right_leaf({atom(rule)},{_shape(shape)})"
        case ("leaf" | "top" | "node" as kind, shape):
            return f"{kind}({_shape(shape)})"
    raise ValueError(f"{event!r} is no event")


def _shape(text: str) -> str:
    return f"shape({atom(text)})"
