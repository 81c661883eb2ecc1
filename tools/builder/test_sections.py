"""Start-up serves the sections that a program names, or the link fails and names them."""
import re
import shutil
import subprocess

import pytest

IN = '#define IN(name) __attribute__((section(name), used))\n'
NAMED = {
    "main.c": IN + """
        IN(".settings") volatile int level = 42;
        IN(".odd") volatile char odd[3] = {1, 2, 3};
        IN(".dma") __attribute__((aligned(256))) volatile short buffer[4] = {0, 0, 0, 7};
        IN(".table") const volatile int constant = 5;
        IN("commands") static int first = 100, second = 20;
        extern int __start_commands[], __stop_commands[], zeros[2], in_assembly;
        static volatile int plain;

        IN(".ramfunc") __attribute__((noinline)) int twice(int n) { return 2 * n + plain; }
        static long distance(long a, long b) { return a > b ? a - b : b - a; }

        int main(void) {
          int sum = 0;
          for (int* each = __start_commands; each != __stop_commands; ++each) sum += *each;
          if (level != 42 || odd[2] != 3 || buffer[3] != 7 || constant != 5) return 1;
          if (sum != 123) return 2;
          if (zeros[0] != 0 || zeros[1] != 0 || in_assembly != 9) return 3;
          if (twice(level) != 84) return 4;
          const long function = (long)twice;
          if (distance(function, (long)&level) > 4096) return 5;
          return ++level;
        }
        /* Runs before start-up, and leaves what a reset could. */
        void hardware_init_hook(void) { level = zeros[1] = in_assembly = -1; }
    """,
    "other.c": IN + 'IN("commands") static int third = 3;\n',
    "more.S": """
        #include <hinoki/assembly.h>
        .section .zeros, "aw", %nobits
        .balign 4
        .global C_NAME(zeros), C_NAME(in_assembly)
        C_NAME(zeros): .space 8
        .section .numbers, "aw"
        .balign 4
        C_NAME(in_assembly): .long 9
    """,
}


def test_named_sections_are_set_up(hinoki, write_files, fact, tmp_path, board):
    app = write_files(tmp_path / "app", NAMED)
    for profile in "release", "debug":
        hinoki("run", app, "--board", board, "--profile", profile, status=43)
    assert "is up to date" in hinoki("build", app).stderr

    # A section that has become constant goes back to where a clean build has it.
    write_files(app, {"main.c": IN + 'IN(".settings") const int level = 42;\n'
                                     "int main(void) { return *(volatile int*)&level; }\n"})
    hinoki("run", app, status=42)
    fresh = shutil.copytree(app, tmp_path / "fresh", ignore=shutil.ignore_patterns("build"))
    hinoki("build", fresh, "--board", board)
    image = f"build/{board}/app.srec"
    assert (app / image).read_bytes() == (fresh / image).read_bytes()


def test_a_named_section_may_fill_the_largest_memory(hinoki, write_files, fact, tmp_path, board):
    size = min(fact("memory")[-1]["size"] // 2, 40_000)
    write_files(tmp_path, {"main.c": IN + f'IN(".big") volatile char big[{size}] = {{[{size - 1}] = 6}};'
                                          f"int main(void) {{ return big[{size - 1}]; }}"})
    hinoki("run", tmp_path, "--board", board, status=6)


MINE = IN + 'IN(".mine") volatile int mine = 8;\n'
USE = "int main(void) { return mine; }\n"


@pytest.mark.boards("microbit")
def test_what_start_up_cannot_serve_is_named(hinoki, write_files, tmp_path, board):
    def build(files, status=1):
        defaults = {"hinoki.toml": 'linker_fragments = ["mine.ld"]\n', "mine.ld": "", "more.S": ""}
        return hinoki("run", write_files(tmp_path, {**defaults, **files}), status=status).stderr

    for files, message in [
        ({"main.c": MINE + USE, "mine.ld": ".mine : { *(.mine) } > DATA"},
         "section .mine has contents in RAM"),
        ({"main.c": MINE + USE, "mine.ld": ".mine : { *(.mine) } > DATA AT > CODE"},
         "section .mine is stored apart from where it runs"),
        ({"main.c": "__attribute__((persistent)) volatile int mine = 1;\n" + USE},
         "section .persistent"),
        ({"main.c": IN + 'IN(".own") __thread int mine = 1;\nint main(void) { return (int)&mine; }'
          "void* __aeabi_read_tp(void) { return 0; }"},
         "section .own cannot hold a thread_local"),
        ({"main.c": "extern int mine;\n" + USE, "more.S": ".section .bare\n.global mine\nmine: .long 1\n"},
         "section .bare is not part of the image"),
    ]:
        assert message in build(files)
        assert not (tmp_path / "build" / board / "app.elf").exists()

    # A program may look after a section itself, or give one an address.
    build({"main.c": MINE + "extern int stored;\nint main(void) { return mine = stored; }",
           "mine.ld": ".mine : ALIGN(4) { *(.mine) } > DATA AT > CODE\nstored = LOADADDR(.mine);"}, 8)
    build({"main.c": MINE.replace("volatile", "const") + "int main(void) { return (int)&mine >> 12; }",
           "hinoki.toml": 'link_flags = ["-Wl,--section-start=.mine=0x30000"]\n'}, 0x30)


@pytest.mark.board_has("arch", "h8300h")
def test_short_addresses_are_refused(hinoki, write_files, tmp_path, board):
    write_files(tmp_path, {"main.c": "__attribute__((tiny_data)) volatile int mine = 1;\n" + USE})
    assert "section .tiny" in hinoki("build", tmp_path, "--board", board, status=1).stderr


def test_the_linker_takes_its_memory_from_the_board(hinoki, write_files, repository, fact, tools,
                                                    tmp_path, board):
    def heap_limit():
        hinoki("build", tmp_path, "--board", "mine")
        symbols = subprocess.check_output([tools["prefix"] + "nm", tmp_path / "build/mine/app.elf"])
        return int(re.search(rb"(\w+) . _?hinoki_heap_limit", symbols)[1], 16)

    write_files(tmp_path, {"main.c": "int main(void) { return 0; }\n"})
    description = shutil.copytree(repository / "bsp" / board, tmp_path / "boards/mine") / "board.toml"
    before = heap_limit()
    ram = fact("memory")[-1]
    description.write_text(re.sub(rf'(name = "{ram["name"]}"\nstart = \w+\nsize = )\w+',
                                  rf'\g<1>{ram["size"] + 0x4000}', description.read_text()))
    assert heap_limit() == before + 0x4000


def test_an_app_may_use_the_names_that_start_up_code_is_fond_of(hinoki, write_files, tmp_path, board):
    write_files(tmp_path, {
        "app.cfg": 'INCLUDE("\\"app.h\\"");\nCRE_TSK(MAIN, {TA_ACT, 0, run, 8, 1024, NULL});\n',
        "app.h": "void run(void* unused);\n",
        "app.c": """
            #include <stdlib.h>
            #include <string.h>
            volatile int start, end, init, fini, edata, etext, stack;
            void* volatile block;
            void run(void* unused) {
              block = memset(malloc(500), 0xff, 500);
              exit(start || end || init || fini || edata || etext || stack ? 1 : 42);
            }
        """})
    hinoki("run", tmp_path, "--board", board, status=42)
