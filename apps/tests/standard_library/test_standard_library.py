"""Runs this folder's cases with each size of double."""
from pathlib import Path


def test_on_target(build_app, double_bits, emulator):
    app = build_app(Path(__file__).parent, "--set", f"double_bits={double_bits}")
    result = app.run(emulator=emulator)
    assert "[ DONE ]" in result.stdout and set(result.cases.values()) == {"PASS"}, result
