"""A plain sentence for each thing in a reading that the chart's markings do not say."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jazzlogic.analysis.result import Alternative, Reading, Role
from jazzlogic.charts.chart import Key
from jazzlogic.views.lettering import plain
from jazzlogic.views.outline import Outline

_Said = tuple[Sequence[int], str]
_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five"}


class Remark(NamedTuple):
    where: str
    sentence: str
    chords: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.where}: {self.sentence}" if self.where else self.sentence


def main_key(outline: Outline) -> str:
    stated, found = outline.analysis.key, outline.reading.key
    name = outline.spelling.key_in_full
    if outline.chart.key in (None, found):
        return name(found)
    return f"{name(stated)} as stated; the analysis finds {name(found)}"


def key_plan(outline: Outline) -> str:
    """Each local key, with the bar in which it starts."""
    return ", ".join(
        f"{outline.spelling.key(key)}\u00a0({outline.number(chords[0])})"
        for key, chords in outline.regions
    )


def chance(reading: Reading) -> str:
    return _percent(reading.probability)


def remarks(outline: Outline) -> list[Remark]:
    said = [*_unusual_chords(outline), *_shared_resolutions(outline), *_ending(outline)]
    notes = [Remark("", plain(note), ()) for note in outline.chart.notes]
    if outline.reading.derivation is None:
        sentence = "HMMPath made this reading, so it has keys and functions but no cadences"
        notes.append(Remark("", sentence, ()))
    return _gathered(outline, said) + notes


def doubts(outline: Outline) -> list[Remark]:
    """The second reading of each doubtful chord."""
    said = (
        ([chord], f"{outline.symbols[chord]} is {_doubt(outline, chord, role, role.alternative)}")
        for chord, role in enumerate(outline.roles)
        if role.alternative and outline.is_doubtful(chord)
    )
    return _gathered(outline, said)


def differences(outline: Outline, other: Reading) -> list[Remark]:
    """What this reading says wherever it departs from the other."""
    said: list[_Said] = [
        ([chord], account(outline, chord))
        for chord, (own, its) in enumerate(zip(outline.roles, other.chords, strict=True))
        if _essence(own) != _essence(its)
    ]
    if outline.reading.ending != other.ending:
        said += _ending(outline)
    return _gathered(outline, said) or [Remark("", "only the path or the bracketing differs", ())]


def account(outline: Outline, chord: int) -> str:
    """What one chord does."""
    role, symbol = outline.roles[chord], outline.symbols[chord]
    if role.schema is None:
        root = outline.spelling.note(role.stands_for, role.key)
        return f"{symbol} has the function {role.function} on {root}"
    wording = _wording(outline, role.schema)
    if role.modifier:
        verb = "leads into" if role.modifier == "forward" else "prolongs"
        return f"{symbol} is {wording}, and {verb} {outline.symbols[outline.principal(role.point)]}"
    what = f"is {wording}"
    if outline.is_substitute(chord):
        what = f"stands for {_plain_chord(outline, chord, role)}, {wording}"
    if not outline.tension(chord):
        return f"{symbol} {what}"
    verb = "expects" if role.resolves_to is None else "resolves to"
    return f"{symbol} {what}, and {verb} {resolution(outline, chord)}"


def resolution(outline: Outline, chord: int) -> str:
    """What a tension chord resolves to or expects, with its place unless it comes next."""
    head = outline.roles[chord].resolves_to
    if head is None:
        return outline.goal(chord)
    return outline.symbols[head] + ("" if head == chord + 1 else f" in {outline.where([head])}")


def _unusual_chords(outline: Outline) -> Iterator[_Said]:
    for chord, (role, word) in enumerate(zip(outline.roles, outline.words, strict=True)):
        if word.root != outline.chart.chords[chord].root:
            root = outline.spelling.note(word.root, role.key)
            yield [chord], f"{outline.symbols[chord]} is heard as a chord on {root}"
        if outline.is_substitute(chord) or not _is_ordinary(outline, chord, role.schema):
            yield [chord], account(outline, chord)


def _is_ordinary(outline: Outline, chord: int, schema: str | None) -> bool:
    """For each function, the first thing that the lexicon says of a chord needs no remark."""
    first: dict[str, str] = {}
    for entry in outline.words[chord].entries:
        if not (entry.tag.offset or entry.modifier):
            first.setdefault(entry.tag.function, _wording(outline, entry.tag.schema))
    return schema is None or _wording(outline, schema) in first.values()


def _shared_resolutions(outline: Outline) -> Iterator[_Said]:
    sharing: dict[int | None, list[range]] = {}
    for bracket in outline.brackets:
        for chord in range(bracket.first, bracket.last + 1):
            if arc := outline.tension(chord):
                sharing.setdefault(arc.head, []).append(range(bracket.first, chord + 1))
    for head, parts in sharing.items():
        if len(parts) > 1:
            last = parts[-1][-1]
            goal = f"the {outline.goal(last)} that they expect"
            if head is not None:
                goal = f"{outline.symbols[head]} in {outline.where([head])}"
            sentence = f"{_COUNTS.get(len(parts), len(parts))} cadences share one resolution"
            yield range(parts[0].start, last + 1), f"{sentence}, {goal}"


def _ending(outline: Outline) -> Iterator[_Said]:
    last = outline.principal(outline.roles[-1].point)
    if arc := outline.tension(last):
        verb = "is left open, and expects" if arc.head is None else "turns around to"
        yield [last], f"{outline.symbols[last]} {verb} {resolution(outline, last)}"


def _doubt(outline: Outline, chord: int, *readings: Role | Alternative) -> str:
    return " or ".join(
        f"{_in_brief(outline, chord, reading)} ({_percent(reading.confidence or 0)})"
        for reading in readings
    )


def _in_brief(outline: Outline, chord: int, reading: Role | Alternative) -> str:
    entry = next(e for e in outline.words[chord].entries if e.tag.schema == reading.schema)
    wording = _wording(outline, entry.tag.schema)
    if entry.modifier == "forward":
        return f"{wording} that only prolongs the next chord"
    if entry.modifier:
        return f"{wording} that prolongs {_plain_chord(outline, chord, reading)}"
    return f"{wording} for {_plain_chord(outline, chord, reading)}" if entry.tag.offset else wording


def _plain_chord(outline: Outline, chord: int, reading: Role | Alternative) -> str:
    """The chord that would stand here if there were no substitute."""
    role, root = outline.roles[chord], reading.stands_for
    if reading.function != "D":
        return outline.spelling.key(Key(root, outline.words[chord].modes[root]))
    written = outline.chart.chords[chord]
    is_last = role.tonic is not None and (role.tonic - root) % 12 == 5
    minor = (written.third, written.fifth) == ("minor", "perfect") and not is_last
    return outline.spelling.note(root, role.key) + ("m7" if minor else "7")


def _wording(outline: Outline, schema: str) -> str:
    return plain(outline.analysis.grammar.schemata[schema].wording)


def _essence(role: Role) -> tuple[object, ...]:
    return role.schema, role.function, role.stands_for, role.resolves_to


def _percent(probability: float) -> str:
    if probability < 0.001:
        return "under 0.1%"
    return f"{probability:.1%}" if probability < 0.0095 else f"{probability:.0%}"


def _gathered(outline: Outline, said: Iterable[_Said]) -> list[Remark]:
    """In the chart's order, with a sentence that holds in several places said once."""
    places: dict[str, list[Sequence[int]]] = {}
    for chords, sentence in sorted(said, key=lambda pair: pair[0][0]):
        places.setdefault(sentence, []).append(chords)
    return [
        Remark(outline.where(*stretches), sentence, tuple(at for each in stretches for at in each))
        for sentence, stretches in places.items()
    ]
