"""A grammar folder, loaded into SWI-Prolog."""

import hashlib
import threading
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from jazzlogic import paths
from jazzlogic.charts.chart import Chart
from jazzlogic.errors import GrammarError, JazzLogicError, Place
from jazzlogic.files import StrPath, read_text
from jazzlogic.solver import bridge
from jazzlogic.solver.bridge import atom, listed
from jazzlogic.solver.terms import Category, Entry, Piece, Rule, Schema, Tag, Word

FORMAT = 1
FRONT_DOOR = "grammar.pl"


class Join(NamedTuple):
    """How two neighbouring chords combine: by which rule, after how many more chords."""

    rule: str
    distance: int


class Grammar:
    """The rules in a folder, as they stand when it is made; by default, the jazz grammar.

    Any number can be in use at once. A pickled one carries its sources along.
    """

    def __init__(self, folder: StrPath | None = None) -> None:
        self.folder = paths.GRAMMAR if folder is None else Path(folder)
        self.sources: Mapping[str, str] = read_sources(self.folder)
        digest = hashlib.blake2b(repr(self.sources).encode(), digest_size=8)
        self.fingerprint = digest.hexdigest()
        _ = self._loaded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grammar) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return f"Grammar({str(self.folder)!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in ("folder", "sources", "fingerprint")}

    @property
    def module(self) -> str:
        """The name of the Prolog module that exports the grammar's predicates."""
        return self._loaded.module

    @property
    def schemata(self) -> Mapping[str, Schema]:
        return self._loaded.schemata

    @property
    def tags(self) -> Sequence[Tag]:
        """Every entry that some chord may have."""
        return self._loaded.tags

    @property
    def rules(self) -> Mapping[str, Rule]:
        return self._loaded.rules

    @property
    def endings(self) -> Sequence[str]:
        """The name of each clause for an ending, in the grammar's order."""
        return self._loaded.endings

    @property
    def warnings(self) -> Sequence[GrammarError]:
        """What SWI-Prolog remarked on while it loaded the files."""
        return self._loaded.warnings

    @property
    def neighbours(self) -> Mapping[tuple[str, str, int], Join]:
        """How two shapes join, given the interval between their roots. Absent if they cannot."""
        return self._loaded.neighbours

    def look_up(self, chart: Chart) -> Piece:
        """The chart with every chord's lexical entries."""
        chords = chart.chords
        keys = [(chord.root, chord.type, chord.additions, chord.bass, "alone") for chord in chords]
        words = self._loaded.words(keys)
        if not self._loaded.sensitive.isdisjoint(words):
            roots = ["none", *(chord.root for chord in chords), "none"]
            for at, word in enumerate(words):
                if word in self._loaded.sensitive:
                    keys[at] = (*keys[at][:4], f"({roots[at]}-{roots[at + 2]})")
            words = self._loaded.words(keys)
        return Piece(chart, words)

    def categories(self, ids: Sequence[int]) -> list[Category]:
        """The categories that the solver knows by these numbers."""
        return self._loaded.categories(ids)

    def extra(self, name: str) -> str:
        """The quoted module of a file that the front door leaves out, loaded on first use."""
        module, extras = self.module, self._loaded.extras
        with _loading:
            if name not in extras:
                extras[name] = load_file(module, self.folder, self.sources, f"{name}.pl")
        _warnings(extras[name])
        return atom(f"{module}/{name}")

    @cached_property
    def _loaded(self) -> "_Loaded":
        with _loading:
            if self.fingerprint not in _grammars:
                _grammars[self.fingerprint] = _Loaded(self.folder, self.sources)
            return _grammars[self.fingerprint]


GrammarLike = Grammar | StrPath | None


def as_grammar(grammar: GrammarLike) -> Grammar:
    return grammar if isinstance(grammar, Grammar) else Grammar(grammar)


def read_sources(folder: Path) -> dict[str, str]:
    if not (folder / FRONT_DOOR).is_file():
        hint = "`jazzlogic grammar init DIR` makes a grammar folder"
        raise GrammarError(f"there is no {FRONT_DOOR} here; {hint}", Place(str(folder)))
    files = sorted(path for path in folder.glob("*.pl") if not path.name.startswith("."))
    try:
        return {path.name: read_text(path) for path in files}
    except JazzLogicError as error:
        raise GrammarError(error.message, error.place) from error


Message = tuple[str, GrammarError]  # "error" or "warning", and what it says


def new_module() -> str:
    return f"grammar{next(_serials)}"


