"""`hinoki flash` when all goes well, and what it refuses before it touches a board."""
import os
import random
import struct

import pytest
from flash_rig import (H8, MICROBIT, SH, SH_FLASH, SH_RAM, Port, VirtualBoard, make_image, srecord,
                       srecords)

ROM_INFO = 0x10000


def link_flags(board, via):
    if via == "serial":
        return ["--board", board.name, "--port", board.port]
    return ["--board", board.name, "--via", "openocd", "--adapter", f"buspirate:{board.probe}"]


def test_a_virtual_flash_ends_as_run_does(hinoki, build_app, board):
    app = build_app("templates/hello")
    result = hinoki("flash", app.elf, "--virtual")
    assert "Verifying" in result.stderr
    assert result.stdout == app.run().stdout != ""


@pytest.mark.board_has("flash.autostart_sector")
def test_autostart_builds_the_app_for_flash(hinoki, board, tmp_path):
    hinoki("new", tmp_path / "app", "--template", "c", "--board", board)
    result = hinoki("flash", tmp_path / "app", "--virtual", "--autostart")
    assert "to flash" in result.stderr
    assert result.stdout != ""


@pytest.mark.parametrize("name, address, flags", [
    (H8, 0, []),
    (SH, SH_RAM, []),
    (SH, SH_FLASH, []),
    (SH, SH_FLASH, ["--via", "openocd"]),
])
def test_a_virtual_board_starts_any_image(hinoki, tmp_path, name, address, flags):
    image = make_image(tmp_path, name, address, size=301)
    assert hinoki("flash", image.file, "--board", name, "--virtual", *flags).stdout == "!"


@pytest.mark.parametrize("name, via", [(MICROBIT, "openocd"), (H8, "serial"), (SH, "serial"),
                                       (SH, "openocd")])
def test_a_new_image_replaces_the_old_and_outlasts_the_board(hinoki, tmp_path, name, via):
    images = [make_image(tmp_path, name, size=size, seed=size) for size in (1100, 9001)]
    odd_folder = tmp_path / 'a "b" [exit] $c {'
    odd_folder.mkdir()
    with VirtualBoard(name, tmp_path) as board:
        before = board.flash()
        for image in images:
            board.press("boot")
            hinoki("flash", image.file, *link_flags(board, via), cwd=tmp_path,
                   env={"TMPDIR": str(odd_folder)})
            assert board.holds(image)
    with VirtualBoard(name, tmp_path) as board:
        assert board.holds(images[-1])
        if name == SH:
            assert board.flash()[:0x20000] == before[:0x20000]
        else:
            assert board.console_after("run") == b"!"


def test_the_h8_switches_are_shown_when_it_is_done(hinoki, tmp_path):
    with VirtualBoard(H8, tmp_path) as board:
        result = hinoki("flash", make_image(tmp_path, H8).file, *link_flags(board, "serial"))
    assert "ON OFF ON OFF" in result.stderr


def test_the_h8_must_be_told_its_crystal(hinoki, tmp_path):
    image = make_image(tmp_path, H8)
    with VirtualBoard(H8, tmp_path, "--clock", "25000000") as board:
        result = hinoki("flash", image.file, *link_flags(board, "serial"), status=1)
        assert "is its crystal 20 MHz" in result.stderr
        board.press("reset")
        hinoki("flash", image.file, *link_flags(board, "serial"), "--set", "clock_hz=25000000")
        assert board.holds(image)


@pytest.mark.parametrize("via", ["serial", "openocd"])
def test_autostart_changes_one_word_after_a_backup(hinoki, tmp_path, via):
    image = make_image(tmp_path, SH, size=101)
    with VirtualBoard(SH, tmp_path) as board:
        flags = link_flags(board, via)
        before = board.flash()[:0x20000]
        hinoki("flash", image.file, *flags, "--autostart", cwd=tmp_path)
        entry = SH_FLASH.to_bytes(4, "little")
        assert board.flash()[:0x20000] == before[:ROM_INFO] + entry + before[ROM_INFO + 4:]
        assert board.console_after("run") == b"!"

        board.press("boot")
        hinoki("flash", image.file, *flags, "--autostart", cwd=tmp_path)
        [backup] = tmp_path.glob("*backup*")
        hinoki("flash", *flags, "--restore", backup, cwd=tmp_path)
        assert board.flash()[:0x20000] == before


def factory_flash(folder):
    """A chip with a ROM disk where programs go, and a reset routine inside it."""
    with VirtualBoard(SH, folder) as board:
        flash = bytearray(board.flash())
    flash[0x20000:0x40000] = random.Random(1).randbytes(0x20000)
    struct.pack_into("<I", flash, ROM_INFO + 0x14, 0xA0020100)
    struct.pack_into("<4I", flash, ROM_INFO + 0x40, 1, 512, SH_FLASH, SH_FLASH + 0x20000)
    board.flash_file.write_bytes(flash)
    return flash


