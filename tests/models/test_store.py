import io
import json
import zipfile
from dataclasses import dataclass

import numpy as np
import pytest

from jazzlogic import Model, Parser
from jazzlogic.errors import ModelError
from jazzlogic.pipelines import PIPELINES


@dataclass
class Part:
    names: list
    table: np.ndarray


SMALL = Model.of({"part": Part(["a", 1], np.eye(2))}, credit="ours")


def replaced(member, content):
    with zipfile.ZipFile(io.BytesIO(SMALL.data)) as old:
        members = {name: old.read(name) for name in old.namelist()} | {member: content}
    with zipfile.ZipFile(data := io.BytesIO(), "w") as new:
        for name, own in members.items():
            new.writestr(name, own)
    return data.getvalue()


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_the_shipped_model_serves_every_pipeline(pipeline):
    reading = Parser(pipeline=pipeline).parse("Cmaj7 | Dm7 G7 | Cmaj7").best
    assert [role.function for role in reading.chords] == ["T", "D", "D", "T"]


def test_the_shipped_model_credits_its_corpus():
    assert "Granroth-Wilding" in Model().credit


def test_a_model_reads_back(tmp_path):
    SMALL.save(tmp_path / "small.model")
    model = Model(tmp_path / "small.model")
    part = model.part("part", Part)
    assert (model.credit, part.names, part.table.tolist()) == ("ours", ["a", 1], [[1, 0], [0, 1]])
    with pytest.raises(ModelError, match="no `other` part"):
        model.part("other", Part)


def test_a_model_cut_short_anywhere_is_refused():
    for length in range(0, len(SMALL.data), 7):
        with pytest.raises(ModelError, match="damaged"):
            Model(data=SMALL.data[:length])


def test_a_later_format_is_refused():
    header = json.dumps({"format": 99, "credit": "", "parts": []})
    with pytest.raises(ModelError, match="model format 99"):
        Model(data=replaced("model.json", header))


def test_a_pickled_array_is_never_loaded():
    np.save(array := io.BytesIO(), np.array([{}], dtype=object), allow_pickle=True)
    with pytest.raises(ModelError, match="damaged"):
        Model(data=replaced("part/table.npy", array.getvalue())).part("part", Part)
