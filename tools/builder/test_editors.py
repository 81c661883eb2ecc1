"""compile_commands.json serves both GCC and clangd."""
import json
import re
import subprocess
from pathlib import Path

import pytest

TEMPLATES = sorted(path.parent.name for path in Path(__file__).parents[2].glob("templates/*/*.cfg"))
FACTS = ["__BYTE_ORDER__", "(char)-1 < 0", "(wchar_t)-1 < 0", "DBL_MANT_DIG", "LDBL_MANT_DIG",
         "__builtin_bit_cast(Bytes, 0x01020304).first", "sizeof(Mixed)", "sizeof(Small)",
         "std::is_same_v<std::int32_t, long>", "std::is_same_v<decltype(sizeof 0), unsigned>",
         "std::is_same_v<decltype(sizeof 0), std::size_t>", "std::is_same_v<std::uintptr_t, unsigned>",
         *(f"{measure}({kind})" for measure in ("sizeof", "alignof") for kind in (
             "short", "int", "long", "long long", "void*", "wchar_t", "double", "long double"))]
PRELUDE = """#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <type_traits>
struct Bytes { char first, rest[3]; };
struct Mixed { char a; long long b; char c; double d; };
enum Small { one };
"""


def entries_of(app):
    return {Path(entry["file"]): entry
            for entry in json.loads((app / "build/compile_commands.json").read_text())}


def complaints_of_clangd(source):
    # With no line chosen, it reports on the file and tries none of its refactorings.
    log = subprocess.run(["clangd", f"--check={source}", "--check-lines=99999"], text=True,
                         capture_output=True, timeout=300).stderr
    assert "Compile command from CDB" in log and "All checks completed" in log, log
    return re.findall(r"(?m)^E\[.*", log)


def test_gcc_can_run_the_command_of_every_source(build_app, repository, board):
    app = build_app("templates/hello").folder
    entries = entries_of(app)
    sources = [*app.glob("*.cpp"), *repository.glob("sdk/kernel/*.cpp"),
               *repository.glob("sdk/runtime/cxx/*.cpp"), *repository.glob(f"bsp/{board}/*.cpp")]
    assert set(sources) <= entries.keys()
    entry = entries[repository / "sdk/kernel/semaphore.cpp"]
    subprocess.run([*entry["arguments"], "-fsyntax-only"], cwd=entry["directory"], check=True)


@pytest.mark.parametrize("template", ["bare", *TEMPLATES])
@pytest.mark.long_on_other_boards
def test_clangd_finds_no_error_in_a_template(hinoki, board, fact, template, tmp_path):
    app = tmp_path / "my app"
    hinoki("new", app, "--template", template, "--board", board)
    if template == "web" and not fact("ethernet"):
        pytest.skip(f"{board} has no Ethernet")
    hinoki("generate", app)
    sources = [file for file in entries_of(app) if file.parent == app]
    assert sources
    assert {file.name: found for file in sources if (found := complaints_of_clangd(file))} == {}


def test_clangd_has_the_boards_types(hinoki, board, double_bits, tmp_path):
    source = tmp_path / "main.cpp"
    source.write_text(PRELUDE + "".join(
        f'void f{number}() {{ asm("! fact %c0" :: "n"((int)({fact}))); }}\n'
        for number, fact in enumerate(FACTS)))
    (tmp_path / "atomics.c").write_text(
        "#include <malloc.h>\n#include <stdatomic.h>\n#include <stdlib.h>\n"
        "atomic_int count;\nint next(void) { return atomic_fetch_add(&count, 1); }\n")
    hinoki("generate", tmp_path, "--board", board, "--set", f"double_bits={double_bits}")
    entry = entries_of(tmp_path)[source]
    assembly = subprocess.run([*entry["arguments"], "-S", "-o", "-"], cwd=entry["directory"],
                              check=True, capture_output=True, text=True).stdout
    values = re.findall(r"! fact #?(\d+)", assembly)
    assert int(values[FACTS.index("sizeof(double)")]) * 8 == double_bits

    source.write_text(PRELUDE + "".join(f"static_assert(({fact}) == {value});\n"
                                        for fact, value in zip(FACTS, values, strict=True))
                      + "static_assert(sizeof(void*) == 8);\n")
    assert len(complaints := complaints_of_clangd(source)) == 1, complaints
    assert "sizeof(void *) == 8" in complaints[0]
    assert complaints_of_clangd(tmp_path / "atomics.c") == []