@pytest.mark.parametrize("autostart", [["--autostart"], []], ids=["autostart", "plain"])
def test_the_makers_rom_disk_is_saved_and_comes_back(hinoki, tmp_path, autostart):
    factory = factory_flash(tmp_path)
    image = make_image(tmp_path, SH, size=101)
    with VirtualBoard(SH, tmp_path) as board:
        flags = link_flags(board, "serial")
        result = hinoki("flash", image.file, *flags, *autostart, cwd=tmp_path)
        settings = board.flash()[ROM_INFO:ROM_INFO + 0x80]
        assert board.holds(image) and settings[0x14:0x18] == bytes(4)
        if autostart:
            assert settings[0x40:0x50] == bytes(16) and "PC card" in result.stderr
            assert board.console_after("run") == b"!"
        board.press("boot")
        [backup] = tmp_path.glob("*backup*")
        hinoki("flash", *flags, "--restore", backup)
        assert board.flash() == factory


def test_a_monitor_at_the_other_rate_is_found(hinoki, tmp_path):
    image = make_image(tmp_path, SH, size=101)
    with VirtualBoard(SH, tmp_path, "--baud", "38400") as board:
        with Port(board.port, 38400) as port:
            port.write(b"\r")
            port.read_until(b"TM> ")
        hinoki("flash", image.file, *link_flags(board, "serial"), cwd=tmp_path)
        assert board.holds(image)


@pytest.mark.board_has("flash.serial", "t-monitor")
def test_only_an_autostarted_program_outlives_a_reset(hinoki, board, tmp_path):
    (tmp_path / "main.c").write_text(
        "#include <hinoki/board.h>\n"
        '__attribute__((section(".noinit"))) static int mark;\n'
        "int main(void) { if (mark == 1234) return 7; mark = 1234; hinoki_board_reset(); }\n")
    command = ["flash", tmp_path, "--board", board, "--virtual", "--timeout", 60]
    assert "clears the RAM" in hinoki(*command, status=1).stderr
    hinoki(*command, "--autostart", status=7)


@pytest.mark.boards(MICROBIT)
def test_the_flash_file_keeps_what_the_program_wrote(hinoki, board, tmp_path):
    (tmp_path / "main.c").write_text(
        "#define WORD(address) (*(volatile unsigned*)(address))\n"
        "int main(void) {\n"
        "  if (WORD(0x3fc00) == 1234) return 7;\n"
        "  WORD(0x4001e504) = 1;\n"
        "  WORD(0x3fc00) = 1234;\n"
        "  while (!WORD(0x4001e400)) continue;\n"
        "  return 0;\n"
        "}\n")
    for status in 0, 7:
        hinoki("flash", tmp_path, "--board", board, "--virtual", "--flash-file", tmp_path / "chip",
               status=status)


def test_autostart_stops_if_the_backup_cannot_be_saved(hinoki, tmp_path):
    image = make_image(tmp_path, SH, size=101)
    with VirtualBoard(SH, tmp_path) as board:
        before = board.flash()[:0x20000]
        result = hinoki("flash", image.file, *link_flags(board, "serial"), "--autostart",
                        "--backup", image.file / "under-a-file", status=1)
        assert "saving failed" in result.stderr
        assert board.flash()[:0x20000] == before


@pytest.mark.parametrize("header, address, complaint", [
    (f"hinoki-backup 1 {SH}", 0x80010000, None),
    (f"hinoki-backup 2 {SH}", 0x80010000, "needs a newer Hinoki"),
    ("hinoki-backup 1 other", 0x80010000, "a backup of other"),
    ("something else", 0x80010000, "not a backup"),
    (f"hinoki-backup 1 {SH}", 0x80000000, "does not hold exactly"),
])
def test_only_a_backup_of_the_settings_is_restored(hinoki, tmp_path, header, address, complaint):
    settings = bytes(range(256)) * 256
    backup = tmp_path / "saved"
    text = srecord(0, b"\0\0" + header.encode()) + srecords(address, settings)
    backup.write_text("\ufeff" + text.replace("\r\n", "\n"))
    result = hinoki("flash", "--board", SH, "--virtual", "--flash-file", "chip", "--restore",
                    backup, cwd=tmp_path, status=1 if complaint else 0)
    if complaint:
        assert complaint in result.stderr
    else:
        assert (tmp_path / "chip").read_bytes()[ROM_INFO:0x20000] == settings


