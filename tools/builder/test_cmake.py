"""[[cmake]] libraries, and the toolchain file."""
import json
import os
import subprocess

import pytest

LIBRARY = {
    "my lib/CMakeLists.txt": """cmake_minimum_required(VERSION 3.10)
project(gauge C CXX)
option(GAUGE_DOUBLED "" OFF)
configure_file(version.h.in made/version.h)
add_library(units units.c)
target_compile_definitions(units PRIVATE SECRET=1 PUBLIC "UNIT=\\"k Pa\\"")
add_library(gauge gauge.cpp)
add_library(gauge::gauge ALIAS gauge)
target_include_directories(gauge PUBLIC include ${PROJECT_BINARY_DIR}/made)
target_compile_definitions(gauge PRIVATE FACTOR=$<IF:$<BOOL:${GAUGE_DOUBLED}>,2,1>)
target_compile_options(gauge INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
target_link_libraries(gauge PUBLIC units m)
add_executable(desktop_only desktop.c)
""",
    "my lib/version.h.in": '#define GAUGE_NAME "@PROJECT_NAME@"\n',
    "my lib/include/gauge.h": '#ifdef __cplusplus\nextern "C"\n#endif\nint gauge_read(void);\n',
    "my lib/offset.inc": "1\n",
    "my lib/units.c": 'int offset(void) { volatile char frame[2500]; frame[0] =\n#include "offset.inc"\n'
                      "; return frame[0]; }\n",
    "my lib/gauge.cpp": '#include "gauge.h"\n#include "gauge_config.h"\nextern "C" int offset();\n'
                        "int gauge_read() { try { throw BASE; } catch (int base) {\n"
                        "  return FACTOR * base + offset(); } }\n",
    "my lib/desktop.c": "#include <windows.h>\n",
}
APP = {
    "app/app.cfg": 'INCLUDE("\\"app.h\\"");\n#include "app.h"\n'
                   "CRE_TSK(MAIN, {TA_HLNG | TA_ACT, 0, main_task, 5, 4096, NULL});\n",
    "app/app.h": "#include <t_services.h>\n#ifndef _MACRO_ONLY\nvoid main_task(VP_INT);\n#endif\n",
    "app/gauge_config.h": "#define BASE 20\n",
    "app/app.c": '#include "app.h"\n#include <gauge.h>\n#include <stdio.h>\n#include <stdlib.h>\n'
                 "#include <version.h>\n#ifdef SECRET\n#error private\n#endif\n"
                 'void main_task(VP_INT unused) { printf("%s %d %s\\n", GAUGE_NAME, gauge_read(), UNIT);'
                 " exit(0); }\n",
}
MANIFEST = '[[cmake]]\npath = "../my lib"\ntargets = ["gauge::gauge"]\n'


@pytest.fixture
def app(write_files, tmp_path):
    return write_files(tmp_path, {**LIBRARY, **APP, "app/hinoki.toml": MANIFEST}) / "app"


@pytest.mark.parametrize("profile", ["debug", "release"])
def test_a_library_reaches_the_app_and_the_tools(hinoki, app, board, profile):
    options = (app, "--board", board, "--profile", profile)
    assert hinoki("run", *options).lines == ["gauge 21 k Pa"]
    files = [entry["file"] for entry in json.loads((app / "build/compile_commands.json").read_text())]
    assert str(app.parent / "my lib/units.c") in files
    component = "libgauge" if profile == "debug" else "my lib"
    assert f"  {component}\n" in hinoki("size", *options).stdout
    assert json.loads(hinoki("stack", *options, "--json").lines[0])["bound"] > 2500


@pytest.mark.one_board
def test_every_change_is_seen(hinoki, app, board):
    def output():
        return hinoki("run", app, "--board", board).lines[0]

    def change_with_an_old_date(file, old, new):
        file.write_text(file.read_text().replace(old, new))
        os.utime(file, (1e9, 1e9))

    assert output() == "gauge 21 k Pa"
    assert "Built" not in hinoki("build", app, "--board", board).stderr
    change_with_an_old_date(app.parent / "my lib/offset.inc", "1", "3")
    assert output() == "gauge 23 k Pa"
    change_with_an_old_date(app.parent / "my lib/CMakeLists.txt", "k Pa", "bar")
    assert output() == "gauge 23 bar"
    (app / "hinoki.toml").write_text(MANIFEST + 'options = ["GAUGE_DOUBLED=ON"]\n')
    assert output() == "gauge 43 bar"
    (app / "hinoki.toml").write_text(MANIFEST)
    assert output() == "gauge 23 bar"


@pytest.mark.one_board
@pytest.mark.parametrize("old, new, message", [
    ('["gauge::gauge"]', '["guage"]', "hinoki.toml:3:12: error: unknown CMake target 'guage'; did you"),
    ('targets = ["gauge::gauge"]', "", "it has units, gauge"),
    ("my lib", "my lib/include", "hinoki.toml:2:1: error: "),
    ("targets", 'options = ["FAST"]\ntargets', "hinoki.toml:3:12: error: an option has the form"),
])
def test_mistakes_are_named(hinoki, app, board, old, new, message):
    (app / "hinoki.toml").write_text(MANIFEST.replace(old, new))
    assert message in hinoki("build", app, "--board", board, status=1).stderr


def test_the_toolchain_file_serves_a_build_of_ones_own(hinoki, app, board, tmp_path):
    (app / "hinoki.toml").write_text(
        'sources = ["app.c", "../own/libgauge.a", "../own/libunits.a", "empty.cpp"]\n'
        'include = ["../my lib/include", "../own/made"]\ndefines = [\'UNIT="psi"\']\n')
    (tmp_path / "first").mkdir()
    (tmp_path / "first/empty.cpp").touch()
    for name in ("app.cfg", "app.h", "gauge_config.h"):
        (tmp_path / "first" / name).write_text(APP[f"app/{name}"])
    hinoki("generate", tmp_path / "first", "--board", board)
    subprocess.run(["cmake", "-S", "my lib", "-B", "own", "-G", "Ninja", "--toolchain",
                    tmp_path / "first/build" / board / "toolchain.cmake"], cwd=tmp_path, check=True)
    subprocess.run(["ninja", "-C", "own", "gauge"], cwd=tmp_path, check=True)
    (app / "empty.cpp").touch()
    assert hinoki("run", app, "--board", board).lines == ["gauge 21 psi"]
