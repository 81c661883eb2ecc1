"""hinoki.toml, library folders and board folders outside the SDK."""
import json
import re
import shutil

import pytest

MAIN = "int main(void) { return 0; }\n"


@pytest.mark.parametrize("manifest, message", [
    ('format = 1\nbord = "microbit"', "2:1: error: unknown key 'bord'; did you mean 'board'?"),
    ('board = "micro-bit"', "1:1: error: unknown board 'micro-bit'; did you mean 'microbit'?"),
    ("baud = 9600", "1:1: error: unknown key 'baud'; did you mean 'baud', under [settings]?"),
    ("[settings]\nbuad = 1", "2:1: error: unknown setting 'buad'; did you mean 'baud'?"),
    ('[settings]\nbaud = "fast"', "2:1: error: 'baud' must be a whole number"),
    ("[settings]\nbaud = 0", "2:1: error: 'baud' must be from 1 to"),
    ("[settings]\nexceptions = 1", "2:1: error: 'exceptions' must be true or false"),
    ("settings = 3", "1:1: error: 'settings' must be a table"),
    ('profile = "relaese"', "1:1: error: unknown profile 'relaese'; did you mean 'release'?"),
    ('encoding = "Shift_JIS"', "1:1: error: unknown encoding 'Shift_JIS'; did you mean 'shift-jis"),
    ('sources = ["main.c", "absent.c"]', "1:22: error: 'absent.c' matches no source file"),
    ('libraries = ["absent"]', "1:14: error: there is no folder absent"),
    ("flags = [1]", "1:10: error: 'flags' must be text in quotes"),
    ("[boards.mirobit]", "1:9: error: unknown board 'mirobit'; did you mean 'microbit'?"),
    ("[boards.ms7727cp01]\nflag = []", "2:1: error: unknown key 'flag'; did you mean 'flags'?"),
    ("format = 2", "1:1: error: this release of Hinoki reads format 1, not format 2"),
    ("\nboard = microbit", "2:9: error:"),
    ('\ufeff# 日本語\r\n\tbord = "x"\r\n', "2:2: error: unknown key 'bord'"),
])
def test_a_mistake_is_named_with_its_place(hinoki, write_files, tmp_path, manifest, message):
    write_files(tmp_path, {"hinoki.toml": manifest, "main.c": MAIN})
    assert hinoki("build", cwd=tmp_path, status=1).stderr.startswith("hinoki.toml:" + message)


def test_a_manifest_in_shift_jis_is_refused_with_the_cause(hinoki, write_files, tmp_path):
    write_files(tmp_path, {"hinoki.toml": "# 設定\n".encode("cp932")})
    assert "save the file as UTF-8" in hinoki("build", tmp_path, status=1).stderr


@pytest.mark.parametrize("assignment, message", [
    ("baud", "--set takes KEY=VALUE"),
    ("buad=1", "did you mean 'baud'?"),
    ("baud=fast", "'baud' must be a whole number"),
])
def test_a_bad_override_is_bad_usage(hinoki, write_files, tmp_path, assignment, message):
    write_files(tmp_path, {"main.c": MAIN})
    assert message in hinoki("build", tmp_path, "--set", assignment, status=2).stderr


