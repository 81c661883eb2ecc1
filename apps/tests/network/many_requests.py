"""test_network.py adds this to the bench tests of the template `web`."""
import json
import os

REQUEST = "GET /status.json HTTP/1.1\r\n\r\n"


def memory_at_rest(bench):
    bench.advance(30)
    with bench.network.connect(80) as client:
        client.send(REQUEST)
        status = json.loads(client.read().partition(b"\r\n\r\n")[2])
    return status["heap"], [status["network"][key] for key in ("sockets", "pool_items", "memory")]


def test_many_requests(bench):
    bench.console.expect("Serving", within=5)
    before = memory_at_rest(bench)
    for _ in range(int(os.environ["REQUESTS"]) // 4):
        clients = [bench.network.connect(80) for _ in range(4)]
        for client in clients:
            client.send(REQUEST)
        for client in clients:
            with client:
                assert client.read(within=10).endswith(b"]}\n")
    assert memory_at_rest(bench) == before
