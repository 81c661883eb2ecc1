"""The size profile's report, and the record that it leaves for after a reset."""
import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("choice, cause, kept, function", [
    ("p", "on purpose, twice", "on purpose", "main_task"),
    ("f", "CPU fault.*", "CPU fault.*", "fault"),
    ("r", "worst", "unknown", "main_task")])
def test_cause_and_address(build_app, choice, cause, kept, function):
    result = build_app(Path(__file__).parent).run(choice + "\n")
    assert re.search(rf"driver's buffer\n\n!! {cause}\n!! pc 0x(\w+)\n!! end\n"
                     rf"kept \[{kept}\] \[\] \1\ncleared\n", result.stdout), result
    assert re.search(rf"#0 +\w+ in {function} at .*app\.c", result.stderr), result


@pytest.mark.long_on_other_boards
def test_without_the_serial_driver_the_record_is_read(hinoki, board, tmp_path):
    (tmp_path / "app.cfg").write_text('INCLUDE("\\"app.h\\"");\n'
                                      "CRE_TSK(MAIN, {TA_ACT, 0, main_task, 5, 512, NULL});\n")
    (tmp_path / "app.h").write_text("void main_task(VP_INT unused);\n")
    (tmp_path / "app.c").write_text("#include <hinoki/report.h>\n#include <kernel.h>\n"
                                    'void main_task(VP_INT unused) { hinoki_report("on purpose"); }\n')
    result = hinoki("run", tmp_path, "--board", board, "--profile", "size", status=1)
    assert result.stdout == ""
    assert re.search(r"error: on purpose\n +#0 +\w+ in main_task at .*app\.c:3", result.stderr), result
