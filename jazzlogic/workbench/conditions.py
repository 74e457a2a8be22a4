"""What can be said of a reading. `phrasing` reads these from text, and chords count from 0 here.

A condition bars entries before the chart is built, narrows the forest afterwards, and can be
checked on one reading.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import ClassVar

from jazzlogic.analysis.result import Reading
from jazzlogic.solver.bridge import listed
from jazzlogic.solver.forest import Forest
from jazzlogic.workbench import narrowing
from jazzlogic.workbench.passage import Passage, ask, unknown

_WORD_OF_A_FORM = re.compile(r"<-?\d+,-?\d+>|[A-Za-z_]\w+", re.ASCII)


@dataclass(frozen=True)
class Condition(ABC):
    text: str
    exact: ClassVar[bool] = True  # else narrowing leaves some readings that do not obey

    def __str__(self) -> str:
        return self.text

    @abstractmethod
    def holds(self, reading: Reading, passage: Passage) -> bool: ...

    @abstractmethod
    def found(self, reading: Reading, passage: Passage) -> str:
        """The like condition that the reading does obey."""

    def allowed(self, passage: Passage, chord: int) -> Iterable[int] | None:
        """The chord's entries that may obey, or None for all. QueryError for an unknown name."""
        return None

    def narrowed(self, forest: Forest, passage: Passage) -> Forest:
        return forest


@dataclass(frozen=True)
class Is(Condition):
    """A chord has a schema, given by its name, a pattern or a description."""

    chord: int
    name: str
    wanted: bool = True

    def holds(self, reading: Reading, passage: Passage) -> bool:
        return (reading.chords[self.chord].schema in schemata(passage, self.name)) == self.wanted

    def found(self, reading: Reading, passage: Passage) -> str:
        return f"{passage.name(self.chord)} is {reading.chords[self.chord].schema}"

    def allowed(self, passage: Passage, chord: int) -> Iterable[int] | None:
        return _entries(passage, chord, self.name, self.wanted) if chord == self.chord else None


@dataclass(frozen=True)
class Schemata(Condition):
    names: tuple[str, ...]

    def holds(self, reading: Reading, passage: Passage) -> bool:
        roles = zip(reading.chords, self.names, strict=True)
        return all([role.schema in schemata(passage, name) for role, name in roles])  # noqa: C419

    def found(self, reading: Reading, passage: Passage) -> str:
        return schemata_text(reading)

    def allowed(self, passage: Passage, chord: int) -> Iterable[int]:
        return _entries(passage, chord, self.names[chord], True)


@dataclass(frozen=True)
class Resolves(Condition):
    """`target` is the chord resolved to, or one that only leads into it."""

    chord: int
    target: int

    def holds(self, reading: Reading, passage: Passage) -> bool:
        point = reading.chords[self.chord].resolves_to
        if point is None or point > self.target:
            return False
        return all(role.modifier == "forward" for role in reading.chords[point : self.target])

    def found(self, reading: Reading, passage: Passage) -> str:
        role, subject = reading.chords[self.chord], passage.name(self.chord)
        if role.resolves_to is not None:
            return f"{subject} resolves to {passage.name(role.resolves_to)}"
        if role.modifier or role.tonic == role.stands_for:
            return f"{subject} is {role.schema}"
        return f"ending {reading.ending}"

    def allowed(self, passage: Passage, chord: int) -> Iterable[int] | None:
        entries = passage.piece.words[chord].entries
        if chord == self.chord:
            return [at for at, trait in enumerate(passage.theory.traits(entries)) if trait.tension]
        if chord < self.target < self.chord:
            return [at for at, entry in enumerate(entries) if entry.modifier == "forward"]
        return None

    def narrowed(self, forest: Forest, passage: Passage) -> Forest:
        return narrowing.resolving(forest, passage, self.chord, self.target)


@dataclass(frozen=True)
class Uses(Condition):
    """The derivation has a combinator, or some chord has a schema."""

    name: str
    wanted: bool = True

    def holds(self, reading: Reading, passage: Passage) -> bool:
        return self._names(passage).isdisjoint(names_in(reading)) != self.wanted

    def found(self, reading: Reading, passage: Passage) -> str:
        return f"uses {'no ' * (self.holds(reading, passage) != self.wanted)}{self.name}"

    def narrowed(self, forest: Forest, passage: Passage) -> Forest:
        return narrowing.using(forest, passage, self._names(passage), self.wanted)

    def _names(self, passage: Passage) -> set[str]:
        rule = self.name.replace(" ", "_")
        if rule in passage.grammar.rules:
            return {rule}
        return schemata(passage, self.name, passage.grammar.rules)


