"""The fixed sample of GCC's own tests, and that the runner can tell a failure."""
import re
import subprocess

import pytest


def run_suites(repository, board, work, *arguments):
    result = subprocess.run([repository / "tools/gcc-suites", "--board", board, "--work", work,
                             *arguments], capture_output=True, text=True)
    totals = re.search(r"^  all +(\d+) +(\d+) .* (\d+)$", result.stdout, re.MULTILINE)
    assert totals, result.stdout + result.stderr
    return result, dict(zip(("tests", "passed", "failed"), map(int, totals.groups())))


@pytest.mark.long_on_other_boards
def test_the_sample_passes_and_a_broken_test_does_not(hinoki, repository, board, tmp_path):
    hinoki("toolchain", "--board", board)
    result, totals = run_suites(repository, board, tmp_path, "--sample")
    assert result.returncode == 0 and totals["failed"] == 0, result.stdout
    assert totals["passed"] >= 40

    # This test ends with exit(0).
    result, totals = run_suites(repository, board, tmp_path, "--flags=-Dexit(status)=abort()",
                                "execute/20000112-1.c")
    assert result.returncode == 1 and totals == {"tests": 1, "passed": 0, "failed": 1}


@pytest.mark.long
@pytest.mark.one_board
def test_a_library_test_has_its_files_and_is_in_one_part(repository, board, tmp_path):
    # It reads a file of the suite's, writes to it, and reads that back.
    test = "27_io/basic_filebuf/seekoff/char/1-io.cc"
    parts = [run_suites(repository, board, tmp_path, "-Og", "--one-in=2", f"--part={part}", test)[1]
             for part in (1, 2)]
    assert sorted((totals["tests"], totals["passed"]) for totals in parts) == [(0, 0), (1, 1)]
