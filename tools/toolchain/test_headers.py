"""What the standard headers declare compiles and links. The lists of names come from the headers."""
import fnmatch
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ABSENT = [name for group in tomllib.loads((ROOT / "sdk/absent.toml").read_text())["absent"]
          for name in group["names"]]
C_HEADERS = [f"{name}.h" for name in """assert complex ctype errno fenv float inttypes iso646 limits locale
    math setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string
    tgmath threads time uchar wchar wctype""".split()]
ONLY_FOR_C = {"stdatomic.h", "stdnoreturn.h", "threads.h"}
POSIX_HEADERS = "fcntl.h malloc.h sched.h strings.h sys/stat.h sys/time.h unistd.h".split()
# newlib declares these even for strict ISO C.
EXTENSIONS = set("""asctime_r ctime_r fpurge gamma gammaf gmtime_r infinity infinityf localtime_r
    nanosleep psignal strsignal wcslcat wcslcpy""".split())


def includes(headers):
    return "".join(f"#include <{header}>\n" for header in headers)


class Compiler:
    def __init__(self, tools, folder):
        self.tools = tools
        self.libraries = Path(self.tools["libraries"])
        self.folder = folder

    def tool(self, name, *arguments, input=None):
        result = subprocess.run([self.tools["prefix"] + name, *arguments], input=input, text=True,
                                capture_output=True, cwd=self.folder)
        assert result.returncode == 0, f"{(input or '')[:60]}\n{result.stderr[:4000]}"
        return result.stdout

    def compile(self, standard, source, *options):
        is_cxx = "++" in standard
        folders = ["c++"] * is_cxx + ["gcc", "c"]
        return self.tool("gcc", *self.tools["cpu_flags"], f"-std={standard}", "-nostdinc",
                         *(f"-isystem{self.libraries}/include/{folder}" for folder in folders),
                         "-xc++" if is_cxx else "-xc", *options, "-", input=source)

    def macros(self, standard, headers):
        """Those without a leading underscore, once the headers have been checked."""
        listing = self.compile(standard, includes(headers), "-E", "-dM")
        return set(re.findall(r"^#define ([A-Za-z]\w*)", listing, re.MULTILINE))

    def functions(self, standard, headers, *options):
        """Maps the public functions that the headers declare to their headers."""
        self.compile(standard, includes(headers), "-fsyntax-only", "-aux-info", "declared", *options)
        found = re.findall(r"^/\* \S*/(\S+?):\S+ \*/ extern .*?\b(\w+) \((?!\*)",
                           (self.folder / "declared").read_text(), re.MULTILINE)
        return {name: header for header, name in found if name == "_Exit" or name[0] != "_"}


@pytest.fixture
def app(build_app, double_bits):
    return build_app("apps/tests/standard_library", "--set", f"double_bits={double_bits}")


@pytest.fixture
def compiler(app, variant_tools, tmp_path):
    return Compiler(variant_tools, tmp_path)


def is_absent(name):
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in ABSENT)


@pytest.mark.parametrize("standard", ["c11", "gnu++11"])
def test_a_c_header_gives_the_same_names_whichever_comes_first(compiler, standard):
    headers = [name for name in C_HEADERS if standard == "c11" or name not in ONLY_FOR_C]
    # In C++ these two bring in all of <complex>, which takes long.
    headers = [name for name in headers if standard == "c11" or name not in ("complex.h", "tgmath.h")]
    everything = compiler.macros(standard, ["sys/types.h", *headers])
    assert {"PRIu64", "SCNdFAST64", "LLONG_MAX", "SIZE_MAX", "TIME_UTC"} <= everything
    alone = set()
    for header in headers:
        compiler.compile(standard, includes([header]), "-fsyntax-only", "-Werror")
        alone |= compiler.macros(standard, [header])
    assert everything - alone == set()


def test_the_c_headers_compile_together_for_every_standard(compiler):
    for standard in "gnu89", "c99", "gnu17", "c2x":
        compiler.compile(standard, includes(C_HEADERS[::-1]), "-fsyntax-only", "-Werror")


