"""The unwind table, where the link or a prebuilt library is unusual."""
import re
import shutil
import subprocess

import pytest

CFG = 'CXX_INCLUDE("\\"main.h\\"");\nCXX_TSK(MAIN, { TA_ACT, run(), 5, 2048 });\n#include "cxxrt.cfg"\n'
MAIN = """
#include <stdlib.h>
extern "C" void call(void (*)());
int destroyed;
struct Guard { ~Guard() { ++destroyed; } };
void run() {
  try {
    call([] { const Guard guard; throw 40; });
  } catch (int value) {
    exit(value + destroyed);
  }
}
"""
CALL = "volatile int calls;\nvoid call(void (*function)(void)) { function(); ++calls; }\n"


@pytest.fixture
def app(write_files, tmp_path):
    return write_files(tmp_path / "app", {"app.cfg": CFG, "main.h": "void run();\n", "main.cpp": MAIN})


@pytest.fixture
def prebuild(app, tools, write_files, tmp_path):
    def build(source, *flags):
        write_files(tmp_path, {"call.c": source, "app/hinoki.toml": 'sources = ["main.cpp", "call.a"]\n'})
        for command in (["gcc", *tools["cpu_flags"], "-O2", "-g", *flags, "-c", "call.c"],
                        ["ar", "rcs", app / "call.a", "call.o"]):
            subprocess.run([tools["prefix"] + command[0], *command[1:]], cwd=tmp_path, check=True)

    return build


def test_a_prebuilt_library_is_passed_or_named(hinoki, app, prebuild, board):
    prebuild(CALL, "-fexceptions")
    hinoki("run", app, "--board", board, status=41)

    prebuild(CALL)
    result = hinoki("run", app, "--board", board, status=None)
    assert "uncaught exception int" in result.stderr
    assert "no exception can pass call, which was not compiled with -fexceptions" in result.stderr

    prebuild("void _Unwind_SjLj_Register(void*);\nvoid call(void* f) { _Unwind_SjLj_Register(f); }\n")
    assert "compiled for setjmp exceptions" in hinoki("build", app, "--board", board, status=1).stderr


@pytest.mark.long_on_minor_boards
def test_a_script_that_loads_the_compilers_tables_and_has_no_room_for_ours(hinoki, app, repository, board):
    """As a user's copy of the released common/code.ld does."""
    folder = shutil.copytree(repository / "bsp" / board, app / "boards/mine")
    common = shutil.copytree(repository / "bsp/common", folder / "common")
    script = (common / "code.ld").read_text()
    script, loaded = re.subn(r"(?m)^(\.eh_frame|\.gcc_except_table|\.ARM\.\w+) \S+ \(INFO\)(.*)$",
                             r"\1\2 > CODE", script)
    script, removed = re.subn(r"(?ms)^\.hinoki\.unwind .*?> CODE$", "", script)
    assert (loaded, removed) == (4, 1)
    (common / "code.ld").write_text(script)
    (app / "call.c").write_text(CALL)
    hinoki("run", app, "--board", "mine", status=41)
    assert "hinoki_unwind_room" in (app / "build/mine/app.map").read_text()
    assert "up to date" in hinoki("build", app, "--board", "mine").stderr


@pytest.mark.board_has("arch", "h8300h")
def test_asking_for_relaxation_does_not_spoil_the_table(hinoki, app, write_files, board):
    write_files(app, {"call.c": CALL, "hinoki.toml": 'link_flags = ["-mrelax"]\n'})
    hinoki("run", app, "--board", board, status=41)


def test_c_that_is_compiled_for_exceptions_links_without_the_unwinder(hinoki, write_files, tmp_path, board):
    write_files(tmp_path, {"hinoki.toml": 'flags = ["-fexceptions"]\n', "main.c": """
        static int status;
        static void finish(int* value) { status = *value; }
        static void nothing(void) {}
        void (*volatile hook)(void) = nothing;
        int main(void) {
          { int value __attribute__((cleanup(finish))) = 42; hook(); }
          return status;
        }
    """})
    hinoki("run", tmp_path, "--board", board, status=42)


@pytest.mark.board_has("arch", "h8300h")
def test_only_the_tables_true_size_can_overflow_the_flash(hinoki, app, repository, fact, board):
    facts = shutil.copytree(repository / "bsp" / board, app / "boards/mine") / "board.toml"
    text = facts.read_text()
    whole = next(each["size"] for each in fact("memory") if each["name"] == "flash")
    (app / "call.c").write_text(CALL)

    def flash_used():
        return int(re.search(r"(\d+) +\d+ +\S+ +flash", hinoki("size", app, "--board", "mine").stdout)[1])

    def limit_flash(size):
        facts.write_text(text.replace(f"size = {whole:#x}\n", f"size = {size:#x}\n", 1))

    with_estimate = flash_used()
    limit_flash(with_estimate - 16)
    exact = flash_used()
    assert exact < with_estimate - 16
    limit_flash(exact - 64)
    excess = re.search(r"flash .* overflows by (\d+) bytes", hinoki("build", app, status=1).stderr)
    assert 64 <= int(excess[1]) <= 72
