"""<hinoki/co.h> on an 8-bit CPU, and what compilers say about its misuse."""
import re
import shutil
import subprocess
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "co/cases.c"
INCLUDE = Path(__file__).parents[2] / "sdk/include"
# SDCC renamed its simulator between Debian 12 and 13.
Z80 = shutil.which("ucsim_z80") or "sz80"

# Stands in for <hinoki/test.h>, which needs GCC. Results are left in memory at 0xf000.
Z80_HARNESS = """
__at(0xf000) volatile unsigned results[3];  /* checks made, first failed line, finished */
static void check(int held, unsigned line) {
  results[0]++;
  if (!held && !results[1]) results[1] = line;
}
#define HINOKI_TEST(name) static void name(void)
#define HINOKI_CHECK(condition) check(condition, __LINE__)
#define HINOKI_CHECK_EQ(actual, expected) check((actual) == (expected), __LINE__)
"""


def run_on_z80(folder, source):
    names = re.findall(r"^HINOKI_TEST\((\w+)\)", source, re.MULTILINE)
    (folder / "hinoki").mkdir()
    (folder / "hinoki/test.h").write_text(Z80_HARNESS)
    (folder / "main.c").write_text(
        source + "void main(void) { results[0] = results[1] = results[2] = 0;"
        + "".join(f"{name}();" for name in names) + "results[2] = 1; }\n")
    subprocess.run(["sdcc", "-mz80", "--Werror", "-I.", f"-I{INCLUDE}", "main.c"], cwd=folder,
                   check=True)
    output = subprocess.run([Z80, "-t", "z80", "main.ihx"], cwd=folder, check=True, text=True,
                            input="break rom w 0xf005 2\nrun\ndump rom 0xf000 0xf005 6\nquit\n",
                            capture_output=True, timeout=120).stdout
    memory = bytes.fromhex(re.findall(r"0xf000 +((?:[0-9a-f]{2} ){6})", output)[-1])
    return [int.from_bytes(memory[at:at + 2], "little") for at in (0, 2, 4)]


def test_cases_pass_on_the_z80(tmp_path):
    checks, failed_line, finished = run_on_z80(tmp_path, CASES.read_text())
    assert (failed_line, finished) == (0, 1)
    assert checks >= CASES.read_text().count("HINOKI_CHECK")


def test_the_z80_run_notices_a_failure(tmp_path):
    source = "#include <hinoki/test.h>\nHINOKI_TEST(wrong) { HINOKI_CHECK_EQ(results[2], 2); }\n"
    assert run_on_z80(tmp_path, source) == [1, 2, 1]


def compile_for_host(tmp_path, language, body, *flags):
    source = "#include <hinoki/co.h>\nint input(void);\nvoid output(int);\nstatic int state;\n" + body
    return subprocess.run(["gcc", "-x", language, f"-I{INCLUDE}", *flags, "-", "-o", tmp_path / "a"],
                          input=source, text=True, capture_output=True, env={"PATH": "/usr/bin"})


@pytest.mark.parametrize("language, flags, body, complaint", [
    ("c", [], "CoStart(state); int kept = input(); CoSusp(0); return kept; CoFinish();",
     "switch jumps over variable initialization"),
    ("c++", [], "CoStart(state); int kept = input(); CoSusp(0); return kept; CoFinish();",
     "crosses initialization"),
    ("c", ["-O2", "-Wall"],
     "int kept; CoStart(state); kept = input(); CoSusp(0); output(kept); CoFinish();",
     "used uninitialized"),
])
def test_compiler_objects_to_a_local_that_crosses_a_suspension(
        tmp_path, language, flags, body, complaint):
    result = compile_for_host(tmp_path, language, f"int step(void) {{ {body} return 0; }}",
                              "-c", *flags)
    assert complaint in result.stderr


def test_suspending_in_an_inner_switch_traps_rather_than_restarts(tmp_path):
    built = compile_for_host(tmp_path, "c", """
        void step(int n) { CoStart(state); switch (n) { case 9: CoSusp(); } CoFinish(); }
        int main(void) { step(9); step(9); }""")
    assert built.returncode == 0, built.stderr
    assert subprocess.run([tmp_path / "a"], cwd=tmp_path).returncode < 0
