"""What the drivers add to a build, and how a build fails. `--long -rP` shows the sizes."""
import re
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.board_has("settings.storage_size")
USES = "GPIO EDGES ADC DAC PWM CAPTURE I2C SPI STORAGE STORE TASK_WATCHDOG SERIAL".split()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parent, tmp_path / "app",
                           ignore=shutil.ignore_patterns("build", "__pycache__"))


@pytest.fixture
def build(hinoki, board, folder):
    def run(*macros, flags=(), status=0):
        (folder / "hinoki.toml").write_text(f"format = 1\ndefines = {list(macros)}\n")
        return hinoki("build", folder, "--board", board, *flags, status=status)
    return run


@pytest.fixture
def measure(build, board, tools, folder):
    """Gives the bytes of flash and of RAM in a release build, or None if the board lacks the driver."""
    def run(*macros):
        result = build(*macros, flags=["--profile", "release"], status=None)
        if "this board has no" in result.stderr:
            return None
        assert result.returncode == 0, result
        table = subprocess.check_output([tools["prefix"] + "size", folder / "build" / board / "app.elf"])
        text, data, bss = map(int, table.splitlines()[1].split()[:3])
        return text + data, data + bss
    return run


def without_drivers(folder):
    for file in folder / "app.c", folder / "app.cfg":
        file.write_text(re.sub(r"#include <hinoki/drivers/.*", "", file.read_text()))


@pytest.mark.long_on_other_boards
def test_an_unused_driver_costs_nothing(measure, folder):
    with_headers = measure()
    without_drivers(folder)
    assert measure() == with_headers


@pytest.mark.one_board
def test_a_missing_cfg_file_is_named(build):
    assert "add '#include <hinoki/drivers/edges.cfg>'" in build("USE_EDGES", "WITHOUT_CFG", status=1).stderr


@pytest.mark.boards("microbit")
def test_what_the_board_lacks_is_named(build):
    assert "this board has no D/A converter" in build("USE_DAC", status=1).stderr


@pytest.mark.boards("microbit")
def test_the_linker_keeps_out_of_the_partition(build, folder):
    (folder / "big.c").write_text(
        "extern void* volatile anywhere;\nstatic const char big[130 * 1024] = {1};\n"
        "__attribute__((constructor)) static void keep(void) { anywhere = (void*)big; }\n")
    build()
    assert "FLASH" in build(flags=["--set", "storage_size=131072"], status=1).stderr.upper()


@pytest.mark.long
def test_each_drivers_size(measure, board, folder):
    base = measure()
    for use in USES:
        # Its header changes the serial ports, so it comes last.
        if use == "SERIAL":
            source = folder / "app.c"
            source.write_text("#include <hinoki/drivers/serial.h>\n" + source.read_text())
        if sizes := measure(f"USE_{use}"):
            flash, ram = (size - least for size, least in zip(sizes, base))
            print(f"{board} {use}: {flash} flash, {ram} RAM")
            assert 0 < flash < 8192 and ram < 1200
