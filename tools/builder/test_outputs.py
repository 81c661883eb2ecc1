"""What a build writes and prints, and the checks after the link."""
import json
import re

import pytest

MAIN = "int main(void) { return 0; }\n"


def test_outputs_and_memory_summary(hinoki, write_files, tmp_path, board):
    write_files(tmp_path, {"main.c": "volatile char big[3000] = {1};\nint main() { return *big; }"})
    result = hinoki("build", tmp_path, "--board", board)
    assert result.stdout == ""
    rows = re.findall(r"^ +\w+ +([\d.]+) (B|KiB) / +[\d.]+ [KM]iB +[\d.]+%", result.stderr, re.M)
    assert any(unit == "KiB" and 2.9 <= float(used) < 40 for used, unit in rows), result
    folder = tmp_path / "build" / board
    assert (folder / "app.srec").read_text().startswith("S0")
    assert "big" in (folder / "app.map").read_text()
    hinoki("sim", "--board", board, folder / "app.elf", status=1)
    assert hinoki("build", tmp_path, "--quiet").stderr == ""


def test_overflow_names_region_excess_and_symbols(hinoki, write_files, tmp_path, board):
    memory = json.loads(next(line for line in hinoki("boards", "--json").lines if board in line))
    size = max(region["size"] for region in memory["memory"]) + 64
    write_files(tmp_path, {"main.c": f"volatile char samples[{size}];\n"
                                     "int main(void) { return *samples; }"})
    message = hinoki("build", tmp_path, "--board", board, status=1).stderr
    assert re.search(r"error: region \w+ \(.*\) overflows by \d+ bytes.*\n +[\d.]+ .iB  samples\n",
                     message), message
    assert not (tmp_path / "build" / board / "app.elf").exists()


@pytest.mark.boards("aki-h8-3069f")
@pytest.mark.parametrize("definition, flags, region", [
    ("const char table[600000] = {1}", [], "flash"),
    ("char table[15500]", ["--set", "data_region=ram"], "RAM"),
])
def test_overflow_of_the_other_h8_regions(hinoki, write_files, tmp_path, board, definition, flags,
                                          region):
    write_files(tmp_path, {"main.c": definition + ";\nint main(void) { return (int)table; }"})
    message = hinoki("build", tmp_path, "--board", board, *flags, status=1).stderr
    assert re.search(rf"error: region {region} .* overflows by .*\n.*  table\n", message), message


def test_a_linker_fragment_places_a_section(hinoki, write_files, tmp_path):
    write_files(tmp_path, {
        "hinoki.toml": 'linker_fragments = ["table.ld"]\n',
        "table.ld": ".table : { table_start = .; KEEP(*(.table)) table_end = .; }\n",
        "main.c": """
            __attribute__((section(".table"), used)) static const char entries[12] = {1};
            extern const char table_start[], table_end[];
            int main(void) { return table_end - table_start; }
        """})
    hinoki("run", tmp_path, status=12)


def test_a_constructor_that_nothing_runs(hinoki, write_files, tmp_path):
    # Arm's start-up code knows only .init_array.
    write_files(tmp_path, {"main.c": MAIN + """
        __attribute__((section(".ctors"), used)) static int (*const entry)(void) = main;
    """})
    for _ in range(2):
        message = hinoki("build", tmp_path, status=1).stderr
        assert "nothing would run section .ctors of obj/app/main.c.o" in message


@pytest.mark.one_board
def test_a_full_disk_is_named(hinoki, write_files, tmp_path, board):
    write_files(tmp_path, {"main.c": MAIN})
    hinoki("build", tmp_path, "--board", board)
    for victim in "app.map", "obj/app/main.c.o.d":
        link = tmp_path / "build" / board / victim
        link.unlink(missing_ok=True)
        link.symlink_to("/dev/full")
        write_files(tmp_path, {"main.c": f"{MAIN}/* {victim} */"})
        assert re.search("error: .*disk", hinoki("build", tmp_path, status=1).stderr.splitlines()[-1])
        link.unlink(missing_ok=True)
    hinoki("run", tmp_path)


def test_a_function_that_never_returns_sees_what_its_caller_wrote(hinoki, write_files, tmp_path, board):
    write_files(tmp_path, {"main.c": """
        #include <stdlib.h>
        static const int* settings;
        __attribute__((noipa, noreturn)) void serve(void) { exit(settings[0] + settings[1]); }
        __attribute__((noinline, noreturn)) void begin(const int* given) { settings = given; serve(); }
        volatile int first = 40;
        int main(void) { int mine[2] = {first, 2}; begin(mine); }
    """})
    hinoki("run", tmp_path, "--board", board, "--profile", "release", status=42)