@dataclass(frozen=True)
class Ending(Condition):
    name: str

    def holds(self, reading: Reading, passage: Passage) -> bool:
        return reading.ending == self._checked(passage)

    def found(self, reading: Reading, passage: Passage) -> str:
        return f"ending {reading.ending}"

    def narrowed(self, forest: Forest, passage: Passage) -> Forest:
        name = self._checked(passage)
        return narrowing.topped(forest, lambda edge: edge.step == name)

    def _checked(self, passage: Passage) -> str:
        if self.name not in passage.grammar.endings:
            raise unknown("ending", self.name, passage.grammar.endings)
        return self.name


@dataclass(frozen=True)
class Form(Condition):
    """A logical form names its chords' predicates and tonics in the order of the chords."""

    form: str
    exact = False

    def holds(self, reading: Reading, passage: Passage) -> bool:
        return _plain(reading.logical_form or "") == _plain(self.form)

    def found(self, reading: Reading, passage: Passage) -> str:
        return f"form {reading.logical_form}"

    def allowed(self, passage: Passage, chord: int) -> Iterable[int]:
        words = set(_words(self.form))
        return [at for at, own in enumerate(self._spelt(passage, chord)) if words.issuperset(own)]

    def narrowed(self, forest: Forest, passage: Passage) -> Forest:
        spelt = {
            (chord, at): own
            for chord in range(len(passage.piece.words))
            for at, own in enumerate(self._spelt(passage, chord))
        }
        lexical = {word for own in spelt.values() for word in own}
        target: list[str] = []
        stops = set()
        for word in _words(self.form):
            if word in lexical:
                target.append(word)
            else:  # a rule adds it, and an ending may add what follows too
                stops.add(len(target))
        return narrowing.spelling(forest, spelt, target, stops | {len(target)})

    def _spelt(self, passage: Passage, chord: int) -> list[list[str]]:
        traits = passage.theory.traits(passage.piece.words[chord].entries)
        return [_words(trait.form) for trait in traits]


@dataclass(frozen=True)
class Path(Condition):
    points: tuple[tuple[int, int, str], ...]
    exact = False

    def holds(self, reading: Reading, passage: Passage) -> bool:
        return tuple(point[1:] for point in reading.path) == self.points

    def found(self, reading: Reading, passage: Passage) -> str:
        return f"path {path_text(reading)}"

    def narrowed(self, forest: Forest, passage: Passage) -> Forest:
        places = listed(f"({x},{y})" for x, y, _ in self.points)
        roots = ask("passage", f"pitch_classes({passage.grammar.module},{places})")
        target = [(root, point[2]) for root, point in zip(roots, self.points, strict=True)]
        spelt: dict[tuple[int, int], Sequence[Hashable]] = {
            (chord, at): [] if entry.modifier else [(entry.category.root, entry.category.function)]
            for chord, word in enumerate(passage.piece.words)
            for at, entry in enumerate(word.entries)
        }
        return narrowing.spelling(forest, spelt, target, {len(target)})


def schemata(passage: Passage, name: str, others: Iterable[str] = ()) -> set[str]:
    """The schemata that a name, a pattern such as `Dim-*` or a description stands for."""
    known = passage.grammar.schemata
    if name in known:
        return {name}
    pattern = "*" if name == "_" else name
    if found := {each for each in known if fnmatchcase(each, pattern)}:
        return found
    described = passage.theory.described
    if name not in described:
        raise unknown("schema or rule" if others else "schema", name, [*known, *described, *others])
    return described[name]


def names_in(reading: Reading) -> set[str]:
    """The schemata and rules of a reading's derivation."""
    steps = reading.derivation.steps if reading.derivation else ()
    rules = {step for step in steps if isinstance(step, str)}
    return rules | {role.schema for role in reading.chords if role.schema}


def schemata_text(reading: Reading) -> str:
    return " ".join(str(role.schema) for role in reading.chords)


def path_text(reading: Reading) -> str:
    return " ".join(f"({x},{y}){function}" for _, x, y, function in reading.path)


def _entries(passage: Passage, chord: int, name: str, wanted: bool) -> list[int]:
    names, entries = schemata(passage, name), passage.piece.words[chord].entries
    return [at for at, entry in enumerate(entries) if (entry.tag.schema in names) == wanted]


def _plain(form: str) -> str:
    """A form without spaces, and with the signs that a keyboard lacks."""
    return "".join(form.split()).replace("\\", "λ").replace("&", "∧")


def _words(form: str) -> list[str]:
    return _WORD_OF_A_FORM.findall(_plain(form))
