"""Runs every on-target test and example that has no test_*.py of its own, on every emulator of
every board."""
from pathlib import Path

import pytest

APPS = Path(__file__).parent
# These test code that is the same for every CPU.
PORTABLE = "co coroutines locales runtime_c runtime_files runtime_time services typed_api".split()


def self_checking_apps(kind, names="*", mark_if_portable=pytest.mark.long_on_minor_boards):
    return [pytest.param(folder, id=folder.name, marks=[mark_if_portable] * (folder.name in PORTABLE))
            for folder in sorted(APPS.glob(f"{kind}/{names}/"))
            if (any(folder.glob("*.cfg")) or (folder / "hinoki.toml").exists())
            and not any(folder.glob("test_*.py"))]


def check_cases(app, emulator):
    result = app.run(emulator=emulator)
    # A program that exits early with status 0 has not passed.
    assert "[ DONE ]" in result.stdout, result
    assert "PASS" in result.cases.values(), result


@pytest.mark.parametrize("folder", self_checking_apps("tests"))
def test_on_target(build_app, folder, emulator):
    check_cases(build_app(folder), emulator)


@pytest.mark.parametrize("folder", self_checking_apps("tests", "runtime_*", pytest.mark.long))
def test_on_target_in_release(build_app, folder, emulator):
    check_cases(build_app(folder, "--profile", "release"), emulator)


@pytest.mark.long_on_other_boards
@pytest.mark.parametrize("folder", self_checking_apps("examples"))
def test_example(build_app, folder, emulator):
    result = build_app(folder).run(emulator=emulator)
    assert result.lines == (folder / "expected.txt").read_text().splitlines(), result
