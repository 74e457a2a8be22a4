"""The named pipelines. Each is made of the same parts: a tagger, the chart and a reranker."""

from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from jazzlogic.errors import JazzLogicError

if TYPE_CHECKING:
    from jazzlogic.analysis.result import Reading
    from jazzlogic.models.store import Model
    from jazzlogic.solver.grammar import Grammar
    from jazzlogic.solver.terms import Piece

# The module of each is imported only when it is used.
_MODULES = {
    "default": "default",
    "hmmpath": "hmmpath",
    "pccg": "pccg",
    "st+pccg": "pccg",
    "st+pccg+hmmpath": "backoff",
    "pccg+rerank": "rerank",
    "st+pccg+rerank": "rerank",
}
PIPELINES = tuple(_MODULES)
N_BEST = 30  # readings that a +rerank pipeline reranks, unless it is trained for more


class Pipeline(Protocol):
    def readings(self, piece: "Piece", n: int) -> "list[Reading]":
        """The n best readings, or none if the pipeline finds no parse and has no fallback."""


def check_name(name: str) -> None:
    if name not in _MODULES:
        raise JazzLogicError(f"there is no pipeline {name!r}; choose from {', '.join(PIPELINES)}")


def build(name: str, grammar: "Grammar", model: "Model") -> Pipeline:
    check_name(name)
    pipeline: Pipeline = import_module(f"{__name__}.{_MODULES[name]}").build(name, grammar, model)
    return pipeline
