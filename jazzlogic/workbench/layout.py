"""Readings, trees and differences as compact text."""

import textwrap
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from jazzlogic.analysis.result import Reading
from jazzlogic.charts import Chart
from jazzlogic.solver.meaning import Constituent
from jazzlogic.workbench.goals import Answer, Term, Value, value_text

WIDTH = 100
_LONGEST_FORM = 12  # chords, past which a logical form is too long to read


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Rows, each a heading and its cells, aligned in columns and folded to the page's width."""
    heading, *cells = (
        [cell.ljust(max(map(len, each))) for cell in each] for each in zip(*rows, strict=True)
    )
    blocks = [heading]
    for column in cells:
        if len(blocks[-1][0]) + len(column[0]) + 2 > WIDTH and blocks[-1] is not heading:
            blocks.append(heading)
        blocks[-1] = [f"{line}  {cell}" for line, cell in zip(blocks[-1], column, strict=True)]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


def reading_table(chart: Chart, reading: Reading) -> str:
    """Chords are numbered from 1, as conditions name them."""
    roles = reading.chords
    table = columns(
        [
            ["chord", *(f"{at}:{chord.symbol}" for at, chord in enumerate(chart.chords, 1))],
            ["schema", *(str(role.schema) for role in roles)],
            [
                "resolves",
                *("-" if r.resolves_to is None else f"to {r.resolves_to + 1}" for r in roles),
            ],
        ]
    )
    return table + (f"\nform      {reading.logical_form}" if len(roles) <= _LONGEST_FORM else "")


def tree_text(chart: Chart, *trees: Constituent) -> str:
    """A node a line: its chord or rule, its category and its logical form."""

    def rows(tree: Constituent) -> Iterator[tuple[str, str, str]]:
        stack = [(tree, "")]
        while stack:
            node, indent = stack.pop()
            chord = "" if node.children else f"{chart.chords[node.start].symbol} "
            form = textwrap.shorten(node.logical_form, WIDTH, placeholder=" ...")
            yield indent + chord + node.rule, node.category.text, form
            stack += [(child, f"{indent}  ") for child in reversed(node.children)]

    return table([row for tree in trees for row in rows(tree)])


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def difference(expected: str, found: str) -> str:
    """Two lines, with marks under the words of the second that differ."""
    old, new = expected.split(), found.split()
    if len(old) == len(new) > 1:
        marks = ["^" * len(b) * (a != b) for a, b in zip(old, new, strict=True)]
        return columns([["expected", *old], ["found", *new], ["", *marks]])
    kept = SequenceMatcher(None, expected, found).get_matching_blocks()
    same = {at for _, start, size in kept for at in range(start, start + size)}
    carets = "".join(" " if at in same else "^" for at in range(len(found)))
    rows = [["expected", expected or "(nothing yet)"], ["found", found]]
    return table(rows + [["", carets]] * (len(old) > 1 and "^" in carets))


def answer_text(answer: Answer) -> str:
    """The bindings. A node, and a variable whose name starts with Chord, show their chords."""
    chords = answer.chart.chords

    def shown(name: str, value: Value) -> str:
        match value:
            case Term("node", (int(start), int(end))):
                meant = chords[start:end]
            case int(index) if name.startswith("Chord") and index >= 0:
                meant = chords[index : index + 1]
            case _:
                meant = ()
        bar = f", bar {meant[0].bar}" if meant and meant[0].bar else ""
        gloss = f" ({' '.join(chord.symbol for chord in meant)}{bar})" if meant else ""
        return f"{name} = {value_text(value)}{gloss}"

    return ", ".join(shown(*binding) for binding in answer.values.items()) or "true"


def indented(text: str, spaces: int = 2) -> str:
    return textwrap.indent(text, " " * spaces)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
