"""Fetching the public corpus of Granroth-Wilding and Steedman, which jazzlogic does not ship."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from jazzlogic import limits
from jazzlogic.errors import CorpusError, OutputError, Place
from jazzlogic.files import StrPath, read_bytes, write_atomically

COMMIT = "d5cd076e25e26fa67a8769a9b31ea0bcadd7d458"
URL = f"https://raw.githubusercontent.com/markgw/jazzparser/{COMMIT}/input/chord_corpus.txt"
SHA256 = "80d6d44858b239c4754051345c2bd2a42b1ed370e48a0ab6c4a307e57c90ae9b"
NAME = "chord_corpus.txt"
CREDIT = (
    "It was annotated by Mark Granroth-Wilding, whose repository is under the GPL-3.0. "
    "Cite Granroth-Wilding and Steedman, ICMC 2012."
)
PATIENCE = 30  # seconds of silence from the server


def download(path: StrPath = NAME, *, url: str = URL, sha256: str = SHA256) -> Path:
    """Put the text edition in a file, or in a folder that exists, and say where.

    A file that is already there is kept if it is the corpus, and is otherwise an error.
    """
    target = Path(path)
    try:
        target = target / NAME if target.is_dir() else target
        present = target.is_file()
    except (OSError, ValueError) as fault:
        raise OutputError(f"cannot be written: {fault}", Place(str(path))) from None
    if not present:
        write_atomically(target, _fetched(url, sha256))
    elif hashlib.sha256(read_bytes(target)).hexdigest() != sha256:
        raise OutputError("exists and is not the corpus; name another file", Place(str(target)))
    return target


def _fetched(url: str, sha256: str) -> bytes:
    try:
        with urlopen(url, timeout=PATIENCE) as response:
            data: bytes = response.read(limits.FILE_BYTES)
    except (OSError, HTTPException, ValueError) as fault:
        raise CorpusError(f"cannot be downloaded: {fault}", Place(url)) from None
    if (found := hashlib.sha256(data).hexdigest()) != sha256:
        problem = f"the download has the SHA-256 {found} instead of {sha256}, and was not kept"
        raise CorpusError(problem, Place(url))
    return data
