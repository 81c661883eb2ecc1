"""Runs the programs that tools/run-tests builds with sanitizers: unit tests and fuzz targets."""
import json
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parent
PROGRAMS = TOOLS.parent / ".build/sanitized/tests"
pytestmark = pytest.mark.skipif(not PROGRAMS.exists(), reason="tools/run-tests builds these")


def unit_tests():
    for program in sorted(PROGRAMS.glob("*_test")):
        with tempfile.NamedTemporaryFile() as listing:
            subprocess.run([program, "--gtest_list_tests", f"--gtest_output=json:{listing.name}"],
                           check=True, stdout=subprocess.DEVNULL)
            suites = json.load(listing)["testsuites"]
        for suite in suites:
            for case in suite["testsuite"]:
                name = f"{suite['name']}.{case['name']}"
                yield pytest.param(program, name, id=f"{program.name}:{name}")


@pytest.mark.parametrize("program, name", list(unit_tests()))
def test_unit(program, name, repository):
    result = subprocess.run([program, f"--gtest_filter={name}"], capture_output=True, text=True,
                            errors="replace", timeout=600,
                            env={**os.environ, "HINOKI_SDK": str(repository)})
    assert result.returncode == 0, result.stdout + result.stderr
    if "[  PASSED  ] 1 test" not in result.stdout:
        pytest.skip(result.stdout)


@pytest.mark.parametrize("program", sorted(source.stem for source in TOOLS.rglob("*_fuzz.cpp")))
def test_fuzzer_inputs(program):
    inputs = sorted((TOOLS / "dev/fuzzing/inputs" / program.removesuffix("_fuzz")).iterdir())
    result = subprocess.run([PROGRAMS / program, *inputs], capture_output=True, text=True,
                            errors="replace", timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    assert inputs and result.stdout.splitlines() == list(map(str, inputs))
