"""An interactive shell on a grammar folder, which it reloads whenever a file has changed."""

import cmd
import sys
from itertools import islice
from pathlib import Path

from jazzlogic.analysis.result import Reading
from jazzlogic.errors import JazzLogicError, NoParseError, QueryError
from jazzlogic.files import StrPath, read_text
from jazzlogic.solver.grammar import Grammar
from jazzlogic.terminal import printable
from jazzlogic.workbench.check import check_grammar
from jazzlogic.workbench.conditions import schemata_text
from jazzlogic.workbench.explain import explain_query
from jazzlogic.workbench.folder import tests_of
from jazzlogic.workbench.goals import Goal
from jazzlogic.workbench.layout import answer_text, counted, reading_table, table, tree_text
from jazzlogic.workbench.passage import ModelLike
from jazzlogic.workbench.query import SHORT, Query
from jazzlogic.workbench.runner import run_suites, save_text
from jazzlogic.workbench.suite import VERSION, VERSION_LINE, parse_suite

_PAGE = 10


class Shell(cmd.Cmd):
    """`Shell("my-grammar").run()`. A line that is no command is taken as chords."""

    def __init__(
        self, folder: StrPath | None = None, model: ModelLike = None, suite: StrPath | None = None
    ) -> None:
        super().__init__()
        self.folder, self.model, self.grammar = folder, model, Grammar(folder)
        self.suite = Path(suite or (tests_of(folder) if folder else Path()) / "saved.suite")
        self.chords = ""
        self.conditions: list[str] = []
        self.prompt = "jazzlogic> " if sys.stdin.isatty() else ""

    def run(self) -> None:
        if self.prompt:
            self._say("Type chords, such as Dm7 G7 C, or `help`.")
        while True:
            try:
                return self.cmdloop()
            except KeyboardInterrupt:
                self._say("\ninterrupted")

    def onecmd(self, line: str) -> bool:
        try:
            return super().onecmd(f"goal {line[2:]}" if line.startswith("?-") else line)
        except JazzLogicError as error:
            self._say(f"error: {error}")
            return False

    def emptyline(self) -> bool:
        if self.chords and self.prompt:
            self._show(self._query())
        return False

    def default(self, line: str) -> None:
        self.do_parse(line)

    def do_parse(self, chords: str) -> None:
        """[parse] CHORDS: show the best reading. An empty line parses the last chords again"""
        query = Query(chords, self._reloaded(), self.model)
        self.chords, self.conditions = chords, []
        self._show(query)

    def do_where(self, condition: str) -> None:
        """where CONDITION: keep the readings that obey it too. `where` alone forgets them all"""
        query = self._query().where(condition) if condition else self._query().unconditioned()
        if self._show(query):
            self.conditions = [each.text for each in query.conditions]

    def do_explain(self, condition: str) -> None:
        """explain CONDITION: say why such a reading is not the best"""
        query = self._query()
        self._say(explain_query(query.where(condition) if condition else query))

    def do_count(self, _: str) -> None:
        """count: count the readings"""
        self._say(counted(self._query().count(), "reading"))

    def do_list(self, number: str) -> None:
        """list [N]: list the first readings, in the chart's order"""
        if number and not (number.isdecimal() and len(number) < 5):
            raise QueryError("`list` takes a number below 10000")
        readings = islice(self._query().readings(beam=True), int(number or _PAGE))
        self._say(table([(schemata_text(each), str(each.logical_form)) for each in readings]))

    def do_tree(self, _: str) -> None:
        """tree: show the best reading's derivation"""
        query = self._query()
        self._say(tree_text(query.passage.chart, *query.trees(_best(query))))

    def do_as(self, category: str) -> None:
        """as CATEGORY: parse the chords as a fragment, such as `as D^D/C^{D|T}`, or `as _`"""
        query = self._query()
        tree = next(query.fragments(category or "_", normal_form=False), None)
        self._say(tree_text(query.passage.chart, tree) if tree else "no such fragment")

    def do_goal(self, goal: str) -> None:
        """?- GOAL: run a Prolog goal on the best reading"""
        query = self._query()
        answers = Goal(goal, self.grammar, {}).answers(query.analysis(_best(query)))
        self._say("\n".join(map(answer_text, answers)) or "false")

    def do_save(self, name: str) -> None:
        """save NAME: add the last parse to a suite, as a test"""
        query = self._query()
        reading = _best(query)
        kind = "best" if reading == query.passage.best else "some"
        claims = [schemata_text(reading)]
        claims += [f"form {reading.logical_form}"] * (len(reading.chords) <= SHORT)
        old = read_text(self.suite) if self.suite.exists() else f"{VERSION_LINE} {VERSION}\n"
        case = f"test: {name or self.chords}\nchords: {self.chords}\n{kind}: {'; '.join(claims)}\n"
        save_text(self.suite, parse_suite(f"{old.rstrip()}\n\n{case}", self.suite).text)
        self._say(f"saved in {self.suite}")

    def do_test(self, name: str) -> None:
        """test [NAME]: run the grammar's suites, or the cases with NAME in their name"""
        self._say(run_suites(grammar=self._reloaded(), model=self.model, names=[name] * bool(name)))

    def do_check(self, _: str) -> None:
        """check: look for faults in the grammar"""
        self._say("\n".join(map(str, check_grammar(self.folder))) or "no faults")

    def do_help(self, arg: str) -> None:
        """help: show this"""
        methods = (method for name, method in vars(Shell).items() if name.startswith("do_"))
        lines = dict.fromkeys(method.__doc__ for method in methods)
        self._say(table([line.split(": ", 1) for line in lines]))

    def do_quit(self, _: str) -> bool:
        """quit: leave, as Ctrl-D does"""
        return True

    do_EOF = do_exit = do_quit

    def _reloaded(self) -> Grammar:
        if (current := Grammar(self.folder)) != self.grammar:
            self.grammar = current
            self._say("(grammar reloaded)")
        return self.grammar

    def _query(self) -> Query:
        if not self.chords:
            raise QueryError("type some chords first")
        return Query(self.chords, self._reloaded(), self.model).where(*self.conditions)

    def _show(self, query: Query) -> bool:
        reading = query.best()
        self._say(reading_table(query.passage.chart, reading) if reading else explain_query(query))
        return reading is not None

    def _say(self, text: object) -> None:
        print(printable(str(text)), file=self.stdout, flush=True)


def _best(query: Query) -> Reading:
    if reading := query.best():
        return reading
    raise NoParseError("there is no reading; `explain` says why")
