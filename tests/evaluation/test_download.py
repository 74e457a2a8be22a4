import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from jazzlogic import paths
from jazzlogic.corpus import download

CONTENT = (paths.ANNOTATED / "blues.txt").read_bytes()
PINNED = download.SHA256


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/good": CONTENT, "/changed": CONTENT.lower(), "/cut": CONTENT[:99]}.get(self.path)
        if body is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch):
    """A server on loopback, which also stands in for the real address."""
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "URL", f"{address}/good")
        monkeypatch.setattr(download, "SHA256", hashlib.sha256(CONTENT).hexdigest())
        yield address
        server.shutdown()


def test_a_download_is_made_once(run, mirror):
    status, out, err = run("corpus", "download")
    assert (status, out) == (0, "")
    assert "Granroth-Wilding" in err
    assert Path("chord_corpus.txt").read_bytes() == CONTENT
    assert run("corpus", "download", "--url", f"{mirror}/gone")[0] == 0


@pytest.mark.parametrize(
    ("name", "message"), [("changed", "SHA-256"), ("cut", "SHA-256"), ("gone", "404")]
)
def test_a_bad_download_leaves_nothing(run, mirror, name, message):
    status, _, err = run("corpus", "download", "--url", f"{mirror}/{name}")
    assert status == 2
    assert message in err
    assert not list(Path().iterdir())


def test_another_file_is_not_replaced(run, mirror):
    Path("mine.txt").write_text("my own songs")
    status, _, err = run("corpus", "download", "-o", "mine.txt")
    assert (status, Path("mine.txt").read_text()) == (2, "my own songs")
    assert "is not the corpus" in err


def test_the_hash_is_that_of_the_published_file(shared):
    content = (shared / "jazz-corpus/chord_corpus.txt").read_bytes()
    assert hashlib.sha256(content).hexdigest() == PINNED
