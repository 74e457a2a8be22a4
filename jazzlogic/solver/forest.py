"""A packed forest of derivations, and the sums and searches over it.

A forest is plain data that owes nothing to Prolog, so it can be kept, shared between threads and
left half read. In the normal form, each of its derivations is a different reading.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from jazzlogic.solver.terms import Category, Derivation


class Node(NamedTuple):
    """The chords from `start` up to, but not including, `end` have this category."""

    start: int
    end: int
    category: Category


class Edge(NamedTuple):
    """One way to make the node `head`.

    Without `tails`, `step` picks one of a chord's entries. Otherwise it names a rule, or at the
    forest's root an ending; a fragment's is "".
    """

    head: int
    step: int | str
    tails: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Forest:
    """Edges come children first, and `weights` pairs with them. The root is one past the nodes."""

    nodes: Sequence[Node]
    edges: Sequence[Edge]
    weights: Sequence[float]

    @property
    def root(self) -> int:
        return len(self.nodes)

    def __bool__(self) -> bool:
        """Whether anything derives the whole piece."""
        return bool(self.edges) and self.edges[-1].head == self.root

    def reweighted(self, weights: Sequence[float]) -> "Forest":
        """The same forest under other weights. An edge weighted -inf is in no ranked reading."""
        return replace(self, weights=weights)

    def count(self) -> int:
        """The number of derivations, exactly."""
        counts = [0] * (self.root + 1)
        for (head, _, tails), weight in zip(self.edges, self.weights, strict=True):
            if weight > -math.inf:
                counts[head] += math.prod([counts[tail] for tail in tails])
        return counts[self.root]

    def posteriors(self) -> tuple[float, list[float]]:
        """The log of the summed weight of all derivations, and each edge's share of that sum."""
        inside = [-math.inf] * (self.root + 1)
        through = []
        for (head, _, tails), score in zip(self.edges, self.weights, strict=True):
            for tail in tails:
                score += inside[tail]
            through.append(score)
            inside[head] = _log_add(inside[head], score)
        reach = [0.0] * self.root + [1.0]
        shares = [0.0] * len(through)
        for index in range(len(through) - 1, -1, -1):
            head, _, tails = self.edges[index]
            if through[index] > -math.inf:
                shares[index] = share = reach[head] * math.exp(through[index] - inside[head])
                for tail in tails:
                    reach[tail] += share
        return inside[self.root], shares

    def ranked(self) -> Iterator[tuple[float, list[int]]]:
        """Every derivation's score and edges, best first, each found only when it is asked for.

        A derivation is the best one with some detours: nodes where it takes a worse edge. Each is
        reached once, by worsening its last detour or adding one further down the tree.
        """
        options = self._options()
        if not options[self.root]:
            return
        heap: list[tuple[float, int, tuple[tuple[int, int], ...]]]
        heap = [(-options[self.root][0][0], 0, ())]
        pushed = 0
        while heap:
            cost, _, detours = heapq.heappop(heap)
            ranks = dict(detours)
            visited, edges, stack = [], [], [self.root]
            while stack:
                node = stack.pop()
                visited.append(node)
                edges.append(options[node][ranks.get(node, 0)][1])
                stack.extend(self.edges[edges[-1]].tails)
            yield -cost, edges[::-1]
            for node in visited[visited.index(detours[-1][0]) if detours else 0 :]:
                rank = ranks.get(node, 0)
                if rank + 1 < len(options[node]):
                    loss = options[node][rank][0] - options[node][rank + 1][0]
                    kept = detours[:-1] if rank else detours
                    pushed += 1
                    heapq.heappush(heap, (cost + loss, pushed, (*kept, (node, rank + 1))))

    def derivation(self, edges: Sequence[int]) -> Derivation:
        """The derivation made of edges that `ranked` gave."""
        *steps, ending = (self.edges[index].step for index in edges)
        return Derivation(tuple(steps), str(ending) or None)

    def _options(self) -> list[list[tuple[float, int]]]:
        """For each node, its edges with the score of the best derivation through each."""
        best = [-math.inf] * (self.root + 1)
        options: list[list[tuple[float, int]]] = [[] for _ in best]
        for index, (head, _, tails) in enumerate(self.edges):
            score = self.weights[index]
            for tail in tails:
                score += best[tail]
            if score > -math.inf:
                options[head].append((score, index))
                if score > best[head]:
                    best[head] = score
        for choices in options:
            if len(choices) > 1:
                # Rounding keeps the order of a sum from deciding a tie.
                choices.sort(key=lambda choice: -round(choice[0], 9))
        return options


def _log_add(left: float, right: float) -> float:
    if left < right:
        left, right = right, left
    return left if right == -math.inf else left + math.log1p(math.exp(right - left))
