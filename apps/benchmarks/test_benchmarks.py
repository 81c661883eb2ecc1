"""The counts are deterministic, so one that has grown by more than 3% is a failure."""
import subprocess

import pytest


@pytest.mark.board_has("run.simulator")
def test_no_count_has_grown(repository, board):
    result = subprocess.run([repository / "tools/benchmark", "--check", "--board", board],
                            capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "| S9 tick |" in result.stdout


@pytest.mark.board_has("arch", "armv6m")
def test_the_small_image_fits_threadxs_flash_and_chibioss_ram(build_app):
    sizes = build_app("apps/benchmarks/small").inspect("size").splitlines()[1]
    text, data, zeros = map(int, sizes.split()[:3])
    assert text + data <= 2792 and data + zeros <= 1312
