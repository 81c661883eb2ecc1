from pathlib import Path

import pytest

pytestmark = pytest.mark.long_on_minor_boards
HERE = Path(__file__).parent


def test_with_exceptions(build_app):
    assert build_app(HERE).run().cases["an_exception_crosses_qsort"] == "PASS"


def test_without_exceptions_in_release(build_app):
    app = build_app(HERE, "--set", "exceptions=false", "--profile", "release")
    assert app.run().cases["a_preserving_mark_sets_the_error_aside"] == "PASS"
    assert "__cxa_throw" not in app.inspect("nm")


def test_an_app_that_uses_neither_links_no_slots_and_no_frame_pool(build_app):
    assert "pending5slots" in build_app(HERE).inspect("nm").replace("12_GLOBAL__N_1", "")
    symbols = build_app(HERE.parent / "typed_api").inspect("nm", "--demangle")
    assert "hinoki::pending" not in symbols and "frame_pool" not in symbols
