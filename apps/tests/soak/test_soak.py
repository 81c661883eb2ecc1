"""The start of the soak. docs/verification.md has the command for the hour."""
from pathlib import Path

import pytest


@pytest.mark.long_on_minor_boards
@pytest.mark.parametrize("seconds", [15, pytest.param(60, marks=pytest.mark.long)])
def test_a_short_soak(hinoki, board, profile, seconds, tmp_path):
    # It is built where it lies, since it includes the kernel's headers by a relative path.
    result = hinoki("test", Path(__file__).parent, "--board", board, "--build-dir", tmp_path,
                    "--profile", profile, f"-DSOAK_SECONDS={seconds}", "--timeout", 300, "--verbose")
    assert [str(seconds), "seconds"] in map(str.split, result.lines), result
