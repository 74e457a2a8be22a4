"""Reading users' files as text, and writing results without ever leaving half a file."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from jazzlogic import limits
from jazzlogic.errors import JazzLogicError, LimitError, OutputError, Place

StrPath = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_bytes(path: StrPath, error: type[JazzLogicError] = JazzLogicError) -> bytes:
    """The content of a file that is within the size limit."""
    try:
        with Path(path).open("rb") as file:
            check_size(os.fstat(file.fileno()).st_size, str(path))
            data = file.read(limits.FILE_BYTES + 1)  # a pipe or a device states no size
    except (OSError, ValueError) as fault:
        raise error(f"cannot be read: {_reason(fault)}", Place(str(path))) from None
    check_size(len(data), str(path))
    return data


def read_text(path: StrPath, error: type[JazzLogicError] = JazzLogicError) -> str:
    """The text of a file, as `decode` gives it."""
    return decode(read_bytes(path, error), str(path), error)


def decode(data: bytes, name: str | None, error: type[JazzLogicError] = JazzLogicError) -> str:
    """Text with LF line ends and no byte-order mark. Anything but text raises `error`."""
    from charset_normalizer import from_bytes

    check_size(len(data), name)
    # Chord symbols look like noise to the library, so the order of encodings decides.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"))
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in str(match):
        raise error("this is binary data, not text; save it as UTF-8 text", Place(name))
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def check_size(size: int, name: str | None) -> None:
    if size > limits.FILE_BYTES:
        raise LimitError(f"larger than the limit of {limits.FILE_BYTES >> 20} MB", Place(name))


def write_atomically(path: StrPath, data: str | bytes) -> None:
    """Replace a file's content all at once. Text is written as UTF-8."""
    stream_atomically(path, [data])


def stream_atomically(path: StrPath, parts: Iterable[str | bytes]) -> None:
    """Like `write_atomically`, part by part. If `parts` raises, the old file stays whole."""
    content = (part.encode(errors="replace") if isinstance(part, str) else part for part in parts)
    target = Path(path)
    try:
        if _is_stream(target):
            with target.open("ab") as stream:
                stream.writelines(content)
        else:
            _replace(Path(os.path.realpath(target)), content)
    except (OSError, ValueError) as fault:
        raise OutputError(f"cannot be written: {_reason(fault)}", Place(str(path))) from None


def _is_stream(path: Path) -> bool:
    # /dev/stdout may lead to a regular file, which the shell holds open and we must not replace.
    descriptor = str(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return descriptor or (path.exists() and not path.is_file())


def _replace(target: Path, content: Iterable[bytes]) -> None:
    draft = target.with_name(f".jazzlogic-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # a read-only file stays as it is
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _reason(fault: Exception) -> str:
    return str(getattr(fault, "strerror", None) or fault).lower()
