import re
from pathlib import Path

import pytest


@pytest.mark.one_board
def test_an_on_target_test_is_repeated_with_a_cut_in_each_write(hinoki, build_app, board):
    result = hinoki("test", build_app(Path(__file__).parent).folder, "--board", board, "--sweep", status=1)
    assert re.search(r"pass +a_saved_count_is_never_lost: .*\d\d power cuts", result.stdout), result
    assert re.search(r"FAIL +wrongly_expects\w+\n.*got 0, expected 1.*\n.*cut in write 1 to storage",
                     result.stdout), result
