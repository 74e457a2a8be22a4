"""The only door to SWI-Prolog: goal text in, plain data out.

One daemon thread owns the engine, since pyswip is safe neither across threads nor under Ctrl-C.
Nothing is left open between calls, and no Prolog term crosses over.
"""

import atexit
import ctypes
import json
import os
import queue
import re
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from itertools import count
from pathlib import Path
from typing import Any

from jazzlogic.errors import GrammarError, LimitError, Place, PrologError

LOOP_LIMIT = 20_000_000  # inferences after which a call is taken never to end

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
    return "'" + _NOT_PLAIN.sub(lambda match: f"\\x{ord(match[0]):x}\\", whole) + "'"


def listed(terms: Iterable[object]) -> str:
    """A Prolog list of numbers, or of terms that are already written."""
    return "[" + ",".join(map(str, terms)) + "]"


def call(goal: str, *, inferences: int = LOOP_LIMIT) -> Any:
    """Call `goal` with one more argument, and return what it binds that to.

    The answer may hold lists, numbers, strings, and the atoms true, false and null.
    """
    job = submit(goal, inferences=inferences)
    try:
        return job.answer()
    except KeyboardInterrupt:
        job.abandon()
        raise


def submit(goal: str, *, inferences: int = LOOP_LIMIT) -> "Job":
    """Start a `call` without waiting for it. Jobs run in the order of their submission."""
    job = Job(goal, inferences)
    _engine.accept(job)
    return job


def consult(path: Path) -> None:
    """Load one of the package's own Prolog modules, once."""
    if path not in _consulted:
        call(f"bridge:load_module({atom(str(path))})")
        _consulted.add(path)


class Job:
    _serials = count()

    def __init__(self, goal: str, inferences: int) -> None:
        self.serial = next(self._serials)
        self.request = f"request({self.serial},{inferences},{goal})"
        self.reply: Future[str] = Future()

    def answer(self) -> Any:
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
        self.core: Any = None
        self.start_afresh()

    def start_afresh(self) -> None:
        """Also run in a forked child, which inherits Prolog's database but not its thread."""
        self.jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self.busy = threading.Lock()
        self.thread = threading.Thread(target=self.serve, name="prolog", daemon=True)
        self.unstarted = threading.Lock()

    def accept(self, job: Job) -> None:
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
                    self.core = self.core or _start_prolog()
                    job.reply.set_result(self.run(b"serve", job.request))
                except PrologError as error:
                    job.reply.set_exception(error)

    def interrupt(self, job: Job) -> None:
        if self.core:
            self.run(b"interrupt", str(job.serial))
            self.core._lib.PL_thread_destroy_engine()

    def run(self, predicate: bytes, request: str) -> str:
        core = self.core
        if core.PL_thread_self() < 0:
            core.PL_thread_attach_engine(None)
        frame = core.PL_open_foreign_frame()
        try:
            arguments = core.PL_new_term_refs(2)
            core.PL_put_chars(arguments, core.PL_STRING | core.REP_UTF8, -1, request.encode())
            handle = core.PL_predicate(predicate, 2, b"bridge")
            reply = ctypes.c_char_p()
            # PL_Q_NODEBUG would silence the hook by which blame.pl finds an error's line.
            if not core.PL_call_predicate(None, core.PL_Q_CATCH_EXCEPTION, handle, arguments):
                raise PrologError("SWI-Prolog gave no answer")
            # pyswip's wrapper of PL_get_chars mistakes its output argument for a list.
            get_chars = ctypes.CFUNCTYPE(ctypes.c_int, core.term_t, ctypes.c_void_p, ctypes.c_uint)
            get_chars(("PL_get_chars", core._lib))(
                arguments + 1, ctypes.byref(reply), core.CVT_STRING | core.REP_UTF8
            )
            return (reply.value or b"").decode(errors="replace")
        finally:
            core.PL_discard_foreign_frame(frame)


def _start_prolog() -> Any:
    own_exit = sys.exit
    try:
        from pyswip import Prolog, core
    except Exception as error:  # pyswip raises its own error, OSError or ImportError
        raise PrologError(_INSTALL) from error
    finally:
        sys.exit = own_exit
    atexit.unregister(core.cleanupProlog)
    if core.PL_VERSION < 90000:
        raise PrologError(_INSTALL)
    source = Path(__file__).with_name("bridge.pl")
    list(Prolog.query(f"load_files({atom(str(source))}, [encoding(utf8)])"))
    return core


_engine = _Engine()
_consulted: set[Path] = set()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _engine.busy.acquire(),
        after_in_parent=lambda: _engine.busy.release(),
        after_in_child=_engine.start_afresh,
    )
