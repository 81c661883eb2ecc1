"""TCP's rate in virtual time, which tools/benchmark reads from what this prints."""
SECONDS = 1


def test_receiving(bench, shell):
    with bench.network.connect(9) as client:
        client.send(bytes(1 << 20), within=10)
        bench.advance(0.1)
        start, before = bench.now, bench.variable("bytes_sunk")
        bench.advance(SECONDS)
        rate = (bench.variable("bytes_sunk") - before) / (bench.now - start)
    print(f"receiving {rate:.0f}")
    assert rate >= 250_000


def test_sending(bench, shell):
    with bench.network.connect(19) as client:
        client.read(50_000)
        start = bench.now
        rate = len(client.read(500_000, within=10)) / (bench.now - start)
    print(f"sending {rate:.0f}")
    assert rate >= 250_000
