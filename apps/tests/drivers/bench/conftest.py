import tomllib
from pathlib import Path

import pytest
from firmware import Firmware


class Wiring:
    """A board's table in wiring.toml. Asking for what it lacks skips the test."""

    def __init__(self, facts):
        self.get = facts.get

    def __getattr__(self, name):
        return self.get(name) or pytest.skip(f"the board has no {name}")


@pytest.fixture
def wiring(bench):
    return Wiring(tomllib.loads(Path(__file__).with_name("wiring.toml").read_text())[bench.board])


@pytest.fixture
def board(bench, wiring):
    return Firmware(bench, wiring.ports)
