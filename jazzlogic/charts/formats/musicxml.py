"""MusicXML scores: the part with the chord symbols, bar by bar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from jazzlogic.charts.chart import Chord, Key
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.harmony import harmony_symbol, number
from jazzlogic.charts.formats.xmlfile import parse_xml
from jazzlogic.charts.places import located
from jazzlogic.charts.play import play
from jazzlogic.charts.sheet import BEAT, DIRECTION, Bar, Change, Jump, Sheet, parse_metre, share
from jazzlogic.charts.symbols import parse_symbol
from jazzlogic.errors import ChartError


def read(text: str) -> Iterator[Tune]:
    score = parse_xml(text)
    if not score.tag.startswith("score-"):
        raise ChartError(f"this XML is not a MusicXML score: its root is <{score.tag[:40]}>")
    title = _text(score, "work/work-title") or _text(score, "movement-title")
    yield Tune(title, lambda: play(_sheet(score, title)))


def _text(element: Element, path: str) -> str | None:
    return " ".join(element.findtext(path, "").split()) or None


def _sheet(score: Element, title: str | None) -> Sheet:
    parts = _parts(score)
    part = max(parts, key=lambda bars: sum(len(b.findall("harmony")) for b in bars), default=[])
    if not any(measure.find("harmony") is not None for measure in part):
        raise ChartError("the score has no chord symbols")
    reader = _Reader(Sheet([], title, _text(score, "identification/creator[@type='composer']")))
    for index, measure in enumerate(part):
        with located(bar=index + 1):
            bar = reader.read_bar(measure)
            # Directions are often printed over the top part alone.
            for source in (*parts[0][index : index + 1], measure):
                _mark_form(source, bar)
            reader.sheet.add(bar)
    return reader.sheet


def _parts(score: Element) -> list[list[Element]]:
    """Each part's measures, whichever way the score nests them."""
    if score.tag == "score-partwise":
        return [part.findall("measure") for part in score.iterfind("part")]
    parts = defaultdict(list)
    for part in score.iterfind("measure/part"):
        parts[part.get("id")].append(part)
    return list(parts.values())


@dataclass
class _Reader:
    sheet: Sheet
    divisions: float = 1  # of a quarter note
    ticks: int = 4 * BEAT
    unit: float = 4  # the note value of a beat
    simile: int = 0

    def read_bar(self, measure: Element) -> Bar:
        chords: dict[int, list[Chord | None]] = defaultdict(list)
        now = length = 0
        for element in measure:
            match element.tag:
                case "attributes":
                    self._attributes(element)
                case "harmony":
                    start = max(now + self._span(element, "offset"), 0)
                    chords[start].append(self._chord(element))
                case "note" | "forward" if element.find("chord") is None:
                    now += self._span(element, "duration")
                case "backup":
                    now -= self._span(element, "duration")
            length = max(length, now)
        short = not self.sheet.bars or measure.get("implicit") == "yes"
        bar = Bar(length if short and 0 < length < self.ticks - BEAT // 8 else self.ticks)
        bar.changes = _spread(chords, bar.ticks)
        if self.simile and not chords:
            bar.changes = self.sheet.earlier(bar, self.simile)
        return bar

    def _chord(self, harmony: Element) -> Chord | None:
        symbol = harmony_symbol(harmony)
        if _text(harmony, "kind") in ("other", None) and harmony.find("degree") is None:
            bar = len(self.sheet.bars) + 1
            self.sheet.notes.append(f"a chord in bar {bar} has no kind, and is read as {symbol}")
        return parse_symbol(symbol)

    def _span(self, element: Element, name: str) -> int:
        return round(number(element, name) / self.divisions * self.unit / 4 * BEAT)

    def _attributes(self, attributes: Element) -> None:
        self.divisions = max(number(attributes, "divisions", self.divisions), 1e-3)
        if beats := _text(attributes, "time/beats"):
            self.ticks, self.unit = parse_metre(beats), number(attributes, "time/beat-type", 4)
        # Notation programs write "major" beside any signature, so only "minor" states a key.
        if _text(attributes, "key/mode") == "minor" and not self.sheet.bars:
            self.sheet.key = Key((7 * round(number(attributes, "key/fifths")) + 9) % 12, "minor")
        if (sign := attributes.find("measure-style/measure-repeat")) is not None:
            self.simile = (2 if (sign.text or "").strip() == "2" else 1) * (
                sign.get("type") == "start"
            )


def _spread(chords: dict[int, list[Chord | None]], ticks: int) -> list[Change]:
    """Chords written at one moment share the time to the next. None falls outside the bar."""
    groups: dict[int, list[Chord | None]] = defaultdict(list)
    for start in sorted(chords):
        groups[start if start < ticks else max([ticks - BEAT // 2, 0, *groups])] += chords[start]
    return [
        (start + offset, chord)
        for start, stop in zip(groups, [*groups, ticks][1:], strict=True)
        for offset, chord in share(groups[start], stop - start)
    ]


def _mark_form(measure: Element, bar: Bar) -> None:
    for element in measure.iter():
        text = (element.text or "").strip()
        match element.tag:
            case "repeat" if element.get("direction") == "forward":
                bar.opens_repeat = True
            case "repeat":
                bar.closes_repeat, bar.times = True, max(_numbers(element, "times"), default=None)
            case "ending" if element.get("type") == "start":
                bar.endings = _numbers(element, "number")
            case "segno" | "coda":
                bar.mark(element.tag)
            case "rehearsal":
                bar.section = text or None
            case "words" if re.fullmatch(rf"(?:{DIRECTION})\W*", text):
                bar.mark(text)
            case "sound":
                _mark_sound(element, bar)


def _mark_sound(sound: Element, bar: Bar) -> None:
    for attribute in ("segno", "coda", "fine"):
        if attribute in sound.attrib:
            bar.mark(attribute)
    bar.to_coda |= "tocoda" in sound.attrib
    if "dalsegno" in sound.attrib or sound.get("dacapo") == "yes":
        bar.jump = bar.jump or Jump(to_segno="dalsegno" in sound.attrib)


def _numbers(element: Element, attribute: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,9}", element.get(attribute, "")[:100])))
