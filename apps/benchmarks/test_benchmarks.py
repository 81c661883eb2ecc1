"""The counts are deterministic, so one that has grown by more than 3% is a failure."""
import subprocess

import pytest


@pytest.mark.board_has("run.simulator")
def test_no_count_has_grown(repository, board):
    result = subprocess.run([repository / "tools/benchmark", "--check", "--board", board],
                            capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "| S9 tick |" in result.stdout
