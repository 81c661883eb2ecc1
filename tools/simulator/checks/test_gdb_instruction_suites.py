"""Runs the instruction tests of GDB's simulators, from Debian's source package, on our cores."""
import re

import pytest

from bare_cpu import CPUS, H8, SH3, output_of

FOLDERS = {SH3: "sh", H8: "h8300"}
# The other files are for the SH-2A, SH-4A, FPU or DSP.
SH3_TESTS = """add and fail macl macw pass sett swap
               shll shll2 shll8 shll16 shlr shlr2 shlr8 shlr16""".split()


def applicable(cpu, folder):
    if cpu == SH3:
        return [folder / f"{name}.s" for name in SH3_TESTS]
    return [source for source in sorted(folder.glob("*.s"))
            if re.search(r"^# mach\(\):.*\b(all|h8300h)\b", source.read_text(), re.MULTILINE)]


@pytest.mark.board_has("arch", SH3.name, H8.name)
def test_every_applicable_file_passes(fact, repository, tmp_path):
    cpu = CPUS[fact("arch")]
    found = output_of(repository / "tools/toolchain/toolchain", "source", "gdb")
    output_of("tar", "-xf", found.decode().strip().removeprefix("tarball="), "-C", tmp_path,
              "--strip-components=3", "--wildcards", f"*/sim/testsuite/{FOLDERS[cpu]}")
    verdicts = {}
    for source in applicable(cpu, tmp_path / FOLDERS[cpu]):
        if source.stem in ("band", "biand"):
            # These expect @0x20:8 to be address 0x20. On the chip it is 0xFFFF20.
            source.write_text(re.sub(r"@0x20\b(?!:)", "@0xffff20", source.read_text()))
        cpu.build(source, tmp_path / "test.elf", "--defsym", "sim_cpu=1")
        result = cpu.run(tmp_path / "test.elf")
        verdicts[source.stem] = (result.returncode, result.stdout + result.stderr)

    assert len(verdicts) == {SH3: 16, H8: 46}[cpu]
    # fail.s shows that a failure would be noticed.
    assert verdicts == {name: (1, b"fail\n") if name == "fail" else (0, b"pass\n")
                        for name in verdicts}
