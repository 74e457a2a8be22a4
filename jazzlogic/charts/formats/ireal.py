"""iReal Pro links, playlists and HTML exports: from a link to each tune's fields."""

import html
import re
from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from typing import NamedTuple
from urllib.parse import unquote

from jazzlogic.charts.chart import Chart
from jazzlogic.charts.formats import Tune
from jazzlogic.charts.formats.ireal_music import read_music
from jazzlogic.charts.pitch import key_if_any
from jazzlogic.charts.play import play
from jazzlogic.charts.sheet import Sheet, check_length
from jazzlogic.errors import ChartError

_LINK = re.compile(r"""(?<=")irealb(?:ook)?://[^"]*|irealb(?:ook)?://(?:(?!'\s*>).)*""")
_SCRAMBLED = "1r34LbKcu7"
_SWAPPED = {*range(5), *range(10, 24)}
_UNSCRAMBLE = itemgetter(*(49 - i if min(i, 49 - i) in _SWAPPED else i for i in range(50)))


class _Fields(NamedTuple):
    title: str
    composer: str = ""
    key: str = ""
    music: str = ""
    last: bool = True  # nothing follows the music, so it may have been cut


def read(text: str) -> Iterator[Tune]:
    links = _LINK.findall(text)
    if not links:
        raise ChartError("there is no irealb:// or irealbook:// link in it")
    for link in links:
        scheme, _, body = link.partition("://")
        fields = unquote(html.unescape(body)).split("=")
        for tune in _scrambled_tunes(fields) if scheme == "irealb" else _plain_tunes(fields):
            yield Tune(tune.title.strip() or None, partial(_load, tune))


def _scrambled_tunes(fields: list[str]) -> Iterator[_Fields]:
    """Any field may be empty, so tunes are found by their music and not by the `===` between."""
    start = 0
    for at, music in enumerate(fields):
        if music.startswith(_SCRAMBLED):
            title, composer, *_, key, _ = ([""] * 6 + fields[max(at - 6, 0) : at])[-6:]
            yield _Fields(title, composer, key, music, last=at + 1 == len(fields))
            start = at + 6  # past the playback settings and the separator
    if start == 0 or len(fields) > start + 1:  # one more field is the playlist's name
        yield _Fields(fields[start])


def _plain_tunes(fields: list[str]) -> Iterator[_Fields]:
    at = 0
    while at == 0 or at + 1 < len(fields):
        title, composer, _, key, _, music = [*fields[at : at + 6], *[""] * 6][:6]
        yield _Fields(title, composer, key, music, last=at + 6 >= len(fields))
        at += 6
        if fields[at : at + 2] == ["", ""]:
            at += 2


def _load(tune: _Fields) -> Chart:
    check_length(tune.music)
    scrambled = tune.music.startswith(_SCRAMBLED)
    music = _unscramble(tune.music.removeprefix(_SCRAMBLED)) if scrambled else tune.music
    if tune.last and not music.rstrip(" ,\t\n").endswith(tuple("Z]}" if scrambled else "Z]}|>")):
        raise ChartError("the link is cut short; copy the whole of it, on one line")
    sheet = Sheet([], tune.title.strip() or None, tune.composer or None, key_if_any(tune.key))
    read_music(music.replace("XyQ", "   ").replace("Kcl", "| x").replace("LZ", " |"), sheet)
    return play(sheet)


def _unscramble(music: str) -> str:
    whole = max(len(music) - 2, 0) // 50 * 50
    blocks = ("".join(_UNSCRAMBLE(music[at : at + 50])) for at in range(0, whole, 50))
    return "".join(blocks) + music[whole:]
