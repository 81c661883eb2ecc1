"""A board folder that a user copied from a release still builds, runs and can be flashed.

Each archive here holds the boards of bsp/ as they were released, without common/. Never edit one:
if this test fails, keep what the old folder relies on.
"""
import shutil
import tarfile
import tomllib
from pathlib import Path

import pytest

ARCHIVES = sorted(Path(__file__).parent.glob("boards-*.tar.gz"))


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: path.name.removesuffix(".tar.gz"))
def test_a_copied_board_still_works(hinoki, repository, board, archive, tmp_path):
    with tarfile.open(archive) as boards:
        boards.extractall(tmp_path / "release")
    if not (tmp_path / "release" / board).exists():
        pytest.skip(f"{board} is newer than that release")
    app = tmp_path / "app"
    shutil.copytree(repository / "templates/hello", app, ignore=shutil.ignore_patterns("build"))
    copied = shutil.copytree(tmp_path / "release" / board, app / "boards/mine")
    expected = (app / "expected.txt").read_text().splitlines()

    result = hinoki("run", app, "--board", "mine", "--timeout", "300")
    assert result.lines == expected and "warning" not in result.stderr, result
    if "flash" in tomllib.loads((copied / "board.toml").read_text()):
        result = hinoki("flash", app, "--board", "mine", "--virtual", "--timeout", "300")
        assert result.lines[-len(expected):] == expected, result


@pytest.mark.board_has("arch", "h8300h")
def test_a_copied_script_does_not_start_the_heap_at_the_apps_end(hinoki, repository, board, tmp_path):
    app = shutil.copytree(repository / "templates/hello", tmp_path / "app",
                          ignore=shutil.ignore_patterns("build"))
    with tarfile.open(ARCHIVES[0]) as boards:
        boards.extractall(tmp_path / "release")
    shutil.copytree(tmp_path / "release" / board, app / "boards/mine")
    for use in "", "__attribute__((constructor)) void set(void) { end = 1; }":
        (app / "range.c").write_text(f"int end;\n{use}\n")
        assert "the app's own 'end'" in hinoki("build", app, "--board", "mine", status=1).stderr