def test_a_folder_that_is_no_app(hinoki, tmp_path):
    assert "is not an app" in hinoki("build", tmp_path, status=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_two_configurations_need_a_choice(hinoki, write_files, tmp_path):
    write_files(tmp_path, {"a.cfg": '#include "part.cfg"\n', "b.cfg": "", "part.cfg": "",
                           "openocd.cfg": ""})
    assert "several .cfg files (a.cfg, b.cfg)" in hinoki("build", tmp_path, status=1).stderr


def test_sources_libraries_and_overrides(hinoki, write_files, tmp_path):
    write_files(tmp_path, {
        "app/hinoki.toml": """
            libraries = ["../the lib"]
            exclude = ["old"]
            include = ["headers"]
            defines = ['TEXT="a $b"']
            c_flags = ["-DFROM_C_FLAGS=1"]
            [settings]
            baud = 9600
            system_stack_size = 512
            [boards.microbit]
            defines = ["FROM_BOARD=2"]
            settings.system_stack_size = 1024
            [boards.ms7727cp01]
            defines = ["FROM_BOARD=0"]
        """,
        "app/main.c": """
            #include <hinoki_settings.h>
            #include "deep.h"
            #include "outer.h"
            _Static_assert(HINOKI_BAUD == 19200 && HINOKI_SYSTEM_STACK_SIZE == 1024, "");
            _Static_assert(sizeof TEXT == 5 && FROM_C_FLAGS && FROM_BOARD == 2 && GIVEN == 3, "");
            #ifdef PRIVATE
            #error a library's flags are its own
            #endif
            int main(void) { return deep() + outer(); }
        """,
        "app/headers/deep.h": "int deep(void);\n",
        "app/src/a/util.c": "int deep(void) { return 1; }\n",
        "app/old/broken.c": "#error excluded\n",
        "app/tests/broken.c": "#error tests are apps of their own\n",
        "the lib/hinoki.toml": 'libraries = ["../inner"]\nflags = ["-DPRIVATE=20"]\n',
        "the lib/include/outer.h": "int outer(void);\n",
        "the lib/util.c": '#include "inner.h"\nint outer(void) { return PRIVATE + inner(); }\n',
        "inner/hinoki.toml": 'libraries = ["../the lib"]\nsources = ["*.c"]\n',
        "inner/inner.h": "int inner(void);\n",
        "inner/util.c": "int inner(void) { return 21; }\n",
        "inner/unlisted/broken.c": "#error not among the sources\n",
    })
    hinoki("run", tmp_path / "app", "--set", "baud=19200", "-DGIVEN=3", "--build-dir", "out",
           cwd=tmp_path, status=42)
    assert (tmp_path / "out/microbit/app.elf").exists()
    assert not (tmp_path / "app/build").exists()


def test_an_outside_board_and_the_remembered_choice(hinoki, write_files, repository, tmp_path):
    app = tmp_path / "app"
    carrier = app / "boards/carrier"
    shutil.copytree(repository / "bsp/microbit", carrier)
    description = (carrier / "board.toml").read_text()
    (carrier / "board.toml").write_text(f"""{description}
        [settings.revision]
        type = "integer"
        default = 7
    """)
    write_files(app, {"main.c": "#include <hinoki_settings.h>\n"
                                "int main(void) { return HINOKI_BOARD_CARRIER + HINOKI_REVISION; }"})
    assert "carrier" in [json.loads(line)["name"] for line in hinoki("boards", app, "--json").lines]
    hinoki("run", app, "--board", "carrier", status=8)
    assert "build/carrier/app.elf is up to date" in hinoki("build", app).stderr

    # The environment beats the memory, and so does a later edit of the manifest.
    assert "unknown board" in hinoki("build", app, env={"HINOKI_BOARD": "zzz"}, status=2).stderr
    carrier.rename(tmp_path / "moved")
    write_files(app, {"hinoki.toml": 'board = "../moved"\n'})
    assert "HINOKI_BOARD_CARRIER" in hinoki("build", app, status=1).stderr
    assert (app / "build/moved/build.ninja").exists()


def test_the_size_profile_and_defaults_for_a_profile(hinoki, write_files, repository, tmp_path):
    board = shutil.copytree(repository / "bsp/microbit", tmp_path / "boards/mine") / "board.toml"
    board.write_text(board.read_text().replace("[settings]", """[settings]
        heap_size = { release = 200, size = 300 }
        level = { type = "integer", default = 1, release = 2 }"""))
    write_files(tmp_path, {"app.cfg": "CRE_TSK(T, {0, 0, run, 5, 512, NULL});\n", "main.cpp": ""})
    for profile, heap, level, check in ("debug", 0, 1, 1), ("release", 200, 2, 0), ("size", 300, 2, 0):
        hinoki("generate", tmp_path, "--board", "mine", "--profile", profile)
        macros = (tmp_path / "build/mine/gen/hinoki_settings.h").read_text()
        for name, value in ("HEAP_SIZE", heap), ("LEVEL", level), ("STACK_CHECK", check):
            assert f"#define HINOKI_{name} {value}\n" in macros
    assert set(re.findall(r" -O\w*", (tmp_path / "build/mine/build.ninja").read_text())) == {" -Os"}


def test_a_librarys_stack_rules_count(hinoki, write_files, tmp_path):
    write_files(tmp_path, {
        "app/hinoki.toml": 'libraries = ["../tree"]\n',
        "app/main.c": "int height(int);\nvolatile int n = 3;\nint main(void) { return height(n); }\n",
        "tree/tree.c": "int height(int n) { return n ? height(n - 1) ^ height(n / 2) : 1; }\n"})
    assert "recursion" in hinoki("stack", tmp_path / "app", status=None).stdout
    write_files(tmp_path, {"tree/hinoki.toml": '[[stack]]\nfunction = "height"\ndepth = 4\n'})
    assert "unknown" not in hinoki("stack", tmp_path / "app").stdout
