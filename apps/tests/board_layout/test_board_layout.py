"""What the boards' start-up code and linker scripts promise."""
import shlex
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
H8_RAM = range(0xFFBF20, 0xFFFF20)
H8_DRAM = range(0x400000, 0x600000)
STACKS = [f"stack{task}" for task in range(1, 5)]
DATA = ["small_data", "small_bss", "large_data", "large_bss"]


def facts_of(result):
    """Also checks what must hold wherever things are."""
    facts = {name: int(value, 16) for name, value in map(str.split, result.lines)}
    expected = {"data_values": 0x123, "bss_values": 0, "constructions": 1, "destructed": 1,
                "delay": 0}
    assert {name: facts.get(name) for name in expected} == expected, result
    return facts


def in_h8_ram(facts, names):
    assert facts["heap"] in H8_DRAM
    assert all(facts[name] in H8_RAM or facts[name] in H8_DRAM for name in names)
    return [name for name in names if facts[name] in H8_RAM]


def test_both_names_reach_init(build_app):
    assert facts_of(build_app(FOLDER).run())["same_init"] == 1


def test_unused_services_are_not_linked(build_app):
    symbols = build_app(FOLDER).inspect("nm", "--demangle")
    assert " syslog\n" in symbols
    for name in ("SerialPort", "serial_ports", "log_buffer\n", "logtask", "hinoki_watchdog"):
        assert name not in symbols


def test_the_sdk_has_no_constructors(build_app, tools):
    """One would keep its object linked, and could run after the app's constructors had used it."""
    objects = sorted(build_app("templates/threads").elf.parent.glob("obj/sdk/*.o"))
    symbols = subprocess.check_output([tools["prefix"] + "nm", *objects], text=True)
    assert "hinoki_boot" in symbols and "_GLOBAL__sub_I" not in symbols


@pytest.mark.board_has("toolchain", "sh-elf")
def test_an_app_may_define_init_and_fini(build_app):
    assert facts_of(build_app(FOLDER, "-D", "OWN_INIT_AND_FINI").run())["own_functions"] == 0x45


@pytest.mark.board_has("toolchain", "sh-elf")
def test_the_crti_of_gcc_3_links_too(build_app, tools, hinoki, tmp_path):
    build = build_app(FOLDER).elf.parent
    commands = subprocess.run(["ninja", "-t", "commands", "app.elf"], cwd=build, check=True,
                              capture_output=True, text=True).stdout
    link = shlex.split(commands.splitlines()[-1])
    crti = next(word for word in link if word.endswith("/crti.o"))
    subprocess.run([tools["prefix"] + "objcopy", "--redefine-sym=__init=_init",
                    "--redefine-sym=__fini=_fini", crti, tmp_path / "crti.o"],
                   cwd=build, check=True)
    changes = {crti: tmp_path / "crti.o", "app.elf": tmp_path / "old.elf",
               "-Wl,-Map=app.map": f"-Wl,-Map={tmp_path}/old.map"}
    subprocess.run([changes.get(word, word) for word in link], cwd=build, check=True)
    assert facts_of(hinoki("sim", tmp_path / "old.elf", "--timeout", 300))["same_init"] == 1


@pytest.mark.boards("ms7727cp01")
def test_sh_code_is_in_sdram_or_above_the_monitor_in_flash(build_app):
    assert facts_of(build_app(FOLDER).run())["code"] in range(0x8C003000, 0x8E000000)
    in_flash = build_app(FOLDER, "--set", "code_region=flash")
    assert facts_of(in_flash.run())["code"] in range(0x80020000, 0x80800000)


@pytest.mark.boards("aki-h8-3069f")
def test_h8_keeps_on_the_chip_all_that_fits(build_app):
    assert in_h8_ram(facts_of(build_app(FOLDER).run()), STACKS + DATA) == STACKS + DATA


@pytest.mark.boards("aki-h8-3069f")
def test_h8_spills_one_by_one(build_app):
    facts = facts_of(build_app(FOLDER, "-D", "LARGE_BYTES=8192").run())
    assert in_h8_ram(facts, STACKS) in (["stack1", "stack2", "stack4"],
                                        ["stack1", "stack3", "stack4"])
    assert in_h8_ram(facts, ["large_data", "large_bss", "kernel"]) == ["kernel"]


@pytest.mark.boards("aki-h8-3069f")
def test_h8_refuses_to_spill_on_request(hinoki, board, tmp_path):
    result = hinoki("build", FOLDER, "--board", board, "--build-dir", tmp_path, "-D",
                    "LARGE_BYTES=8192", "--set=stack_region=ram", status=1)
    assert "region RAM (16 KiB) overflows" in result.stderr and "hinoki_stack_2" in result.stderr


@pytest.mark.boards("aki-h8-3069f")
def test_h8_puts_everything_in_dram_on_request(build_app):
    settings = [f"--set={kind}_region=dram" for kind in ("code", "data", "stack")]
    facts = facts_of(build_app(FOLDER, *settings).run())
    assert in_h8_ram(facts, ["code", *STACKS, *DATA]) == []


@pytest.mark.board_has("arch", "armv6m")
def test_an_app_with_no_kernel_is_under_1_kib(build_app):
    text, data = build_app("templates/bare").inspect("size").splitlines()[1].split()[:2]
    assert int(text) + int(data) < 1024
