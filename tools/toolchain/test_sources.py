"""Fetching a pinned source as a host other than Debian does, from a server on loopback."""
import hashlib
import http.server
import os
import random
import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CONTENT = random.Random(1).randbytes(200_000)
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if server.resumes else 0
        server.starts.append(start)
        self.send_response(server.status or (206 if start else 200))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(CONTENT) - 1}/{len(CONTENT)}")
        self.send_header("Content-Length", len(CONTENT) - start)
        self.end_headers()
        self.wfile.write(server.content[start:])

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content, server.starts, server.resumes, server.status = CONTENT, [], True, None
        server.url = f"http://127.0.0.1:{server.server_port}/thing-1.0.tar.xz"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(server, tmp_path):
    """Runs a copy of the recipe that pins the server's file, and knows no Debian mirror."""
    recipe = shutil.copytree(HERE, tmp_path / "tools/toolchain")
    shutil.copy(HERE.parent / "install-packages", recipe.parent)
    (recipe / "pins/thing.sh").write_text(
        f"release=thing-1.0\nupstream_url={server.url}\nupstream_sha256={CHECKSUM}\ndebian_sha256=0\n")
    with open(recipe / "debian.sh", "a") as script:
        script.write("debian_mirrors() { :; }\n")

    def run(status=0, **more):
        environment = {"PATH": os.environ["PATH"], "HINOKI_CACHE": tmp_path / "a cache", **more}
        result = subprocess.run([recipe / "toolchain", "source", "thing"], env=environment, text=True,
                                capture_output=True, timeout=120)
        assert result.returncode == status, result.stderr
        if status == 0:
            result.tarball = Path(result.stdout.strip().removeprefix("tarball="))
        return result

    return run


def test_a_source_is_fetched_once_and_again_if_damaged(fetch, server):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: fetch().tarball, range(2))
    assert first == second and first.read_bytes() == CONTENT and server.starts == [0]
    first.write_bytes(b"damaged")
    assert fetch().tarball.read_bytes() == CONTENT


@pytest.mark.parametrize("resumes", [True, False])
def test_a_cut_download_goes_on(fetch, server, resumes):
    server.content, server.resumes = CONTENT[:70_000], resumes
    assert "the same command resumes" in fetch(status=1).stderr
    server.content = CONTENT
    assert fetch().tarball.read_bytes() == CONTENT
    assert server.starts[-1] == (70_000 if resumes else 0)


def test_a_wrong_checksum_is_refused_and_not_kept(fetch, server):
    server.content = CONTENT[::-1]
    assert f"not {CHECKSUM}" in fetch(status=1).stderr
    server.content = CONTENT
    assert fetch().tarball.read_bytes() == CONTENT and server.starts == [0, 0]


def test_an_error_page_is_not_taken_for_the_start_of_the_file(fetch, server):
    server.status = 404
    assert "404" in fetch(status=1).stderr
    server.status = None
    assert fetch().tarball.read_bytes() == CONTENT and server.starts == [0, 0]


def test_without_a_network_a_folder_of_tarballs_serves(fetch, server, tmp_path):
    server.shutdown()
    server.server_close()
    message = fetch(status=1).stderr
    assert server.url in message and "HINOKI_SOURCES" in message
    assert f"no tarball of thing-1.0. Put {server.url}" in fetch(status=1, HINOKI_SOURCES=tmp_path).stderr

    tarball = tmp_path / "thing-1.0.tar.xz"
    tarball.write_bytes(CONTENT)
    found = fetch(HINOKI_SOURCES=tmp_path)
    assert (found.tarball, found.stderr) == (tarball, "")
    tarball.write_bytes(b"packed in another way")
    assert "does not have the checksum" in fetch(HINOKI_SOURCES=tmp_path).stderr
