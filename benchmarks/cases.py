"""The rows of the speed benchmark: commands, timed cold, and Python calls, timed warm."""

import os
import resource
import statistics
import time
from collections.abc import Callable, Iterable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import jazzlogic
from jazzlogic.pipelines import PIPELINES
from jazzlogic.views import FORMATS, PICTURES

ROOT = Path(__file__).resolve().parent.parent
_FOLDER = Path(os.environ.get("JAZZLOGIC_SHARED", ROOT.parent / "shared")).resolve()
SHARED = _FOLDER if (_FOLDER / "jazz-corpus").is_dir() else None
CORPUS = str(_FOLDER / "jazz-corpus" / "csv")
PLAYLIST = str(_FOLDER / "charts" / "ireal" / "jazz1460.txt")
TUNE = str(ROOT / "corpus" / "charts" / "standard.txt")
OURS = str(ROOT / "corpus" / "annotated")

FIFTHS = ("C", "F", "Bb", "Eb", "Ab", "Db", "Gb", "B", "E", "A", "D", "G")
PASSAGE = "Fm7 Bbm7 Eb7 Abmaj7 Dbmaj7 Dm7 G7 Cmaj7 Am7 D7 Gm7 C7 Fmaj7 Bm7b5 E7 Am"
GOAL = "is_a(Chord, 'a tritone substitute'), coordinated(Chord)"

Figures = dict[str, float]


