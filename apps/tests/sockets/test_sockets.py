import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.board_has("ethernet")


def test_the_calls(hinoki, build_app, board, profile):
    app = build_app(Path(__file__).parent, "--profile", profile)
    assert hinoki("test", app.folder, *app.flags).lines[-1] == "12 passed, 0 failed"


def test_no_point_of_the_driver_fails(hinoki, build_app, board):
    output = hinoki("test", build_app(Path(__file__).parent, "--profile", "debug").folder,
                    "--sweep").stdout
    points = [int(count) for count in re.findall(r": (\d+) points", output)]
    assert len([count for count in points if count > 1000]) == 3
