"""expected.txt holds the lines that this program printed on the TOPPERS/JSP 1.4.1 kernel."""
from pathlib import Path

import pytest

STORM = Path(__file__).parent


@pytest.mark.parametrize("profile", [
    "debug", "release", pytest.param("size", marks=pytest.mark.long_on_other_boards)])
def test_random_calls_give_the_results_that_jsp_gave(build_app, profile, emulator):
    result = build_app(STORM, "--profile", profile).run(emulator=emulator)
    printed = [line for line in result.lines if line.startswith("@")]
    expected = (STORM / "expected.txt").read_text().splitlines()
    for number, (got, wanted) in enumerate(zip(printed, expected), start=1):
        assert got == wanted, f"line {number}"
    assert len(printed) == len(expected)
