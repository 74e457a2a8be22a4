"""Why `parse` does not give an analysis: it is not derived, or it is pruned or outranked."""

import math
import textwrap
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Literal

from jazzlogic.analysis.result import Reading
from jazzlogic.charts import Chart
from jazzlogic.corpus.gold import largest_fragments
from jazzlogic.errors import LimitError
from jazzlogic.solver.bridge import atom
from jazzlogic.solver.chart import Beam
from jazzlogic.solver.forest import Forest, Node
from jazzlogic.solver.grammar import GrammarLike
from jazzlogic.workbench.conditions import Condition, Is, Schemata
from jazzlogic.workbench.layout import indented, reading_table, table
from jazzlogic.workbench.passage import ModelLike, Passage, ask
from jazzlogic.workbench.query import SHORT, Query

Verdict = Literal["best", "outranked", "pruned", "not derived", "undecided"]

_RANKS = 1000  # readings searched for the rank of one
_WIDE = Beam(cell=16, column=64)


@dataclass(frozen=True, slots=True)
class Clash:
    """Neighbouring fragments, and for each rule that nearly joins them, what does not match."""

    left: Node
    right: Node
    mismatches: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """`reading` is the best one that obeys, and `margin` how many nats it lies behind the best."""

    verdict: Verdict
    text: str = field(repr=False)
    reading: Reading | None = field(default=None, repr=False)
    margin: float | None = None
    rank: int | None = None
    fragments: tuple[Node, ...] = ()
    clash: Clash | None = None

    def __str__(self) -> str:
        return f"{self.verdict}: {self.text}"


def explain(
    chart: Chart | str, *conditions: str, grammar: GrammarLike = None, model: ModelLike = None
) -> Explanation:
    """What becomes of the analysis that the conditions describe."""
    return explain_query(Query(chart, grammar, model).where(*conditions))


def explain_query(query: Query) -> Explanation:
    try:
        reading = query.best()
    except LimitError as error:
        return _broken(query, "undecided", f"no beam holds it, and {error.message}")
    return _derived(query, reading) if reading else _underived(query)


def _derived(query: Query, reading: Reading) -> Explanation:
    passage = query.passage
    best, evidence = passage.best, passage.evidence
    shown = indented(reading_table(passage.chart, reading))
    if best is None or evidence is None:
        return Explanation(
            "pruned", f"it is derived, but the beam keeps no reading\n{shown}", reading
        )
    if reading == best:
        return Explanation("best", f"it is the best reading\n{shown}", reading, 0.0, 1)
    weighed = passage.reranked(evidence.forest)
    kept = query.narrowed(_offered(query, weighed))
    if rival := next(query.obeying(kept), None):
        # A reading's score is a share of its own forest.
        margin = next(weighed.ranked())[0] - (rival.score + kept.posteriors()[0])
        ranked = (weighed.derivation(edges) for _, edges in islice(weighed.ranked(), _RANKS))
        rank = next((at for at, each in enumerate(ranked, 1) if each == rival.derivation), None)
        place = f"reading {rank}" if rank else f"past reading {_RANKS:,}"
        text = f"it is derived, and is {place}, {_behind(margin)} the best"
        return Explanation("outranked", _beside(passage, text, rival, best), rival, margin, rank)
    margin = sum(_weights(passage, best)) - sum(_weights(passage, reading))
    text = (
        f"it is derived, but the beam drops it; the supertagger puts it {_behind(margin)} the best"
    )
    return Explanation("pruned", _beside(passage, text, reading, best), reading, margin)


def _offered(query: Query, forest: Forest) -> Forest:
    """The forest without the entries that the conditions bar."""
    lattice = query.lattice()
    return forest.reweighted(
        [
            own if tails or step in lattice[forest.nodes[head].start] else -math.inf
            for (head, step, tails), own in zip(forest.edges, forest.weights, strict=True)
        ]
    )


def _weights(passage: Passage, reading: Reading) -> list[float]:
    """The supertagger's log-probability of each of the reading's entries."""
    entries = reading.derivation.choices if reading.derivation else []
    return [row[entry] for row, entry in zip(passage.lattice, entries, strict=True)]


