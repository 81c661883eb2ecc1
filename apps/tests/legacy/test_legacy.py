"""Programs written as they were for TOPPERS/JSP 1.4.1, with no manifest, saved as they were then."""
import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.boards("ms7727cp01", "aki-h8-3069f")


@pytest.fixture(scope="session")
def old_folders(tmp_path_factory):
    root = tmp_path_factory.mktemp("legacy")
    for name in ("c", "cxx"):
        shutil.copytree(Path(__file__).parent / name, root / name,
                        ignore=shutil.ignore_patterns("build"))
        for file in (root / name).iterdir():
            file.write_bytes(file.read_text("utf-8").encode("euc-jp"))
        # What JSP's own build left behind.
        (root / name / "kernel_id.h").write_text(
            "#ifndef KERNEL_ID_H\n#define KERNEL_ID_H\n#define SPINNER1 9\n#define HOST 9\n#endif\n")
        (root / name / "kernel_cfg.c").write_text('#include "kernel_cfg.h"\n')
        (root / name / "jsp/systask").mkdir(parents=True)
        for theirs in ("timer.cfg", "timer.c"):
            (root / name / "jsp/systask" / theirs).write_text('#include "hw_timer.h"\n')
    return root


@pytest.fixture
def panel(build_app, old_folders):
    return build_app(old_folders / "c")


@pytest.fixture
def diner(build_app, old_folders):
    return build_app(old_folders / "cxx")


def assert_in_order(result, *fragments):
    lines = iter(result.lines)
    for fragment in fragments:
        assert any(fragment in line for line in lines), f"no {fragment!r} in its place: {result}"


def test_console_commands_drive_tasks_that_never_block(panel):
    result = panel.run(input="v.s.w.c.2x.aaAtp.Q")
    assert_in_order(
        result, "panel 0 ", "clock fine", "spinner 1 starts", "spinner 1 sleeps",
        "spinner 2 starts", "spinner 3 starts", "spinner 1 woke", "spinner 2 got 0002", "E_QOVR",
        "can_act gives 1", "E_OBJ", "panel ends")


@pytest.mark.board_has("arch", "sh3")
def test_a_misaligned_read_ends_its_task_or_with_the_cpu_locked_the_program(panel):
    result = panel.run(input="f.p2F..Q")
    assert_in_order(result, "fault: loc 0 ctx 0 dsp 0 dpn 0 tex 0", "spinner 1 got 8000",
                    "spinner 2 starts", "E_OBJ", "fault: loc 1 ctx 0 dsp 0 dpn 1 tex 0")
    assert "panel ends" not in result.stdout


def test_five_tasks_throw_and_exit_cleans_up_in_order(diner):
    assert_in_order(diner.run(input=".wd.q"), "host is task 6 (exinf 0)", "written",
                    "15 meals, 6 starts, 0 mix-ups, some refusals", "doors closed", "last orders",
                    "table cleared")


def test_abort_cleans_nothing_up(diner):
    result = diner.run(input=".a", status=1)
    assert "fire alarm" in result.stdout
    assert not any(text in result.stdout for text in ("doors closed", "last orders", "cleared"))
