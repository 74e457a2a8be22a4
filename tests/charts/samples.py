"""One tune in every format, and the means to write others."""

import io
import json
import zipfile
from urllib.parse import quote


def scramble(music):
    blocks = []
    while len(music) > 51:
        block, music = list(music[:50]), music[50:]
        for i in [*range(5), *range(10, 24)]:
            block[i], block[49 - i] = block[49 - i], block[i]
        blocks += block
    return "1r34LbKcu7" + "".join(blocks) + music


def playlist(**tunes):
    songs = [f"{title}===Swing=C=={scramble(music)}==0=0" for title, music in tunes.items()]
    return "irealb://" + quote("===".join([*songs, "My list"]))


def harmony(root, kind, more=""):
    alter = {"b": -1, "#": 1}.get(root[1:], 0)
    return (
        f"<harmony><root><root-step>{root[0]}</root-step><root-alter>{alter}</root-alter></root>"
        f'<kind text="wrong">{kind}</kind>{more}</harmony>'
    )


def rest(beats):
    return f"<note><rest/><duration>{2 * beats}</duration></note>"


def score(*measures):
    attributes = "<attributes><divisions>2</divisions><key><fifths>0</fifths></key></attributes>"
    body = "".join(f"<measure>{attributes}{measure}</measure>" for measure in measures)
    return f'<?xml version="1.0"?>\n<score-partwise><part id="P1">{body}</part></score-partwise>'


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/container.xml", "<container><rootfile full-path='it's.xml'/>")
        archive.writestr("it's.xml", text)
    return data.getvalue()


def jams(chords, beats=()):
    def rows(values):
        return [dict(zip(("time", "duration", "value"), row, strict=True)) for row in values]

    data = {"chord": rows(chords), "beat": rows((time, 0, value) for time, value in beats)}
    return json.dumps({"annotations": [{"namespace": k, "data": v} for k, v in data.items()]})


OPEN = '<barline><repeat direction="forward"/></barline>'
CLOSE = '<barline><repeat direction="backward"/></barline>'
FIRST, SECOND = (f'<barline><ending number="{n}" type="start"/></barline>' for n in (1, 2))

_MUSIC = "{*AT44C^7XyQKcl LZN1D-7 G7,Db7,}XyQXyQ|N2F-7 Bb7LZC6XyQZ "
_HARTE = [("C:maj7", 8), ("D:min7", 2), ("G:7", 1), ("Db:7", 1), ("C:maj7", 8), ("F:min7", 2)]
_HARTE += [("Bb:7", 2), ("C:maj6", 4)]
_TIMED = [(sum(n for _, n in _HARTE[:i]) / 2, n / 2, name) for i, (name, n) in enumerate(_HARTE)]

BARRED = {
    "text": "|: Cmaj7 | % |1. Dm7 G7 Db7 :|2. Fm7 Bb7 | C6 |\n",
    "ireal": playlist(Tune=_MUSIC),
    "irealbook": "irealbook://" + quote(f"Tune=Me=Swing=C=n={_MUSIC}"),
    "html": f'<html><a href="{playlist(Tune=_MUSIC)}">Tune</a></html>',
    "musicxml": score(
        OPEN + harmony("C", "major-seventh") + rest(4),
        rest(4),
        FIRST + harmony("D", "minor-seventh") + rest(2) + harmony("G", "dominant")
        + harmony("Db", "dominant", "<offset>2</offset>") + rest(2) + CLOSE,
        SECOND + harmony("F", "minor-seventh") + harmony("Bb", "dominant") + rest(4),
        harmony("C", "major-sixth") + rest(4),
    ),
    "humdrum": "**jazz *>[A,N1,A,N2] *>A *M4/4 1C:maj7 = 1C:maj7 = *>N1 2D:min7 4G7 4D-7 = *>N2 "
    "2F:min7 2B-7(E7) = 1C6; == *-".replace(" ", "\n"),
    "improvisor": "(title Tune (take 2))\n(meter 4 4)\n(part (type chords))\nCM7 | / |\n"
    "Dm7 / G7 Db7 | CM7 | / | Fm7 Bb7 | C6 |\n(part (type melody))\nc+4 r8/3\n",
    "chordpro": "{title: Tune}\n{start_of_grid}\nA |: Cmaj7 . . . | % . . . |1 Dm7 . G7 Db7 :|2 "
    "Fm7 . Bb7 . |\n| C6 . . . |. slowly\n{end_of_grid}\n",
    "jams": jams(_TIMED, [(beat / 2, beat % 4 + 1) for beat in range(28)]),
    "annotation": "# jazzlogic annotation format 1\nChords for 'Tune'\nBar length: 4\n"
    "Cmaj7 Dm7 G7 Db7 Cmaj7 Fm7 Bb7 C6\n8 2 1 1 8 2 2 4\n",
}  # fmt: skip
LAB = "".join(f"{start} {start + length} {name}\n" for start, length, name in _TIMED)
