"""`hinoki test` runs these against the virtual board, through its Ethernet cable."""
import json

import pytest


def get(bench, path):
    with bench.network.connect(80) as client:
        client.send(f"GET {path} HTTP/1.1\r\nHost: board\r\n\r\n")
        head, _, body = client.read().decode().partition("\r\n\r\n")
    return int(head.split()[1]), body


@pytest.fixture(autouse=True)
def started(bench):
    bench.console.expect("Serving on http://10.0.2.15/", within=5)


def test_the_page_lists_the_tasks(bench):
    status, body = get(bench, "/")
    assert status == 200 and "SAMPLER" in body and "NETWORK_TASK" in body


def test_the_value_follows_the_input(bench):
    for volts in 1.25, 4:
        bench.part("sensor").set(volts)
        bench.advance(0.02)
        assert json.loads(get(bench, "/status.json")[1])["millivolts"] == pytest.approx(
            volts * 1000, abs=10)


def test_text_from_a_request_stays_text(bench):
    status, body = get(bench, "/<script>alert(1)</script>")
    assert status == 404 and "<script>" not in body and "&#60;script&#62;" in body


def test_a_client_that_stalls_holds_up_no_other(bench):
    with bench.network.connect(80) as stalled:
        stalled.send("GET / HT")
        assert get(bench, "/")[0] == 200
        assert stalled.read(within=4) == b""
