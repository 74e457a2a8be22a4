"""The only door to SWI-Prolog: goal text in, plain data out.

One daemon thread owns the engine, since pyswip is safe neither across threads nor under Ctrl-C.
Nothing is left open between calls, and no Prolog term crosses over.
"""

import atexit
import ctypes
import json
import locale
import os
import queue
import re
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from itertools import count
from pathlib import Path
from typing import Any

from jazzlogic.errors import GrammarError, LimitError, Place, PrologError

LOOP_LIMIT = 20_000_000  # inferences after which a call is taken never to end
_WAKE_SECONDS = 0.2  # a wait can miss Ctrl-C, which is then seen only when it ends

_INSTALL = (
    "SWI-Prolog 9 or later was not found. Install it with `apt install swi-prolog-nox`, "
    "`brew install swi-prolog` or `micromamba install -c conda-forge swi-prolog`, "
    "and put `swipl` on the PATH."
)
_NOT_PLAIN = re.compile(r"[^ !#-&(-\[\]-~]")
_ESCAPE = re.compile(r"\\(?:x([0-9A-F]+)\\|([0-7]+)\\|(.))")
_NOT_JSON = {"a": "\\u0007", "v": "\\u000b", "e": "\\u001b"}


def atom(text: str) -> str:
    """Any text as a quoted atom, which stays text whatever it holds."""
    whole = text.encode(errors="replace").decode()
    return "'" + _NOT_PLAIN.sub(lambda match: f"\\U{ord(match[0]):08x}", whole) + "'"


def listed(terms: Iterable[object]) -> str:
    """A Prolog list of numbers, or of terms that are already written."""
    return "[" + ",".join(map(str, terms)) + "]"


def call(goal: str, *, inferences: int = LOOP_LIMIT) -> Any:
    """Call `goal` with one more argument, and return what it binds that to.

    The answer may hold lists, numbers, strings, and the atoms true, false and null.
    """
    job = _Job(goal, inferences)
    _engine.accept(job)
    try:
        return job.answer()
    except KeyboardInterrupt:
        job.abandon()
        raise


def consult(path: Path) -> None:
    """Load one of the package's own Prolog modules, once."""
    if path not in _consulted:
        call(f"bridge:load_module({atom(str(path))})")
        _consulted.add(path)


class _Job:
    _serials = count()

    def __init__(self, goal: str, inferences: int) -> None:
        self.serial = next(self._serials)
        self.request = f"request({self.serial},{inferences},{goal})"
        self.reply: Future[str] = Future()

    def answer(self) -> Any:
        while not self.reply.done():
            with suppress(TimeoutError):
                self.reply.exception(_WAKE_SECONDS)
        text = self.reply.result()
        kind, value = json.loads(_ESCAPE.sub(_json_escape, text), strict=False)
        if kind == "ok":
            return value
        if kind == "limit":
            raise LimitError(value)
        raise GrammarError(value[0], Place(*value[1:]))

    def abandon(self) -> None:
        if not self.reply.cancel() and not self.reply.done():
            threading.Thread(target=_engine.interrupt, args=(self,), daemon=True).start()


def _json_escape(match: re.Match[str]) -> str:
    hexadecimal, octal, letter = match.groups()
    if letter:
        return _NOT_JSON.get(letter, match[0])
    return json.dumps(chr(int(hexadecimal, 16) if hexadecimal else int(octal, 8)))[1:-1]


class _Engine:
    def __init__(self) -> None:
        self.prolog: _Prolog | None = None
        self.prolog_thread = 0
        self.start_afresh()

    def start_afresh(self) -> None:
        """Also run in a forked child, which inherits Prolog's database but not its thread."""
        self.jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        self.busy = threading.Lock()
        self.thread = threading.Thread(target=self.serve, name="prolog", daemon=True)
        self.unstarted = threading.Lock()

    def accept(self, job: _Job) -> None:
        self.jobs.put(job)
        if self.unstarted.acquire(blocking=False):
            self.thread.start()

    def serve(self) -> None:
        while True:
            job = self.jobs.get()
            if not job.reply.set_running_or_notify_cancel():
                continue
            with self.busy:
                try:
                    self.prolog = self.prolog or _Prolog()
                    self.prolog_thread = self.prolog.enter()
                    job.reply.set_result(self.prolog.run("serve", job.request))
                except Exception as error:  # or the caller would wait for ever
                    job.reply.set_exception(error)

    def interrupt(self, job: _Job) -> None:
        if self.prolog:
            self.prolog.enter()
            self.prolog.run("interrupt", f"{self.prolog_thread}-{job.serial}")
            self.prolog.leave()


