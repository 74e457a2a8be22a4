"""Times every command, pipeline, reader, view and Python entry point, with peak memory.

Each row runs in a process of its own, and gives the median of a few runs. Rows that need the public
corpus and charts find them through JAZZLOGIC_SHARED, and are left out where they are absent.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from cases import CALLS, COMMANDS, SHARED


def measured(arguments: list[str], folder: str) -> tuple[float, float, str]:
    """A process's seconds, the peak megabytes of the largest in its tree, and its output."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            arguments, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        output.seek(0), errors.seek(0)
        if status:
            sys.exit(f"{' '.join(arguments)} failed:\n{errors.read()}")
        return (
            seconds,
            usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
            output.read(),
        )


def time_command(name: str) -> tuple[dict[str, float], float]:
    runs: list[tuple[float, float, str]] = []
    while len(runs) < 5 and sum(seconds for seconds, _, _ in runs) < 3:
        with tempfile.TemporaryDirectory() as folder:
            runs.append(measured([sys.executable, "-m", "jazzlogic", *COMMANDS[name]], folder))
    return {"": statistics.median(run[0] for run in runs)}, max(run[1] for run in runs)


def time_call(name: str) -> tuple[dict[str, float], float]:
    with tempfile.TemporaryDirectory() as folder:
        script = str(Path(__file__).resolve())
        _, megabytes, output = measured([sys.executable, script, "--inside", name], folder)
    return json.loads(output), megabytes


def shown(label: str, value: float) -> str:
    if label in ("ratio", "MB grown"):
        return f"{label} {value:.1f}"
    return f"{label} {f'{value:.1f} s' if value >= 1 else f'{1000 * value:.1f} ms'}".strip()


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("words", nargs="*", help="run only the rows whose names hold one of these")
    options.add_argument("--inside", help=argparse.SUPPRESS)
    chosen = options.parse_args()
    if chosen.inside:
        print(json.dumps(CALLS[chosen.inside]()))
        return
    if not SHARED:
        print(
            "The public corpus and charts are absent, so their rows are left out.", file=sys.stderr
        )
    # Users have byte-code, and the command line's one thread of linear algebra.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    print("| What | Time | Peak MB |\n|---|---|---|")
    for names, timer in ((COMMANDS, time_command), (CALLS, time_call)):
        for name in names:
            if not chosen.words or any(word in name for word in chosen.words):
                figures, megabytes = timer(name)
                times = ", ".join(shown(*figure) for figure in figures.items())
                print(f"| {name} | {times} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
