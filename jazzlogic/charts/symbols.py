"""Chord symbols as people type them: lead-sheet spellings, Roman numerals and Harte labels."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jazzlogic import limits
from jazzlogic.charts import pitch
from jazzlogic.charts.chart import Chord
from jazzlogic.charts.stack import Stack
from jazzlogic.charts.tidy import DASHES
from jazzlogic.errors import ChartError

if TYPE_CHECKING:
    from lark import Lark

_Parsed = tuple[int, Stack, int | None]  # root, notes and bass

_NO_CHORD = {"N.C.", "N.C", "NC", "n.c.", "n.c", "nc", "N/C", "n", "N", "X"}
_ASCII = DASHES | str.maketrans(
    {"♭": "b", "♯": "#", "𝄫": "bb", "𝄪": "##"}
    | dict.fromkeys("Δ∆△▵", "^")
    | dict.fromkeys("øØ∅", "h")
    | dict.fromkeys("°º˚⁰", "o")
)
# Building the parser takes longer than analysing a tune, so the commonest shape of symbol goes
# round it. Groups are named as the grammar's signs are, and a test holds the two together.
_COMMON = re.compile(
    r"(?P<root>[A-G][b#]?+)"
    r"(?:(?P<diminished>dim|o)|(?P<half_diminished>[h0])|(?P<augmented>aug)"
    r"|(?P<minor>min|m|-)?(?:(?P<major>[Mm]aj|M)|(?P<triangle>\^))?)"
    r"(?P<number>[679]|11|13)?(?P<number_2>(?<=6)9)?(?P<suspended>sus4?)?(?P<alt>alt)?"
    r"(?P<altered>[b#](?:5|9|11|13))?(?P<altered_2>[b#](?:5|9|11|13))?"
    r"(?:/(?P<bass>[A-G][b#]?))?"
)
_SUGGESTIONS = (
    "7 m7 maj7 m 6 m6 9 m9 maj9 m11 13 m7b5 dim dim7 aug aug7 sus4 7sus 7sus4 9sus4 13sus4 7alt "
    "7b9 7#9 7#11 7b13 7b5 7#5 13b9 maj7#11 maj7#5 mMaj7 69 add9"
)
# Spellings whose two readings differ in function, with the one that is not taken.
_AMBIGUOUS = (
    (r"[A-H][b#]?7\+(?!\d).*", "a major seventh"),
    (r"[A-H][b#]?(m|-)7\+(?!\d).*", "m7#5"),
    (r"[A-H][b#]?9\+(?!\d).*", "7#9"),
    (r"[A-H][b#]?7\+9.*", "9#5"),
    (r"[A-H][b#]?7m", "a minor seventh chord"),
    (r"[A-H][b#]?07?(/.*)?", "a diminished chord"),
    (r"[A-H][b#]?sus9.*", "sus2"),
    (r"[A-H][b#]5", "a triad with an altered fifth"),
    (r"[A-H][b#]?/9", "add9"),
    (r"[a-g][b#]?(\d.*|/.*)?", "a minor chord"),
    (r"(V|vii)(?!I)[^/]*/[b#]?[IViv]+", "a chord over that bass"),
)


@lru_cache(maxsize=8192)
def parse_symbol(text: str, tonic: int = 0) -> Chord | None:
    """The chord that a symbol names, or None for no chord. Roman numerals count from `tonic`."""
    if len(text) > limits.SYMBOL_LENGTH:
        raise ChartError(f"unknown chord symbol {text[:20] + '…'!r}")
    plain = _plain(text)
    if plain in _NO_CHORD:
        return None
    parsed = _parse(plain, tonic)
    if parsed is None:
        raise ChartError(f"unknown chord symbol {text!r}; {_advice(plain)}")
    root, stack, bass = parsed
    additions = tuple(sorted(stack.additions))
    return Chord(text.strip(), root, bass, stack.third, stack.fifth, stack.seventh, additions)


@lru_cache(maxsize=8192)
def is_symbol(text: str) -> bool:
    plain = _plain(text)
    return len(text) <= limits.SYMBOL_LENGTH and (plain in _NO_CHORD or bool(_parse(plain, 0)))


def spell(chord: Chord) -> str:
    """A lead-sheet symbol that reads back as this chord."""
    seventh = {"none": "", "minor": "7", "major": "maj7", "diminished": "7"}[chord.seventh]
    signs = {"perfect": [], "flat": ["b5"], "sharp": ["#5"]}[chord.fifth]
    body = {"minor": f"m{seventh}", "sus": f"{seventh}sus4"}.get(chord.third, seventh)
    additions = list(chord.additions)
    if chord.seventh == "diminished":
        body, signs = "dim7", []
    elif body in ("", "m") and "6" in additions:
        body += additions.pop(additions.index("6"))
    signs += [f"add{name}" if name.isdigit() else name for name in additions]
    signs += ["no3"] * (chord.third == "none")
    rest = "".join(signs) if body or not signs else f"({''.join(signs)})"
    bass = "" if chord.bass is None else f"/{pitch.NOTE_NAMES[chord.bass]}"
    return pitch.NOTE_NAMES[chord.root] + body + rest + bass


@lru_cache(maxsize=8192)
def rival_reading(symbol: str) -> str | None:
    """What else an ambiguous symbol can mean, where that would change its function."""
    plain = _plain(symbol)
    return next((rival for pattern, rival in _AMBIGUOUS if re.fullmatch(pattern, plain)), None)


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.translate(_ASCII)).strip()
    return plain[1:-1] if plain.startswith("(") and plain.endswith(")") else plain


def _advice(plain: str) -> str:
    from difflib import get_close_matches

    found = re.fullmatch(r"([A-H][b#]?|[b#]?[IV]+)?(.*?)(/[A-G][b#]?)?", plain, re.DOTALL)
    root, suffix, bass = found.groups("") if found else ("", "", "")
    close = get_close_matches(suffix.lower(), _SUGGESTIONS.split(), n=1, cutoff=0.4)
    if root:
        return f"did you mean '{root}{close[0] if close else ''}{bass}'?"
    return "a chord starts with a note from A to G or a Roman numeral, as in 'Bbm7' or 'IIm7'"


@cache
def _parser() -> "Lark":
    from lark import Lark

    grammar = Path(__file__).with_suffix(".lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr")


def _parse(plain: str, tonic: int) -> _Parsed | None:
    found = _COMMON.fullmatch(plain)
    if not found:
        return _parse_with_grammar(plain, tonic)
    stack = Stack()
    for name, sign in found.groupdict().items():
        if sign and name not in ("root", "bass"):
            getattr(stack, name.removesuffix("_2"))(sign)
    return pitch.note(found["root"]), stack, pitch.note(found["bass"]) if found["bass"] else None


def _parse_with_grammar(plain: str, tonic: int) -> _Parsed | None:
    from lark import UnexpectedInput

    try:
        tree = _parser().parse(plain)
    except UnexpectedInput:
        return None
    head, *parts = tree.children
    if tree.data == "harte":
        return _harte(str(head), parts)
    return None if plain.endswith("/") else _lead_sheet(head, parts, tonic)


def _lead_sheet(head: Any, parts: list[Any], tonic: int) -> _Parsed:
    numeral = head.type == "NUMERAL"
    root = (tonic + pitch.interval(head)) % 12 if numeral else pitch.note(head)
    stack = Stack(third="minor" if numeral and head.islower() else "major")
    bass = None
    for part in parts:
        if not isinstance(part, str):
            _apply(part, stack)
        elif part[-1] not in "IViv":
            bass = pitch.note(part[1:])
        elif head in ("V", "vii"):  # V7/II is the dominant of II
            root = (root + pitch.interval(part[1:])) % 12
        else:
            bass = (tonic + pitch.interval(part[1:])) % 12
    return root, stack, bass


def _harte(head: str, parts: list[Any]) -> _Parsed:
    root, stack, bass = pitch.note(head), Stack(), None
    for part in parts:
        if isinstance(part, str):
            bass = (root + pitch.interval(part.lstrip("*"))) % 12
        elif part.data == "intervals":
            if part is parts[0]:  # with no shorthand, the list is the whole chord
                stack.third = "none"
            for degree in part.children:
                (stack.omitted if degree[0] == "*" else stack.interval)(str(degree))
        else:
            _apply(part, stack)
    return root, stack, bass


def _apply(sign: Any, stack: Stack) -> None:
    if sign.data in ("aside", "slash"):
        stack.extensible = False
        for inner in sign.children:
            _apply(inner, stack)
    else:
        getattr(stack, sign.data)("".join(sign.children))
