"""The network as users meet it: on the bench, and from real programs through --forward."""
import contextlib
import json
import shutil
import signal
import socket
import subprocess
import threading
from pathlib import Path

import pytest

HERE = Path(__file__).parent
has_ethernet = pytest.mark.board_has("ethernet")


@contextlib.contextmanager
def serving(repository, app, *options):
    """Gives the host's port of the first --forward."""
    pipe = subprocess.PIPE
    with subprocess.Popen([repository / "tools/hinoki", "run", app, *options], text=True,
                          stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe) as process:
        try:
            yield int(next(line for line in process.stderr if "localhost:" in line).split(":")[-1])
        finally:
            process.send_signal(signal.SIGTERM)


@pytest.fixture(scope="session")
def web(hinoki, board, tmp_path_factory):
    app = tmp_path_factory.mktemp("web") / "my site"
    assert "--forward 8080:80" in hinoki("new", app, "--template", "web").stderr
    assert "warning" not in hinoki("build", app).stderr
    return app


@has_ethernet
@pytest.mark.parametrize("slow", [False, pytest.param(True, marks=pytest.mark.long)])
def test_the_bench_tests_pass(hinoki, build_app, slow):
    command = "test", build_app(HERE).folder, "--timeout", 600
    names = [name for name in hinoki(*command, "--list").lines
             if any(word in name for word in ("megabyte", "vanish", "[18]")) == slow]
    filters = (f"--filter={name.replace('[', '?')}" for name in names)
    assert hinoki(*command, *filters).lines[-1] == f"{len(names)} passed, 0 failed"


@has_ethernet
def test_the_templates_own_tests_pass(hinoki, web):
    assert hinoki("test", web).lines[-1] == "4 passed, 0 failed"


@has_ethernet
def test_every_stack_has_a_bound_that_fits(hinoki, web):
    stacks = [json.loads(line) for line in hinoki("stack", web, "--json").lines]
    bounds = {each["name"]: each["bound"] for each in stacks if each["type"] == "stack"}
    assert "NETWORK_TASK" in bounds and None not in bounds.values()
    # Each is a step at the end of a task, which a rule must name.
    assert not [name for name in stacks[-1]["functions"] if "abandon_call" in name or "runtime::" in name]


@has_ethernet
def test_curl_reads_the_page_and_tshark_finds_every_checksum_good(repository, web, tmp_path):
    capture = tmp_path / "frames.pcap"
    with serving(repository, web, "--forward", "0:80", "--pcap", capture) as port:
        for path, text in ("", "<h1>Board status"), ("status.json", '"name":"SAMPLER"'):
            assert text in subprocess.run(
                ["curl", "--noproxy", "*", "-sSf", "-m", "120", f"http://127.0.0.1:{port}/{path}"],
                check=True, capture_output=True, text=True).stdout
    kinds = "ip", "tcp", "udp"
    table = subprocess.run(
        ["tshark", "-n", "-r", capture, "-Y", "ip", "-T", "fields",
         *(f"-o{kind}.check_checksum:TRUE" for kind in kinds),
         *(f"-e{kind}.checksum.status" for kind in kinds)],
        check=True, capture_output=True, text=True).stdout.split()
    assert len(table) > 30 and set(table) == {"1"}


@has_ethernet
@pytest.mark.parametrize("count", [100, pytest.param(10_000, marks=pytest.mark.long)])
def test_many_requests_leave_the_memory_as_it_was(hinoki, web, tmp_path, count):
    app = shutil.copytree(web, tmp_path / "site", symlinks=True)
    shutil.copy(HERE / "many_requests.py", app / "bench/test_many.py")
    result = hinoki("test", app, "--filter", "test_many_requests", "--timeout", 800,
                    env={"REQUESTS": str(count)})
    assert result.lines[-1] == "1 passed, 0 failed"


@has_ethernet
def test_a_forwarded_udp_port_answers(repository, build_app):
    with serving(repository, build_app(HERE).folder, "--forward", "udp:0:7") as port, \
            socket.socket(type=socket.SOCK_DGRAM) as client:
        client.settimeout(120)
        client.sendto(b"hello", ("127.0.0.1", port))
        assert client.recv(100) == b"hello"


@has_ethernet
def test_the_board_reaches_the_host_only_when_online(hinoki, build_app):
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = "run", build_app(HERE).folder, "--timeout", 120
        orders = f"fetch 10.0.2.2 {server.getsockname()[1]}\nexit\n"
        result = hinoki(*command, input=orders)
        assert "no connection" in result.lines and "10.0.2.2, which needs --online" in result.stderr

        def greet():
            with server.accept()[0] as client:
                client.sendall(b"hello, board\n")
        threading.Thread(target=greet, daemon=True).start()
        assert "hello, board" in hinoki(*command, "--online", input=orders).lines


@has_ethernet
def test_mistaken_options_are_refused(hinoki, build_app):
    elf = build_app(HERE).elf
    for forward in "80", "8080:0", "70000:80", "8080:board:80", "sctp:1:2", "udp:":
        assert "--forward takes" in hinoki("sim", elf, "--forward", forward, status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Address already in use" in hinoki(
            "sim", elf, "--forward", f"{taken.getsockname()[1]}:80", status=1).stderr


def test_without_its_line_nothing_is_linked_and_without_a_chip_it_is_refused(hinoki, build_app, board,
                                                                             fact, tmp_path):
    hello = build_app("templates/hello")
    assert "lwip" not in (hello.elf.parent / "app.map").read_text()
    if not fact("ethernet"):
        assert "has no Ethernet" in hinoki("build", HERE, "--board", board, "--build-dir", tmp_path,
                                           status=1).stderr
        if fact("run.simulator"):
            assert "has no Ethernet" in hinoki("sim", hello.elf, "--forward", "0:80", status=2).stderr