def test_every_function_of_iso_c_is_in_std(compiler):
    declared = compiler.functions("c11", [name for name in C_HEADERS if name != "tgmath.h"])
    wanted = {name: header for name, header in declared.items() if name not in EXTENSIONS
              and not name.startswith(("clock_", "timer_"))
              and header not in ("complex.h", "threads.h", "stdatomic.h") and name != "gets"}
    assert len(wanted) > 400
    source = includes(f"c{header[:-2]}" for header in set(wanted.values()))
    # C++ leaves setjmp a macro.
    compiler.compile("c++20", source + "".join(f"using std::{name};\n" for name in wanted
                                               if name != "setjmp"), "-fsyntax-only")


@pytest.mark.long
@pytest.mark.one_board
def test_every_cxx_header_compiles_alone(compiler):
    headers = [file.name for file in (compiler.libraries / "include/c++").iterdir()
               if file.is_file() and not file.suffix]
    assert len(headers) > 100
    for header in headers:
        compiler.compile("gnu++20", includes([header]), "-fsyntax-only")


def test_all_that_is_declared_links_or_is_listed_as_absent(app, compiler):
    declared = compiler.functions("gnu17", C_HEADERS + POSIX_HEADERS, "-D_GNU_SOURCE")
    # Its address gives the symbol of each, which the header may have renamed.
    addresses = "".join(f"#undef {name}\nvoid* use_{name} = {name};\n" for name in declared)
    compiler.compile("gnu17", includes(C_HEADERS + POSIX_HEADERS) + addresses, "-D_GNU_SOURCE", "-w",
                     "-c", "-o", "uses.o")
    archives = [compiler.libraries / f"lib/lib{name}.a" for name in ("stdc++", "m", "c", "gcc")]
    of_cxx = re.findall(r"^\w+ [A-Z] (_?_Z(?:N|NK)?S\w+)$", compiler.tool("nm", "-g", archives[0]),
                        re.MULTILINE)
    assert len(declared) > 900 and len(of_cxx) > 4000
    (compiler.folder / "roots").write_text("".join(f"-u {name}\n" for name in set(of_cxx)))

    build = app.elf.parent
    objects = [file for file in build.glob("obj/**/*.o") if "app" not in file.relative_to(build).parts]
    compiler.tool("gcc", *compiler.tools["cpu_flags"], "-nostdlib", "-r", "-Wl,-S,@roots", "uses.o",
                  *objects, "-Wl,--start-group", *archives, "-Wl,--end-group", "-o", "all.o")
    # The linker script and the start files supply the rest.
    elsewhere = set(re.findall(r"\w+", (build / "gen/link.ld").read_text()
                               + app.inspect("nm", "--defined-only")))
    prefix = compiler.compile("gnu17", "__USER_LABEL_PREFIX__", "-E", "-P").strip()
    missing = {symbol.removeprefix(prefix) for symbol in
               set(re.findall(r" U (\w+)", compiler.tool("nm", "-u", "all.o"))) - elsewhere}
    assert " ".join(sorted(name for name in missing if not is_absent(name))) == ""
    # Those of <threads.h> are listed for the apps that lack the C++ layer.
    assert " ".join(name for name, header in declared.items() if is_absent(name)
                    and header != "threads.h" and not {name, f"_{name}", f"__xpg_{name}"} & missing) == ""


def test_the_manual_lists_what_is_absent():
    manual = (ROOT / "docs/libraries.md").read_text()
    assert [name for name in ABSENT if not re.search(rf"`<?{re.escape(name)}>?`", manual)] == []


@pytest.mark.one_board
@pytest.mark.parametrize("name, source, note", [
    ("main.c", "#include <stdio.h>\nint main(void) { return !popen(\"a\", \"r\"); }",
     "'popen' is absent: there are no processes"),
    ("main.cpp", "#include <format>\n", "'format' is absent: GCC 12 lacks it; use the fmt library"),
    ("main.cpp", "#include <cfenv>\nint main() { return FE_INVALID; }", "'FE_INVALID' is absent: no CPU"),
])
def test_the_build_says_what_to_do_about_an_absent_name(hinoki, board, tmp_path, name, source, note):
    (tmp_path / name).write_text(source)
    assert note in hinoki("build", tmp_path, "--board", board, status=1).stderr
