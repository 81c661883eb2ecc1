"""The size profile's report, and the record that it leaves for after a reset."""
import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("choice, cause, kept, function", [
    ("p", "on purpose, twice", "on purpose", "main_task"),
    ("f", "CPU fault.*", "CPU fault.*", "fault"),
    ("r", "worst", "unknown", "main_task")])
def test_cause_and_address(build_app, choice, cause, kept, function):
    result = build_app(Path(__file__).parent).run(choice + "\n")
    assert re.search(rf"driver's buffer\n\n!! {cause}\n!! pc 0x(\w+)\n!! end\n"
                     rf"kept \[{kept}\] \[\] \1\ncleared\n", result.stdout), result
    assert re.search(rf"#0 +\w+ in {function} at .*app\.c", result.stderr), result
