"""The runtime without exceptions, with its other settings, and with an application's overrides."""
import re

import pytest

pytestmark = pytest.mark.long_on_minor_boards


@pytest.fixture
def app(build_app, profile):
    return build_app("apps/tests/runtime_options", "--profile", profile)


def marked(app, case, status=0):
    return [line[1:] for line in app.run(case + "\n", status).lines if line.startswith("@")]


def test_iso_order_interleaves_atexit_functions_and_destructors(app):
    assert marked(app, "iso_order") == ["newer atexit", "local", "older atexit", "global"]


def test_overrides_win(app):
    assert marked(app, "overrides") == ["2 2 1"]


def test_nearly_all_of_a_3_kib_heap_is_usable(app):
    assert marked(app, "small_heap") == ["3060 47"]


def test_cxxrt_key_max_gives_more_keys(app):
    assert marked(app, "keys") == ["3"]


def test_a_stop_ends_the_task_without_exceptions(app):
    app.run("stop\n", status=8)


def test_any_number_of_exceptions_can_be_stored(app):
    assert marked(app, "stored_exceptions") == ["5"]


def test_no_unwinder_is_linked(app):
    code = [line for line in app.inspect("nm", "--print-size").splitlines()
            if re.search(r" _+Unwind|personality", line)]
    assert all(" W " in line for line in code), code


@pytest.mark.parametrize("case, cause", [
    ("failed_new", "std::bad_alloc: out of memory for new of 5000 bytes"),
    ("failed_cast", "std::bad_cast"),
    ("library_error", "std::out_of_range")])
def test_a_failure_reports_and_calls_the_hook(app, case, cause):
    result = app.run(case + "\n", status=1)
    assert f"!! {cause}" in result.stdout
    assert result.lines[-1].startswith(f"@hook: {cause}") and result.lines[-1].endswith(", MAIN")


def test_the_hook_decides_how_to_go_on(app):
    assert marked(app, "hook_exits", 6) == ["hook: on purpose, MAIN"]