class _Prolog:
    """SWI-Prolog, started, with bridge.pl loaded."""

    def __init__(self) -> None:
        core = self.core = _start_prolog()
        self.handles = {
            name: core.PL_predicate(name, 2, "bridge") for name in ("serve", "interrupt")
        }
        # pyswip lacks the last two, and its PL_get_chars mistakes the output argument for a list.
        pointer = ctypes.c_void_p
        self.get_chars = self._function("PL_get_chars", core.term_t, pointer, ctypes.c_uint)
        self.mark = self._function("PL_mark_string_buffers", pointer)
        self.release = self._function("PL_release_string_buffers_from_mark", ctypes.c_size_t)

    def _function(self, name: str, *arguments: Any) -> Any:
        return ctypes.CFUNCTYPE(ctypes.c_int, *arguments)((name, self.core._lib))

    def enter(self) -> int:
        """Prolog's number for the calling thread, which it gets on its first visit."""
        number: int = self.core.PL_thread_self()
        return number if number >= 0 else self.core.PL_thread_attach_engine(None)

    def leave(self) -> None:
        self.core._lib.PL_thread_destroy_engine()

    def run(self, predicate: str, request: str) -> str:
        core, reply, mark = self.core, ctypes.c_char_p(), ctypes.c_size_t()
        # Each text that crosses takes a buffer, which only this mark's release gives back.
        self.mark(ctypes.byref(mark))
        frame = core.PL_open_foreign_frame()
        try:
            arguments = core.PL_new_term_refs(2)
            core.PL_put_chars(arguments, core.PL_STRING | core.REP_UTF8, -1, request.encode())
            # PL_Q_NODEBUG would silence the hook by which blame.pl finds an error's line.
            flags = core.PL_Q_CATCH_EXCEPTION
            if not core.PL_call_predicate(None, flags, self.handles[predicate], arguments):
                raise PrologError("SWI-Prolog gave no answer")
            self.get_chars(arguments + 1, ctypes.byref(reply), core.CVT_STRING | core.REP_UTF8)
            return (reply.value or b"").decode(errors="replace")
        finally:
            core.PL_discard_foreign_frame(frame)
            self.release(mark)


def _start_prolog() -> Any:
    own_exit = sys.exit
    try:
        core = sys.modules.get("pyswip.core") or _core_without_init_file()
        from pyswip import Prolog
    except Exception as error:  # pyswip raises its own error, OSError or ImportError
        raise PrologError(_INSTALL) from error
    finally:
        sys.exit = own_exit
    atexit.unregister(core.cleanupProlog)
    if core.PL_VERSION < 90000:
        raise PrologError(_INSTALL)
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        with suppress(locale.Error):  # Python takes file names as UTF-8 then, and so must Prolog
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    source = Path(__file__).with_name("bridge.pl")
    list(Prolog.query(f"load_files({atom(str(source))}, [encoding(utf8)])"))
    return core


def _core_without_init_file() -> Any:
    """Importing pyswip would run the user's init.pl and packs, unless Prolog has started before."""
    package: Any = find_spec("pyswip")
    spec: Any = PathFinder.find_spec("pyswip.core", package.submodule_search_locations)
    core: Any = module_from_spec(spec)
    spec.loader.exec_module(core)
    sys.modules[spec.name] = core
    home = [f"--home={core.SWI_HOME_DIR}"] if core.SWI_HOME_DIR else []
    words = ["./", "-q", "--nosignals", "-f", "none", "--no-packs", *home]
    core.argv = (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words))  # Prolog keeps it
    core._lib["PL_initialise"](len(words), core.argv)
    return core


_engine = _Engine()
_consulted: set[Path] = set()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _engine.busy.acquire(),
        after_in_parent=lambda: _engine.busy.release(),
        after_in_child=_engine.start_afresh,
    )
