"""Harmonic analysis of jazz chord charts.

>>> import jazzlogic
>>> jazzlogic.parse("Dm7 G7 | Cmaj7").best.logical_form
'[leftonto(leftonto(<0,0>))]'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jazzlogic.analysis.result import Analysis as Analysis
    from jazzlogic.analysis.result import Reading as Reading
    from jazzlogic.charts import Chart as Chart
    from jazzlogic.charts import Chord as Chord
    from jazzlogic.charts import Key as Key
    from jazzlogic.charts import read as read
    from jazzlogic.errors import JazzLogicError as JazzLogicError
    from jazzlogic.evaluation.folds import evaluate as evaluate
    from jazzlogic.evaluation.results import Evaluation as Evaluation
    from jazzlogic.models.store import Model as Model
    from jazzlogic.parser import Parser as Parser
    from jazzlogic.parser import parse as parse
    from jazzlogic.solver.grammar import Grammar as Grammar
    from jazzlogic.training import train as train
    from jazzlogic.workbench.check import check_grammar as check_grammar
    from jazzlogic.workbench.diff import diff_grammars as diff_grammars
    from jazzlogic.workbench.explain import explain as explain
    from jazzlogic.workbench.folder import init_grammar as init_grammar
    from jazzlogic.workbench.goals import Term as Term
    from jazzlogic.workbench.query import Query as Query
    from jazzlogic.workbench.runner import run_suites as run_suites
    from jazzlogic.workbench.search import search as search
    from jazzlogic.workbench.shell import Shell as Shell

# Start-up time is a feature, so a name's module is imported when the name is first used.
_HOMES = {
    "Analysis": "analysis.result",
    "Chart": "charts",
    "Chord": "charts",
    "Evaluation": "evaluation.results",
    "Grammar": "solver.grammar",
    "JazzLogicError": "errors",
    "Key": "charts",
    "Model": "models.store",
    "Parser": "parser",
    "Query": "workbench.query",
    "Reading": "analysis.result",
    "Shell": "workbench.shell",
    "Term": "workbench.goals",
    "check_grammar": "workbench.check",
    "diff_grammars": "workbench.diff",
    "evaluate": "evaluation.folds",
    "explain": "workbench.explain",
    "init_grammar": "workbench.folder",
    "parse": "parser",
    "read": "charts",
    "run_suites": "workbench.runner",
    "search": "workbench.search",
    "train": "training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'jazzlogic' has no attribute {name!r}")
    return getattr(import_module(f"jazzlogic.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