def _beside(passage: Passage, headline: str, reading: Reading, best: Reading) -> str:
    """The reading, and where the best one differs from it."""
    lines = []
    own, rival = _weights(passage, reading), _weights(passage, best)
    for at, (role, other) in enumerate(zip(reading.chords, best.chords, strict=True)):
        name = passage.name(at)
        if role.schema != other.schema:
            odds = f"{math.exp(rival[at]):.2g} against {math.exp(own[at]):.2g} for {role.schema}"
            lines.append(f"the best has {name} as {other.schema}, at {odds}")
        elif role.resolves_to != other.resolves_to and other.resolves_to is not None:
            lines.append(f"the best resolves {name} to {passage.name(other.resolves_to)}")
    lines = lines or [f"the best has the ending {best.ending}"]
    return f"{headline}\n" + indented("\n".join([reading_table(passage.chart, reading), *lines]))


def _behind(margin: float) -> str:
    return f"{abs(margin):.1f} nats {'behind' if margin >= 0 else 'ahead of'}"


def _underived(query: Query) -> Explanation:
    passage, lattice = query.passage, query.lattice()
    for at, (word, row) in enumerate(zip(passage.piece.words, lattice, strict=True)):
        if not row:
            has = ", ".join(dict.fromkeys(entry.tag.schema for entry in word.entries)) or "none"
            text = f"no entry of {passage.name(at)} will do; its type {word.type!r} has these:"
            listing = indented(textwrap.fill(has, 90, break_on_hyphens=False))
            return Explanation("not derived", f"{text}\n{listing}")
    if len(lattice) <= SHORT and next(query.readings(normal_form=False), None):
        text = "the rules derive it, but the normal form loses it; try `jazzlogic grammar check`"
        return Explanation("not derived", text)
    lexical = [each for each in query.conditions if isinstance(each, Is | Schemata)]
    looser = query.unconditioned().where(*lexical)
    if looser.conditions == query.conditions or not looser.example():
        return _broken(looser, "not derived", "these entries do not combine into a piece")
    return _conflict(looser, [each for each in query.conditions if each not in lexical])


def _conflict(looser: Query, conditions: list[Condition]) -> Explanation:
    """The entries combine, so the trouble is the first other condition that leaves no reading."""
    for condition in conditions:
        if condition is conditions[-1] or not looser.where(condition).example():
            break
        looser = looser.where(condition)
    text = f"the entries combine, but never with `{condition}`"
    if nearest := looser.best():
        text += f"; the nearest reading has `{condition.found(nearest, looser.passage)}`\n"
        text += indented(reading_table(looser.passage.chart, nearest))
    return Explanation("not derived", text)


def _broken(query: Query, verdict: Verdict, headline: str) -> Explanation:
    passage, lattice = query.passage, query.lattice()
    forest = query.forest(lattice, None if len(lattice) <= SHORT else _WIDE, False, "all")
    fragments = largest_fragments(_worst_first(forest))
    clashes = [_clash(passage, *pair) for pair in pairwise(fragments)]
    clash = next((each for each in clashes if each.mismatches), clashes[0] if clashes else None)
    rows = [
        (_span(node), passage.symbols(node.start, node.end), node.category.text)
        for node in fragments
    ]
    lines = [headline, "  the largest fragments are", indented(table(rows), 4)]
    if clash:
        left, right = clash.left, clash.right
        lines.append(f"  {left.category} cannot join {right.category}, at chord {right.start + 1}")
        lines += [f"    {rule}: {reason}" for rule, reason in clash.mismatches]
        lines += ["    no rule takes categories of these shapes"] * (not clash.mismatches)
    elif verdict == "not derived":
        lines.append(f"  no ending takes {fragments[0].category}")
    return Explanation(verdict, "\n".join(lines), fragments=tuple(fragments), clash=clash)


def _worst_first(forest: Forest) -> list[Node]:
    """The nodes in order of their best derivations, so that the likeliest of a span comes last."""
    best = [-math.inf] * (forest.root + 1)
    for (head, _, tails), weight in zip(forest.edges, forest.weights, strict=True):
        best[head] = max(best[head], weight + sum(best[tail] for tail in tails))
    return [forest.nodes[at] for at in sorted(range(forest.root), key=best.__getitem__)]


def _clash(passage: Passage, left: Node, right: Node) -> Clash:
    grammar = passage.grammar
    pair = f"{atom(left.category.term)},{atom(right.category.term)}"
    rows = ask("explain", f"mismatches({grammar.module},{grammar.extra('diagnosis')},{pair})")
    return Clash(left, right, tuple((rule, reason) for rule, reason in rows))


def _span(node: Node) -> str:
    return f"{node.start + 1}" + f"-{node.end}" * (node.end > node.start + 1)
