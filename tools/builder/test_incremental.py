"""After any change, a build gives the image that a clean build would."""
import json
import os
import select
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

APP = {
    "app.cfg": """
        INCLUDE("\\"app.h\\"");
        #include "parts/tasks.cfg"
    """,
    "parts/tasks.cfg": "CRE_TSK(MAIN, {TA_ACT, 1, main_task, 5, 512, NULL});\n",
    "app.h": "#include <t_services.h>\nvoid main_task(VP_INT);\n",
    "include/value.h": "#define VALUE 2\n",
    "main.c": """
        #include <stdlib.h>
        #include "app.h"
        #include "value.h"
        __attribute__((weak)) int extra(void) { return 0; }
        extern const char blob[];
        const char* volatile source_name = __FILE__;
        void main_task(VP_INT given) { exit((int)given + VALUE + extra() + *blob + !source_name); }
    """,
    "extra.c": "int extra(void) { return 4; }\n",
    "blob.S": '.section .rodata\n.global blob\nblob: .incbin "blob.dat"\n',
    "blob.dat": b"\x08",
}
MAIN = {"main.c": "int main(void) { return 0; }\n"}


def replace(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def times(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*") if not path.is_dir()}


def assert_does_nothing(hinoki, app):
    before = times(app)
    assert "is up to date" in hinoki("build", app).stderr
    assert times(app) == before


def test_each_kind_of_change_under_awkward_paths(copy_sdk, write_files, tmp_path):
    sdk = tmp_path / "開発 $HOME/sdk #1"
    own = copy_sdk(sdk)
    app = write_files(tmp_path / "アプリ $x (a:b)", APP)
    image = app / "build/microbit/app.srec"
    own("run", app, status=15)
    assert_does_nothing(own, app)

    def header():
        replace(app / "include/value.h", "2", "3")

    def nested_cfg():
        replace(app / "parts/tasks.cfg", "TA_ACT, 1", "TA_ACT, 11")

    def deleted_source():
        (app / "extra.c").unlink()

    def header_that_hides_another():
        write_files(app, {"value.h": "#define VALUE 20\n"})

    def header_restored_from_a_backup():
        write_files(app, {"value.h": "#define VALUE 30\n"})
        os.utime(app / "value.h", (1e9, 1e9))

    def binary_data():
        write_files(app, {"blob.dat": b"\x09"})

    def manifest():
        write_files(app, {"hinoki.toml": 'c_flags = ["-O0"]\n'})

    def linker_script():
        with open(sdk / "bsp/microbit/link.ld", "a") as script:
            script.write("\nextra = _start;\n")

    for change in (header, nested_cfg, deleted_source, header_that_hides_another,
                   header_restored_from_a_backup, binary_data, manifest, linker_script):
        before = image.read_bytes()
        change()
        own("build", app)
        assert image.read_bytes() != before, change.__name__
    assert_does_nothing(own, app)

    fresh = shutil.copytree(app, tmp_path / "plain", ignore=shutil.ignore_patterns("build"))
    own("build", fresh)
    assert image.read_bytes() == (fresh / "build/microbit/app.srec").read_bytes()


@pytest.mark.parametrize("profile", ["debug", "release"])
def test_every_file_that_was_read_counts(hinoki, write_files, tmp_path, profile):
    """Each file has a second version, as old as the first, which adds 1 to the program's status."""
    write_files(tmp_path, {
        "app/hinoki.toml": f"""
            profile = "{profile}"
            include = ["../first", "../second"]
            flags = ["-isystem", "{tmp_path}/system", "@{tmp_path}/options"]
            link_flags = ["{tmp_path}/symbols.ld"]
        """,
        "app/main.c": r"""
            #include <vendor.h>
            #include "link.h"
            #include "conf/swapped.h"
            #include "table.def"
            #include "hidden.txt"
            #if __has_include("optional.def")
            #define OPTIONAL 1
            #else
            #define OPTIONAL 0
            #endif
            __asm__(".section .rodata\nblob: .incbin \"blob.dat\"\n.text");
            extern const char blob[], from_linker[];
            int linked(void);
            int main(void) {
              return VENDOR + LINK + SWAPPED + TABLE + HIDDEN + OPTIONAL + OPTION + *blob +
                     (int)from_linker + linked();
            }
        """,
        "system/vendor.h": "#define VENDOR 0\n", "new/vendor.h": "#define VENDOR 1\n",
        "a.h": "#define LINK 0\n", "b.h": "#define LINK 1\n",
        "app/conf/swapped.h": "#define SWAPPED 0\n", "new/conf/swapped.h": "#define SWAPPED 1\n",
        "app/table.def": "#define TABLE 0\n", "new/table.def": "#define TABLE 1\n",
        "second/hidden.txt": "#define HIDDEN 0\n", "new/hidden.txt": "#define HIDDEN 1\n",
        "first/unused": "", "new/optional.def": "",
        "options": "-DOPTION=0", "new/options": "-DOPTION=1",
        "app/blob.dat": b"\0", "new/blob.dat": b"\1",
        "symbols.ld": "from_linker = 0;", "new/symbols.ld": "from_linker = 1;",
        "elsewhere/src/linked.c": '#include "../value.h"\nint linked(void) { return VALUE; }\n',
        "elsewhere/value.h": "#define VALUE 0\n", "new/value.h": "#define VALUE 1\n",
    })
    app = tmp_path / "app"
    for link, target in {"app/link.h": "../a.h", "new/link.h": "../b.h", "app/src": "../elsewhere/src",
                         "app/again": "src", "app/up": "..", "elsewhere/src/loop": ".",
                         "elsewhere/src/back": "../../app", "app/self": "self"}.items():
        (tmp_path / link).symlink_to(target)
    hinoki("run", app, status=0)
    assert_does_nothing(hinoki, app)

    places = ["system/vendor.h", "app/link.h", "app/conf", "app/table.def", "first/hidden.txt",
              "second/optional.def", "options", "app/blob.dat", "symbols.ld", "elsewhere/value.h"]
    for count, place in enumerate(places, start=1):
        old = tmp_path / place
        if old.is_dir():
            old.rename(tmp_path / "old")
        (tmp_path / "new" / old.name).rename(old)
        assert hinoki("run", app, status=None).returncode == count, place
    assert_does_nothing(hinoki, app)


def test_a_command_answers_for_its_own_build(hinoki, write_files, tmp_path):
    write_files(tmp_path, {"main.c": """
        int main(void) { volatile char frame[BYTES]; frame[0] = BYTES / 100; return frame[0]; }
    """})

    def ask(hundreds):
        define = f"-DBYTES={hundreds}00"
        status = hinoki("run", tmp_path, define, status=None).returncode
        bound = json.loads(hinoki("stack", tmp_path, define, "--json").lines[0])["bound"]
        return status, bound // 100

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(ask, [2, 5, 8])) == [(2, 2), (5, 5), (8, 8)]
    assert list(tmp_path.glob("build/*/in-use/*")) == []


def test_paths_that_ninja_cannot_follow(hinoki, write_files, tmp_path):
    app = write_files(tmp_path / "Bob's \"R&D\" [1]; a|b", {
        "it's.c": "#include <value.h>\nint main(void) { return VALUE; }\n",
        "value.h": "#define VALUE 5\n",
        "hinoki.toml": 'sources = ["*.c"]\n',
    })
    hinoki("run", app, status=5)
    assert_does_nothing(hinoki, app)
    replace(app / "value.h", "5", "6")
    hinoki("run", app, status=6)


def test_a_changed_toolchain_rebuilds_everything(hinoki, write_files, own_cache, tmp_path):
    libraries, cache = own_cache
    app = write_files(tmp_path / "app", MAIN)
    hinoki("build", app, env=cache)
    before = times(app / "build/microbit/obj")

    # A package brings its files' own dates, which may be older than our objects.
    archive = libraries / "lib/libc.a"
    original = archive.resolve()
    archive.unlink()
    shutil.copy(original, archive)
    os.utime(archive, (1e9, 1e9))
    hinoki("build", app, env=cache)
    assert before and not before.items() & times(app / "build/microbit/obj").items()


def test_builds_at_once_take_turns(hinoki, write_files, tmp_path):
    write_files(tmp_path, MAIN)
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: hinoki("build", tmp_path), range(3)))
    assert sum("Built" in result.stderr for result in results) == 1
    hinoki("run", tmp_path)


