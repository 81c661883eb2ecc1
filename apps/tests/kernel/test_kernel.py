"""Every service call against uITRON 4.0, as docs/kernel-api.md states it."""
import re
from pathlib import Path

import pytest

APP = Path(__file__).parent
CASES = {name for source in APP.glob("*.cpp")
         for name in re.findall(r"^KERNEL_TEST\((\w+)\)", source.read_text(), re.MULTILINE)}


# The release build folds checks on literal IDs away. It also crosses the tick counter's sign bit,
# where the debug build crosses its wrap.
@pytest.mark.parametrize("flags", [
    pytest.param((), id="debug"),
    pytest.param(("--profile", "release", "--set", f"initial_ticks={2**31 - 5000}"), id="release",
                 marks=pytest.mark.long_on_minor_boards),
    pytest.param(("--profile", "size"), id="size", marks=pytest.mark.long),
])
def test_service_calls(build_app, flags, emulator):
    result = build_app(APP, *flags).run(status=None, emulator=emulator)
    assert [line for line in result.lines if "check failed" in line] == []
    assert result.returncode == 0, result
    assert set(result.cases) == CASES, result
    assert "shutdown order ba" in result.lines, result
