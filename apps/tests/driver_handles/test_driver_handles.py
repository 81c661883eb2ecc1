from pathlib import Path

import pytest

HERE = Path(__file__).parent
pytestmark = pytest.mark.board_has("settings.storage_size")


@pytest.mark.long_on_minor_boards
def test_on_target(hinoki, build_app, board):
    hinoki("test", build_app(HERE).folder, "--board", board)


@pytest.mark.long
def test_no_point_of_a_sweep_fails(hinoki, build_app, board, profile):
    app = build_app(HERE, "--profile", profile)
    result = hinoki("test", app.folder, "--board", board, *app.flags, "--sweep", "--filter", "*_is_*")
    assert ": 0 points" not in result.stdout