@pytest.mark.parametrize("name, made_for, address, flags, complaint", [
    (H8, MICROBIT, 0, [], "reset vector"),
    (MICROBIT, H8, 0, [], "reset vector"),
    (H8, H8, 0x400000, [], "must lie within its flash"),
    (H8, H8, 0x7FF00, [], "must lie within its flash"),
    (MICROBIT, SH, SH_RAM, [], "must lie within its flash"),
    (SH, H8, 0, [], "must lie within its flash"),
    (SH, SH, 0x8C002F00, [], "must lie within its flash"),
    (SH, SH, 0xA0000000, [], "must lie within its flash"),
    (SH, SH, 0x8001FF00, [], "would overwrite the monitor"),
    (SH, SH, SH_RAM, ["--autostart"], "linked for RAM"),
])
def test_a_wrong_image_is_refused_before_the_board_is_reached(hinoki, tmp_path, name, made_for,
                                                              address, flags, complaint):
    image = make_image(tmp_path, made_for, address)
    result = hinoki("flash", image.file, "--board", name, "--virtual", *flags, status=1)
    assert complaint in result.stderr
    assert "Attaching" not in result.stderr


def test_an_app_built_for_another_board_is_refused(hinoki, build_app, board):
    other = H8 if board == MICROBIT else MICROBIT
    result = hinoki("flash", build_app("templates/hello").elf, "--board", other, "--virtual",
                    status=1)
    assert f"built for {board}, not for {other}" in result.stderr
    assert "Attaching" not in result.stderr


@pytest.mark.parametrize("flags, complaint", [
    (["--board", H8, "--via", "openocd"], "OpenOCD cannot reach"),
    (["--board", H8], "--port"),
    (["--board", H8, "--virtual", "--autostart"], "for a board with a monitor"),
    (["--board", SH, "--via", "openocd"], "--adapter"),
    (["--board", SH, "--virtual", "--autostart", "--backup", "."], "exists already"),
    (["--board", MICROBIT, "--via", "serial"], "no serial loader"),
    (["--board", MICROBIT, "--virtual", "--port", "x"], "does not go with"),
])
def test_bad_usage_is_explained_before_any_build(hinoki, tmp_path, flags, complaint):
    result = hinoki("flash", *flags, cwd=tmp_path, env={"HINOKI_PORT": "", "HINOKI_ADAPTER": ""},
                    status=2)
    assert complaint in result.stderr


def test_the_flag_beats_the_environment_which_beats_the_manifest(hinoki, tmp_path):
    (tmp_path / "hinoki.toml").write_text(f'[boards.{H8}]\nport = "from-manifest"\n')
    command = ["flash", make_image(tmp_path, H8).file, "--board", H8]
    for flags, variable, port in [([], "", "from-manifest"),
                                  ([], "from-environment", "from-environment"),
                                  (["--port", "from-flag"], "from-environment", "from-flag")]:
        result = hinoki(*command, *flags, cwd=tmp_path, env={"HINOKI_PORT": variable}, status=1)
        assert f"no serial port {port}" in result.stderr


def test_an_adapter_may_be_a_file_that_the_manifest_names(hinoki, tmp_path):
    image = make_image(tmp_path, MICROBIT, size=101)
    (tmp_path / "hinoki.toml").write_text('adapter = "my [probe] }.cfg"\n')
    with VirtualBoard(MICROBIT, tmp_path) as board, Port(board.port, 115200) as console:
        (tmp_path / "my [probe] }.cfg").write_text(
            f"adapter driver buspirate\nbuspirate port {board.probe}\n")
        hinoki("flash", image.file, "--board", MICROBIT, cwd=tmp_path, env={"HINOKI_ADAPTER": ""})
        assert console.read(1) == b"!"


def test_the_microbit_is_reached_by_cmsis_dap_unless_told_otherwise(hinoki, tmp_path):
    """A stand-in for OpenOCD keeps this test away from any real probe."""
    stand_in = tmp_path / "openocd"
    stand_in.write_text('#!/bin/sh\necho "$@" >arguments\necho "Error: no such probe"\nexit 1\n')
    stand_in.chmod(0o755)
    result = hinoki("flash", make_image(tmp_path, MICROBIT).file, "--board", MICROBIT, status=1,
                    cwd=tmp_path,
                    env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "HINOKI_ADAPTER": ""})
    arguments = (tmp_path / "arguments").read_text()
    assert "interface/cmsis-dap.cfg" in arguments and "target/nrf51.cfg" in arguments
    assert "attaching failed" in result.stderr and "no such probe" in result.stderr
    assert "check the USB cable" in result.stderr


def test_a_file_of_another_size_is_not_taken_for_the_flash(hinoki, tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("precious")
    result = hinoki("sim", "--board", H8, "--flash-file", notes, status=1)
    assert "not this board's flash" in result.stderr
    assert notes.read_text() == "precious"
