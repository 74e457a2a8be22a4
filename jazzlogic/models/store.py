"""The model file: a zip archive of named parts, each some JSON and some arrays. No pickle.

A part is a dataclass whose fields are numpy arrays or JSON values. `model.json` holds the format
version and the credit, `PART/fields.json` a part's JSON fields, and `PART/FIELD.npy` an array.
"""

import dataclasses
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from jazzlogic import paths
from jazzlogic.errors import ModelError, Place
from jazzlogic.files import StrPath, read_bytes, write_atomically

FORMAT = 1
EXPANDED_BYTES = 256 * 2**20

Part = TypeVar("Part")


class Model:
    """Trained parts by name. `Model(path)` reads a file; by default, the one that ships."""

    def __init__(self, path: StrPath | None = None, *, data: bytes | None = None) -> None:
        self.name = str(path or ("the model" if data else paths.MODEL))
        self.data = read_bytes(self.name, ModelError) if data is None else data
        with self._opened() as archive:
            header = json.loads(archive.read("model.json"))
            version, self.credit = header["format"], str(header["credit"])
            self.parts: tuple[str, ...] = tuple(header["parts"])
            if sum(member.file_size for member in archive.infolist()) > EXPANDED_BYTES:
                raise ValueError("it is too large")
        if version != FORMAT:
            problem = f"this is model format {version}, and this jazzlogic reads format {FORMAT}"
            raise ModelError(problem, Place(self.name))

    @classmethod
    def of(cls, parts: Mapping[str, Any], credit: str = "") -> "Model":
        """A model made of freshly trained parts. The same parts give the same bytes."""
        members = {"model.json": _json({"format": FORMAT, "credit": credit, "parts": list(parts)})}
        for name, part in parts.items():
            fields = {field.name: getattr(part, field.name) for field in dataclasses.fields(part)}
            for field, value in list(fields.items()):
                if isinstance(value, np.ndarray):
                    np.save(array := io.BytesIO(), fields.pop(field), allow_pickle=False)
                    members[f"{name}/{field}.npy"] = array.getvalue()
            members[f"{name}/fields.json"] = _json(fields)
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
        return cls(data=data.getvalue())

    def part(self, name: str, kind: type[Part]) -> Part:
        if name not in self.parts:
            problem = f"this model has no `{name}` part; train it for the pipeline that you use"
            raise ModelError(problem, Place(self.name))
        with self._opened() as archive:
            fields = json.loads(archive.read(f"{name}/fields.json"))
            for member in archive.namelist():
                if member.startswith(f"{name}/") and member.endswith(".npy"):
                    array = np.load(io.BytesIO(archive.read(member)), allow_pickle=False)
                    fields[member[len(name) + 1 : -len(".npy")]] = array
            return kind(**fields)

    def save(self, path: StrPath) -> None:
        """Write the model file. If that fails or is interrupted, the old file stays whole."""
        write_atomically(path, self.data)

    @cached_property
    def fingerprint(self) -> tuple[int, int]:
        return len(self.data), zlib.crc32(self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self.data == other.data

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                yield archive
        except _DAMAGE as fault:
            problem = f"this is not a jazzlogic model, or it is damaged ({fault})"
            raise ModelError(problem, Place(self.name)) from None


_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
