import re

import pytest


@pytest.mark.boards("microbit")
def test_three_cxx_tasks_leave_4_kib_of_heap(build_app, profile):
    result = build_app("apps/tests/runtime_budget", "--profile", profile).run()
    assert int(re.search(r"(\d+) bytes free", result.stdout)[1]) >= 4096
