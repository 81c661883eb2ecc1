"""The typed API costs nothing over the C calls, and refuses at compile time what it should."""
import json
import re
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def compile_like_the_app(build_app):
    """Runs the compiler with the flags that the app's own source gets."""
    database = build_app(HERE).elf.with_name("compile_commands.json")
    entry = next(entry for entry in json.loads(database.read_text())
                 if entry["file"].endswith("pairs.cpp"))
    words = entry["arguments"]
    flags = [word for word in words[:words.index("-c")] if word != "-g"]

    def run(source, *options):
        return subprocess.run([*flags, *options, "-fdiagnostics-color=never", "-S", "-o", "-",
                               "-x", "c++", "-"], input=source,
                              cwd=entry["directory"], capture_output=True, text=True)
    return run


def functions(assembly):
    """Maps each function's C name to its instructions and literals."""
    bodies = re.findall(r"^_?(\w+):\n(.*?)^\s*\.size", assembly, re.MULTILINE | re.DOTALL)
    code = r"^\t((?:[a-z]|\.word|\.long).*)"
    return {name: re.findall(code, body, re.MULTILINE) for name, body in bodies}


def calls(body):
    return set(re.findall(r"[\s_]([a-z]{3,4}_[a-z]{3})\b", "\n".join(body)))


@pytest.mark.parametrize("level", ["-O2", "-Os"])
def test_typed_calls_take_no_more_code_than_c(compile_like_the_app, level):
    source = (HERE / "pairs.cpp").read_text()
    # Only the typed forms can end in a tail call, which is quicker but repeats the epilogue.
    result = compile_like_the_app(source, level, "-fno-ipa-icf", "-fno-optimize-sibling-calls")
    assert result.returncode == 0, result.stderr
    code = functions(result.stdout)
    names = [name[2:] for name in code if name.startswith("c_")]
    assert len(names) == len(re.findall(r"^(SAME\(|\w+ c_)", source, re.MULTILINE))
    pairs = {name: (code["c_" + name], code["cxx_" + name]) for name in names}
    for name, (c, cxx) in pairs.items():
        assert calls(cxx) == calls(c) != set(), name
    longer = ["\n".join([name, *c, "against", *cxx])
              for name, (c, cxx) in pairs.items() if len(cxx) > len(c)]
    assert not longer, "\n\n".join(longer)


def test_handles_leave_no_function_behind_in_a_debug_build(compile_like_the_app):
    code = functions(compile_like_the_app((HERE / "pairs.cpp").read_text()).stdout)
    assert code and [name for name in code if "6hinoki" in name] == []


MISTAKES = {
    "hinoki::Semaphore(1).release();": "nodiscard",
    "hinoki::DataQueue<int>(1).receive();": "nodiscard",
    "hinoki::CpuLock();": "nodiscard",
    "hinoki::Semaphore(1).acquire(10).check();": "no matching function",
    "hinoki::Semaphore wrong = hinoki::Mutex(1);": "conversion from",
    "hinoki::DataQueue<int>(1).send(\"text\").check();": "no matching|invalid conversion",
}


@pytest.mark.one_board
def test_mistakes_are_errors(compile_like_the_app):
    lines = [f"void mistake_{number}() {{ {text} }}" for number, text in enumerate(MISTAKES)]
    result = compile_like_the_app("\n".join(["#include <hinoki/hinoki.h>", *lines]))
    for number, complaint in enumerate(MISTAKES.values(), 2):
        assert re.search(f"<stdin>:{number}:\\d+: error: .*({complaint})", result.stderr), \
            result.stderr
