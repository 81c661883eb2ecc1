"""The Cortex-M0 port ends each preemption with an NMI, and must tell a real one from those."""
from pathlib import Path

import pytest


@pytest.mark.board_has("arch", "armv6m")
@pytest.mark.parametrize("choice, place", [
    ("s", "during start-up"), ("t", "in task MAIN"), ("l", "in task MAIN"), ("h", "in a handler")])
def test_a_real_nmi_is_reported(build_app, choice, place, emulator):
    result = build_app(Path(__file__).parent).run(input=choice, status=1, emulator=emulator)
    assert f"!! non-maskable interrupt\n!! {place}\n" in result.stdout
    assert "raise_if_chosen" in result.stderr