def seconds(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def warm(call: Callable[[], object]) -> float:
    first = seconds(call)
    return statistics.median(seconds(call) for _ in range(7 if first < 0.5 else 1))


def spread(times: Iterable[float]) -> Figures:
    ordered = sorted(times)
    return {"median": statistics.median(ordered), "slowest": ordered[-1]}


def round_the_circle(suffix: str, chords: int, step: int = 1) -> str:
    return " ".join(FIFTHS[step * at % 12] + suffix for at in range(chords))


def each_chart(source: str, pipeline: str = "default") -> Figures:
    parser, charts = jazzlogic.Parser(pipeline=pipeline), jazzlogic.read(source)
    parser.parse(charts[0])
    return spread(seconds(partial(parser.parse, chart)) for chart in charts)


def tenfold(text: Callable[[int], str]) -> Figures:
    short, long = (warm(partial(jazzlogic.parse, text(chords))) for chords in (50, 500))
    return {"50": short, "500": long, "ratio": long / short}


def tune_repeated(chords: int) -> str:
    return " ".join(islice(cycle(chord.symbol for chord in jazzlogic.read(TUNE)[0].chords), chords))


def ten_thousand() -> Figures:
    def megabytes() -> float:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10

    results = jazzlogic.Parser().parse_many(cycle(jazzlogic.read(PLAYLIST)))
    total = seconds(lambda: all(islice(results, 2_000)))
    early = megabytes()
    total += seconds(lambda: all(islice(results, 8_000)))
    return {"": total, "MB grown": megabytes() - early}


def reader(folder: str) -> Figures:
    from jazzlogic.charts import scan

    files = sorted((_FOLDER / "charts" / folder).iterdir())
    return spread(warm(lambda file=file: list(scan(file))) for file in files)


def view(format: str, **options: str) -> Figures:
    small, large = jazzlogic.parse(jazzlogic.read(TUNE)[0]), jazzlogic.parse(tune_repeated(500))
    pairs = ("32 bars", small), ("500 bars", large)
    return {name: warm(partial(result.render, format, **options)) for name, result in pairs}


def edited_grammar() -> str:
    jazzlogic.init_grammar("mine")
    with Path("mine/lexicon.pl").open("a") as lexicon:
        lexicon.write("schema('Dom-new', 'D_new', dominant, 10, [x7], \"a new dominant\").\n")
    return "mine"


def suite_after_edit() -> Figures:
    from jazzlogic.corpus import read_corpus

    cases = [
        f"test: {number}\nchords: {' '.join(chord.symbol for chord in song.chart.chords)}\n"
        f"some: {' '.join(label.schema for label in song.labels or ())}\n"
        for number, song in enumerate(islice(cycle(read_corpus(OURS)), 200))
    ]
    Path("many.suite").write_text("\n".join(cases))
    jazzlogic.run_suites("many.suite")
    return {"": seconds(partial(jazzlogic.run_suites, "many.suite", grammar=edited_grammar()))}


def counting() -> Figures:
    texts = {"a standard": PASSAGE, "minor triads": round_the_circle("m", 16)}
    return {
        name: warm(lambda text=text: jazzlogic.Query(text).count()) for name, text in texts.items()
    }


def once(call: Callable[[], object]) -> Callable[[], Figures]:
    return lambda: {"": warm(call)}


COMMANDS: dict[str, list[str]] = {
    "`--help`": ["--help"],
    "`parse`, three chords": ["parse", "Dm7 G7 C"],
    "`parse`, one tune": ["parse", TUNE],
    "`parse`, one tune to HTML": ["parse", TUNE, "-o", "tune.html"],
    "`query --count`, 16 chords": ["query", PASSAGE, "--count"],
    "`search`, our progressions": ["search", GOAL, OURS],
    "`grammar init`": ["grammar", "init", "mine"],
    "`grammar check`": ["grammar", "check"],
    "`grammar test`": ["grammar", "test"],
    "`grammar explain`": ["grammar", "explain", "Dm7 G7 C", "Dom Dom Ton"],
    "`grammar shell`, start and end": ["grammar", "shell"],
    "`train`, our progressions": ["train", "--corpus", OURS, "-o", "new.model"],
}
CALLS: dict[str, Callable[[], Figures]] = {
    "`parse`, three chords, warm": once(lambda: jazzlogic.parse("Dm7 G7 C")),
    "`parse`, 100 readings of a tune": once(lambda: jazzlogic.parse(tune_repeated(50), 100)),
    "length: a standard": partial(tenfold, tune_repeated),
    "length: dominants in fifths": partial(tenfold, partial(round_the_circle, "7")),
    "length: diminished chords": partial(tenfold, partial(round_the_circle, "o7", step=5)),
    "`run_suites`, 200 cases after an edit": suite_after_edit,
    "`Query.count`, 16 chords": counting,
    "`Query.best` under a constraint": once(
        lambda: jazzlogic.Query(tune_repeated(50)).where("chord 2 is a tonic").best()
    ),
    "`explain`": once(lambda: jazzlogic.explain("C7 F C", "Dom Subdom Ton")),
    "`check_grammar`": once(lambda: jazzlogic.check_grammar()),
    **{f"view: {format}": partial(view, format) for format in FORMATS if format != "svg"},
    **{f"view: svg {picture}": partial(view, "svg", picture=picture) for picture in PICTURES},
}
if SHARED:
    _TO_JSON = ["parse", PLAYLIST, "-o", "all.json", "--jobs"]
    COMMANDS |= {
        "`parse`, 1,460 charts to JSON, one job": [*_TO_JSON, "1"],
        "`parse`, 1,460 charts to JSON, two jobs": [*_TO_JSON, "2"],
        "`search`, 1,460 charts": ["search", GOAL, PLAYLIST],
        "`train --pipeline all`": ["train", "--corpus", CORPUS, "--pipeline", "all", "-o", "new"],
        **{
            f"`evaluate --pipeline {name}`": ["evaluate", "--corpus", CORPUS, "--pipeline", name]
            for name in ("default", "st+pccg")
        },
    }
    CALLS |= {
        **{f"corpus song, `{name}`": partial(each_chart, CORPUS, name) for name in PIPELINES},
        "iReal chart, `default`": partial(each_chart, PLAYLIST),
        "`parse_many`, 10,000 charts": ten_thousand,
        "`diff_grammars`, 76 songs": lambda: {
            "": seconds(
                partial(jazzlogic.diff_grammars, jazzlogic.Grammar(), edited_grammar(), CORPUS)
            )
        },
        "`read`, 1,460 charts": lambda: {"": seconds(partial(jazzlogic.read, PLAYLIST))},
        **{
            f"reader: {folder.name}": partial(reader, folder.name)
            for folder in sorted((SHARED / "charts").iterdir())
            if folder.is_dir()
        },
    }