def load_file(module: str, folder: Path, sources: Mapping[str, str], file: str) -> list[Message]:
    """Load one of a grammar's files, with what it imports, into the family of this module."""
    if file not in sources:
        hint = "copy it from a fresh `jazzlogic grammar init`"
        raise GrammarError(f"there is no {file} here; {hint}", Place(str(folder)))
    files = listed(f"{atom(name)}-{atom(text)}" for name, text in sources.items())
    return [
        (kind, GrammarError(_plain(text, module), Place(str(folder / name), line)))
        for kind, name, line, text in bridge.call(f"loader:load({module},{files},{atom(file)})")
    ]


def _plain(message: str, module: str) -> str:
    return message.replace(f"{module}/", "").replace(module, "grammar")


def _warnings(messages: Sequence[Message]) -> tuple[GrammarError, ...]:
    """The messages, unless one is an error, which is raised."""
    for kind, message in messages:
        if kind == "error":
            raise message
    return tuple(message for _, message in messages)


_WordKey = tuple[int, str, tuple[str, ...], int | None, str]  # a chord and its context


class _Loaded:
    """One load of a grammar's sources, and what has been asked of it so far."""

    def __init__(self, folder: Path, sources: Mapping[str, str]) -> None:
        self.module = new_module()
        self.warnings = _warnings(load_file(self.module, folder, sources, FRONT_DOOR))
        self.extras: dict[str, list[Message]] = {}
        summary = bridge.call(f"tables:prepare({self.module})")
        version, rules, endings, schemata, tags = summary
        if version != FORMAT:
            problem = f"this is grammar format {version}, and this jazzlogic reads format {FORMAT}"
            raise GrammarError(problem, Place(str(folder / FRONT_DOOR)))
        self.endings: tuple[str, ...] = tuple(endings)
        self.rules = {row[0]: Rule(*row) for row in rules}
        self.schemata = {row[0]: Schema(*row) for row in schemata}
        self.tags = tuple(dict.fromkeys(Tag(*row) for row in tags))
        self.sensitive: set[Word] = set()  # the words that their neighbours can change
        self._words: dict[_WordKey, Word] = {}
        self._entries: dict[int, tuple[str, Category, Any]] = {}
        self._placed_entries: dict[tuple[int, int], Entry] = {}
        self._categories: dict[int, Category] = {}

    @cached_property
    def neighbours(self) -> dict[tuple[str, str, int], Join]:
        rows = bridge.call(f"neighbours:neighbours({self.module})")
        return {(left, right, step): Join(rule, far) for left, right, step, rule, far in rows}

    def categories(self, ids: Sequence[int]) -> list[Category]:
        known = self._categories
        if new := list(set(ids).difference(known)):
            rows = bridge.call(f"tables:categories({self.module},{new})")
            known.update((id_, Category(*row)) for id_, row in zip(new, rows, strict=True))
        return [known[id_] for id_ in ids]

    def words(self, keys: Sequence[_WordKey]) -> tuple[Word, ...]:
        if new := [key for key in dict.fromkeys(keys) if key not in self._words]:
            terms = [_chord_term(key) for key in new]
            asked = listed(f"{term}-{key[4]}" for term, key in zip(terms, new, strict=True))
            rows = bridge.call(f"tables:words({self.module},{asked})")
            self._learn_entries(max((max(row[2], default=-1) for row in rows), default=-1))
            for key, term, (root, type_, ids, numerals, modes, sensitive) in zip(
                new, terms, rows, strict=True
            ):
                entries = tuple(self._entry(id_, root) for id_ in ids)
                word = Word(term, root, type_, entries, tuple(numerals), tuple(modes))
                if sensitive:
                    self.sensitive.add(word)
                self._words[key] = word
        return tuple(self._words[key] for key in keys)

    def _learn_entries(self, last: int) -> None:
        first = len(self._entries)
        if first <= last:
            rows = bridge.call(f"tables:entries({self.module},{first},{last})")
            categories = self.categories([row[1] for row in rows])
            for id_, (row, category) in enumerate(zip(rows, categories, strict=True), first):
                self._entries[id_] = row[0], category, row[2]

    def _entry(self, id_: int, root: int) -> Entry:
        if (id_, root) not in self._placed_entries:
            schema, category, modifier = self._entries[id_]
            tag = Tag(schema, category.shape, category.function, (category.root - root) % 12)
            self._placed_entries[id_, root] = Entry(id_, tag, category, modifier)
        return self._placed_entries[id_, root]


def _chord_term(key: _WordKey) -> str:
    root, type_, additions, bass, _ = key
    lowest = "none" if bass is None else bass
    return f"chord({root},{atom(type_)},{listed(map(atom, additions))},{lowest})"


_grammars: dict[str, _Loaded] = {}
_loading = threading.Lock()
_serials = count(1)
