"""MusicXML's <harmony> element, spelled as a chord symbol."""

from xml.etree.ElementTree import Element

from jazzlogic.errors import ChartError

_KINDS = {
    "major": "", "minor": "m", "augmented": "aug", "diminished": "dim",
    "dominant": "7", "major-seventh": "maj7", "minor-seventh": "m7", "major-minor": "mMaj7",
    "diminished-seventh": "dim7", "augmented-seventh": "aug7", "half-diminished": "m7b5",
    "major-sixth": "6", "minor-sixth": "m6",
    "dominant-ninth": "9", "major-ninth": "maj9", "minor-ninth": "m9",
    "dominant-11th": "11", "major-11th": "maj11", "minor-11th": "m11",
    "dominant-13th": "13", "major-13th": "maj13", "minor-13th": "m13",
    "suspended-second": "sus2", "suspended-fourth": "sus4", "power": "5", "pedal": "5",
    "Neapolitan": "", "Italian": "7", "French": "7b5", "German": "7", "Tristan": "m7b5",
    "other": "", "": "",
    # Not in the standard, but written by some programs.
    "dominant-seventh": "7", "augmented-ninth": "aug9", "minor-major": "mMaj7",
    "half-diminished-seventh": "m7b5", "suspended-fourth-seventh": "7sus4",
}  # fmt: skip


def harmony_symbol(harmony: Element) -> str:
    """The symbol that the kind and the degrees spell. The printed text is not to be trusted."""
    kind = harmony.findtext("kind", "").strip()
    if kind == "none":
        return "N.C."
    if kind not in _KINDS:
        raise ChartError(f"unknown kind of chord {kind[:40]!r}")
    root, bass = _note(harmony, "root"), _note(harmony, "bass")
    if not root:
        raise ChartError("a chord has no root; write chord symbols, not numerals, in the score")
    # A note is taken out before another goes in, so that no3 and add4 make a suspension.
    degrees = sorted(map(_degree, harmony.iterfind("degree")), key=lambda name: name[:2] != "no")
    suffix = _KINDS[kind]
    if "addb7" in degrees and suffix.startswith("sus"):
        suffix, degrees = f"7{suffix}", [name for name in degrees if name != "addb7"]
    if kind == "other" and "addb3" in degrees:
        suffix = "m"
    return root + suffix + (f"({','.join(degrees)})" if degrees else "") + (bass and f"/{bass}")


def number(element: Element, path: str, default: float = 0) -> float:
    text = element.findtext(path, "").strip()
    try:
        value = float(text or default)
    except ValueError:
        value = float("nan")
    if not abs(value) < 1e9:
        raise ChartError(f"<{path}> holds {text[:40]!r}, which is not a usable number")
    return value


def _note(harmony: Element, name: str) -> str:
    step = harmony.findtext(f"{name}/{name}-step", "").strip().upper()
    return step and step + _accidental(number(harmony, f"{name}/{name}-alter"))


def _degree(degree: Element) -> str:
    value, alter = round(number(degree, "degree-value")), number(degree, "degree-alter")
    if degree.findtext("degree-type", "").strip() == "subtract":
        return f"no{value}"
    if value == 7:  # programs write the minor seventh as altered by 0 and by -1 alike
        return "maj7" if alter > 0 else "addb7"
    sign = _accidental(alter)[:1]
    return f"{sign}{value}" if sign and value != 3 else f"add{sign}{value}"


def _accidental(alter: float) -> str:
    return ("#" if alter > 0 else "b") * min(abs(round(alter)), 2)
