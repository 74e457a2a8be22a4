"""Which format a text is in."""

import re
from pathlib import PurePath

FORMATS = (
    "text", "ireal", "musicxml", "humdrum", "lab", "jams", "improvisor", "chordpro",
    "annotation", "csv",
)  # fmt: skip

# A mark that the format cannot be without, and a pattern for where it stands. The marks are
# tried first because most charts are plain text, and compiling patterns would slow their start.
_SIGNS = (
    ("annotation", "Chords for ", r"(?m)^ *Chords for ['\"‘“]"),
    ("annotation", "# jazzlogic annotation", r"(?m)^# jazzlogic annotation"),
    ("jams", '"', r'\A\s*\{\s*"'),
    ("musicxml", "<score-", r"<score-(partwise|timewise)"),
    ("ireal", "irealb", r"irealb(ook)?://"),
    ("humdrum", "**", r"(?m)^\*\*[a-z]"),
    ("improvisor", "(", r"(?m)^ *\((title|part|meter|section|style)[\s)]"),
    ("chordpro", "{", r"(?m)^ *\{ *((?i:title|subtitle|artist|key|comment|start_of_)|s?[tc]:|so)"),
    ("chordpro", "]", r"\A(?=[^|]*+\Z)(?s:.*?)\[[A-G][^\s\[\]]{0,12}\] ?[A-Za-z]?[a-z]{2}(?!j|\d)"),
    ("lab", "0", r"(?m)^ *\"?\d+[.,]\d+(e[-+]\d+)?\"?[\s,;]+\"?\d+[.,]\d"),
    ("lab", "0", r"\A\s*\d+([.,]\d+)?[ \t]+\d+([.,]\d+)?[ \t]+[A-GNX]"),
)  # fmt: skip
_SUFFIXES = {
    "musicxml": (".xml", ".musicxml", ".mxl"),
    "ireal": (".html", ".htm"),
    "humdrum": (".jazz", ".krn"),
    "lab": (".lab",),
    "jams": (".jams",),
    "improvisor": (".ls",),
    "chordpro": (".cho", ".chopro", ".chordpro", ".crd"),
    "csv": (".csv",),
}


def recognise(text: str, name: str | None) -> str:
    """Content decides, then the file's suffix; anything else is a text chart."""
    for format, mark, pattern in _SIGNS:
        if mark in text and re.search(pattern, text):
            return format
    return format_of_suffix(name or "") or "text"


def format_of_suffix(name: str) -> str | None:
    suffix = PurePath(name).suffix.lower()
    return next((format for format, suffixes in _SUFFIXES.items() if suffix in suffixes), None)