@pytest.mark.parametrize("broken", ["int main(void) { return x; }",
                                    "int f(void); int main(void) { return f(); }"])
def test_a_failed_build_leaves_no_image_and_recovers(hinoki, write_files, tmp_path, broken):
    hinoki("build", write_files(tmp_path, MAIN))
    result = hinoki("build", write_files(tmp_path, {"main.c": broken}), status=1)
    assert f"{tmp_path}/main.c:1" in result.stderr
    assert "-nostd" not in result.stderr and "\033" not in result.stderr
    assert {path.name for path in tmp_path.glob("build/*/app.*")} <= {"app.map"}
    hinoki("run", write_files(tmp_path, MAIN))


def test_clean_removes_only_what_builds_wrote(hinoki, write_files, tmp_path):
    write_files(tmp_path, MAIN)
    hinoki("build", tmp_path)
    hinoki("clean", tmp_path, "--board", "ms7727cp01")
    assert (tmp_path / "build/microbit/app.elf").exists()
    write_files(tmp_path, {"build/notes/mine.txt": "keep"})
    hinoki("clean", tmp_path)
    assert [path.name for path in (tmp_path / "build").rglob("*")] == ["notes", "mine.txt"]
    shutil.rmtree(tmp_path / "build/notes")
    hinoki("clean", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["main.c"]


@pytest.mark.parametrize("stop, status", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_compiler_outlives_a_stopped_build(hinoki, repository, write_files, tmp_path, stop, status):
    hinoki("toolchain", "--board", "microbit")
    os.mkfifo(tmp_path / "pipe")
    write_files(tmp_path, {"main.c": '#include "pipe"\n'})
    with subprocess.Popen([repository / "tools/hinoki", "build", tmp_path]) as build:
        # The open returns when the compiler reads, and the error comes when it has gone.
        with open(tmp_path / "pipe", "wb") as pipe:
            build.send_signal(stop)
            watch = select.poll()
            watch.register(pipe, select.POLLERR)
            assert watch.poll(120_000)
    assert build.returncode == status
    hinoki("run", write_files(tmp_path, MAIN))
