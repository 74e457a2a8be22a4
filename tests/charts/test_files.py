import os

import pytest

from jazzlogic import files, limits
from jazzlogic.charts import read_string, scan_bytes
from jazzlogic.errors import LimitError, OutputError


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["C°7", "Café\n| Dø7\xa0G7 | C–7 |\n"])
def test_text_as_it_is_saved(text, encoding, line_end):
    data = text.replace("\n", line_end).encode(encoding)
    assert files.decode(data, "tune") == text
    assert list(scan_bytes(data, None)) == read_string(text)


def test_a_huge_file_is_refused(tmp_path):
    path = tmp_path / "huge"
    path.touch()
    os.truncate(path, limits.FILE_BYTES + 1)
    with pytest.raises(LimitError, match="32 MB"):
        files.read_text(path)


def test_writing_keeps_the_mode_and_the_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    files.write_atomically(link, "né")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == ("né".encode(), 0o640)


@pytest.mark.parametrize(("fault", "error"), [(OSError, OutputError), (KeyboardInterrupt,) * 2])
def test_a_failed_write_leaves_the_old_file_alone(tmp_path, monkeypatch, fault, error):
    def fail(descriptor):
        raise fault

    path = tmp_path / "out"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(error):
        files.write_atomically(path, b"new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_writing_to_standard_output(capfd):
    files.write_atomically("/dev/stdout", "result")
    assert capfd.readouterr().out == "result"
