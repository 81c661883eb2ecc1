import pytest


class Shell:
    def __init__(self, bench):
        self.bench = bench
        bench.console.expect("ready\r\n", within=5)

    def __call__(self, order, within=2):
        self.bench.console.send(order + "\n")
        return self.bench.console.expect("done\r\n", within).decode().splitlines()[:-1]

    def status(self):
        return {name: int(value) for name, value in
                (pair.split("=") for pair in self("status")[0].split()[1:])}

    def resources(self):
        return {name: value for name, value in self.status().items()
                if name in ("sockets", "items", "memory")}


@pytest.fixture
def shell(bench):
    return Shell(bench)


@pytest.fixture
def check_echo(bench):
    def check(within=1):
        with bench.network.connect(7) as client:
            client.send("still there")
            assert client.read(11, within) == b"still there"
    return check
