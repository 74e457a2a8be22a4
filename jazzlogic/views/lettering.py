"""Text that stays text, and the room that it takes."""

import re
import textwrap
from unicodedata import combining, east_asian_width

from jazzlogic.terminal import printable

# Line ends would break a layout, and XML has no way to write the last two.
_UNSAFE = re.compile("[\n\u2028\u2029\ufffe\uffff]")


def plain(text: str) -> str:
    """The text on one line, with whatever a terminal or a parser would act on made visible."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], printable(text))


def cells(text: str) -> int:
    """The columns that the text takes in a terminal."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 1 + (east_asian_width(char) in "WF") for char in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """Lines of at most `width` columns. All but the first start with `indent`."""
    width -= min(max(cells(text) - len(text), 0), (width + 1) // 2)  # textwrap counts characters
    return textwrap.wrap(text, max(width, 8), subsequent_indent=indent, break_on_hyphens=False)


def formula(text: str, width: int) -> list[str]:
    """A logical form in lines, broken after a space or an opening bracket where it can be."""
    most = max(width, 2)
    pieces = re.findall(rf".{{1,{most}}}$|.{{1,{most - 1}}}[ (]|.{{{most}}}", plain(text))
    return [piece.strip() for piece in pieces]
