"""Undoing what word processors and web pages do to plain text."""

import re

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))  # for music; a title keeps its own

_SPACES = "[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
_UNSEEN = "[\u00ad\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff]"


def tidy(text: str) -> str:
    """The text with plain spaces and line ends, and without characters that cannot be seen."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\x1a", "")
    if text.isascii():
        return text
    text = re.sub("[\x85\u2028\u2029]", "\n", text)
    return re.sub(_UNSEEN, "", re.sub(_SPACES, " ", text))
