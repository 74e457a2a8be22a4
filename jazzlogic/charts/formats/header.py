"""What stands above the music of a text chart: a title, and `name: value` lines."""

import re
from dataclasses import dataclass, field

from jazzlogic.charts.pitch import parse_key
from jazzlogic.charts.places import located
from jazzlogic.charts.sheet import BEAT, Sheet, parse_metre
from jazzlogic.charts.symbols import is_symbol

Lines = list[tuple[int, str]]

_FIELD = re.compile(r"(?![A-G][b#]?\d?[:=\s])([A-Za-z][\w -]{1,30}?) *(?::|=|(?<=[Kk]ey) of )(.*)")
_NAMES = {
    "title": ("title", "name", "song", "tune"),
    "composer": ("composer", "composedby", "artist", "by"),
    "key": ("key", "mainkey"),
    "time": ("time", "timesig", "timesignature", "meter", "metre"),
    "bars": ("bars",),
    "form": ("form", "structure"),  # its letters are not chords
}
_MEANINGS = {alias: name for name, aliases in _NAMES.items() for alias in aliases}


@dataclass(slots=True)
class Header:
    sheet: Sheet = field(default_factory=Sheet)
    ticks: int = 4 * BEAT
    bars: int | None = None

    def set(self, name: str, value: str) -> None:
        """Take a field that matters to a chart, and pass over any other."""
        match meaning(name) if value else None:
            case "title":
                self.sheet.title = value
            case "composer":
                self.sheet.composer = self.sheet.composer or value
            case "key":
                self.sheet.key = self.sheet.key or parse_key(value)
            case "time":
                self.ticks = parse_metre(value)
            case "bars" if re.fullmatch(r"\d{1,9}", value):
                self.bars = int(value)


def meaning(name: str) -> str | None:
    return _MEANINGS.get(re.sub(r"[ _-]", "", name.lower()))


def split_header(text: str) -> tuple[Header, Lines]:
    """The header, and the numbered lines of music below it."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    header, barred = Header(), "|" in text
    prose: Lines = []
    for index, (number, line) in enumerate(lines):
        found = _FIELD.fullmatch(line.strip())
        if found and (meaning(found[1]) or not _is_music(found[1], found[2])):
            with located(line=number):
                header.set(found[1], found[2].strip())
        elif re.fullmatch(r"[-=_*\s]+|\s*#(?![IViv]).*", line):
            continue
        elif _is_prose(line, barred):
            prose.append((number, line))
        else:
            _take_title(header.sheet, prose)
            return header, lines[index:]
    return header, prose  # with no music below, it was meant as music


def _take_title(sheet: Sheet, prose: Lines) -> None:
    for number, line in prose:
        if sheet.title is None:
            sheet.title = line.strip()
        else:
            sheet.notes.append(f"line {number} is not read as music: {line.strip()[:60]!r}")


def _is_music(name: str, value: str) -> bool:
    """Whether a line is no field after all, as `Solo: Dm7 G7` and `Dm7 G:7` are not."""
    words = value.split()[:8]
    if _is_like_chord(name.split()[0]) or (len(words) > 1 and all(map(_is_like_chord, words))):
        return True
    section = re.match(r"(?i)intro|verse|chorus|bridge|head|vamp", name)
    return "|" in value or bool(section)


def _is_prose(line: str, barred: bool) -> bool:
    """Whether a line is words, rather than chords with a typo among them."""
    if "|" in line or re.fullmatch(r"(?i)\W*(intro|verse|chorus|head|segno|[A-Z]\d?)\W*", line):
        return False
    words = re.findall(r"[^\s,;()\[\]{}]*[^\W\d][^\s,;()\[\]{}]*", line[:200])
    if not words:
        return bool(re.fullmatch(r"[-\d ]+", line))  # a title such as 26-2
    if re.match(r"[A-G][b#]?\D{0,4}\d", words[0]):
        return False
    chords = sum(map(_is_like_chord, words))
    return chords < len(words) and (barred or 2 * chords <= len(words))


def _is_like_chord(word: str) -> bool:
    quality = re.search(r"(?i)^.b?(ma|mi|dim|aug|sus|alt)|ii", word)
    if not quality and re.fullmatch(r"[A-Za-z']{4,}", word):
        return False  # a plain word, known without waking the grammar
    return bool(re.match(r"[A-G][b#]?\D{0,4}\d|[b#]?[IViv]+\d?-", word)) or is_symbol(word)
