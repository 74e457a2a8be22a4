"""Impro-Visor leadsheets: bars of chords among S-expressions and melody."""

import re
from collections.abc import Iterator

from jazzlogic import limits
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.header import Header
from jazzlogic.charts.places import located
from jazzlogic.charts.play import play
from jazzlogic.charts.sheet import HOLD, Bar, Sheet, Slot, check_count, share
from jazzlogic.charts.symbols import parse_symbol
from jazzlogic.errors import ChartError, LimitError, Place

_TOKEN = re.compile(r"[()|,\n]|[^\s()|,]+")


def read(text: str) -> Iterator[Tune]:
    yield Tune(None, lambda: play(_sheet(text)))


def _sheet(text: str) -> Sheet:
    header = Header()
    slots: list[Slot] = []
    melody = False
    for line, item in _items(text + "\n|"):
        with located(line=line, tune=header.sheet.title):
            name, _, value = " ".join(item[1:-1].split()).partition(" ")
            if item[0] == "(" and name == "part":
                melody = "(type melody)" in value
            elif item[0] == "(" and name in ("title", "composer", "meter"):
                header.set(name, value)
            elif item in "|," and slots:
                header.sheet.add(Bar(header.ticks, share(slots, header.ticks)))
                slots = []
            elif not melody and (item == "/" or item[0].isupper()):  # notes are in lower case
                with located(bar=len(header.sheet.bars) + 1):
                    slots.append(HOLD if item == "/" else parse_symbol(item))
                check_count(len(slots), limits.CHORDS, "chords")
    return header.sheet


def _items(text: str) -> Iterator[tuple[int, str]]:
    """Each word or whole S-expression at the top level, with its line."""
    depth, line = 0, 1
    start = opened = 0
    for token in _TOKEN.finditer(text):
        if token[0] == "\n":
            line += 1
            continue
        if depth == 0:
            start, opened = token.start(), line
        depth += (token[0] == "(") - (token[0] == ")" and depth > 0)
        if depth > limits.NESTING:
            problem = f"brackets are nested past the limit of {limits.NESTING} levels"
            raise LimitError(problem, Place(line=line))
        if depth == 0:
            yield opened, text[start : token.end()]
    if depth:
        raise ChartError("this bracket is never closed", Place(line=opened))
