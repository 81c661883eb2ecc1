import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.long_on_minor_boards
ERROR = r"cannot read \(kind 3, sensor.c:34\)"
BOTH = ERROR + r", caused by: no answer \(kind -50, bus.c:12\)"
SCOPE = r"the scope at cases.cpp:\d+"

CASES = {
    "entry": ("e", f"error pending on entering {SCOPE}: {BOTH}", "in task MAIN_TASK"),
    "exit": ("l", f"error pending on leaving {SCOPE}: {ERROR}", "in task MAIN_TASK"),
    "preserve": ("p", f"error pending on leaving {SCOPE}: {BOTH}", "in task MAIN_TASK"),
    "start_up": ("s", f"error pending during start-up, in {SCOPE}: {BOTH}", "during start-up"),
    "task_end": ("t", f"error pending at the end of a task: {BOTH}", "in task HELPER_TASK"),
    "check_in_handler": ("h", "a kernel call failed: E_ID", "in a handler"),
    "unlock_unowned": ("u", "a kernel call failed: E_ILUSE", "in task MAIN_TASK"),
    "unheard_exception": ("x", ".*runtime_error.*unheard.*", "in task MAIN_TASK"),
    "self_cancel": ("c", "a coroutine cancelled itself", "in task MAIN_TASK"),
    "post_locked": ("k", "a coroutine event was posted with the CPU locked", "in task MAIN_TASK"),
    "created_in_handler": ("n", "a coroutine was created in a handler", "in a handler"),
}


@pytest.mark.parametrize("letter, cause, place", CASES.values(), ids=CASES)
def test_misuse_is_reported(build_app, letter, cause, place):
    result = build_app(Path(__file__).parent).run(input=letter, status=1)
    assert re.search(f"^!! {cause}\n!! {place}$", result.stdout, re.MULTILINE), result
