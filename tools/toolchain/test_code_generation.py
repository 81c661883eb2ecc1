"""Faults of the stock compilers that a run on one task cannot show; apps/tests/codegen has the rest."""
import subprocess

import pytest

SOURCES = {
    "c": ("c", "#include <stdatomic.h>\n"
               "int take(atomic_flag* flag) { return atomic_flag_test_and_set(flag); }\n"),
    "c++": ("c++", "#include <atomic>\n"
                   "bool take(std::atomic_flag& flag) { return flag.test_and_set(); }\n"),
    "builtin": ("c", "#include <hinoki/detail/builtins.h>\n"
                     "int take(char* flag) { return __atomic_test_and_set(flag, __ATOMIC_ACQUIRE); }\n"),
}


@pytest.mark.parametrize("language, source", SOURCES.values(), ids=SOURCES)
def test_test_and_set_calls_the_runtime(repository, tools, language, source):
    includes = [f"-isystem{tools['libraries']}/include/{name}" for name in (language, "gcc", "c")]
    if language == "c":
        del includes[0]
    assembly = subprocess.run(
        [tools["prefix"] + "gcc", *tools["cpu_flags"], "-nostdinc", *includes, "-O2", "-S",
         f"-I{repository}/sdk/include", "-x", language, "-", "-o", "-"],
        input=source, capture_output=True, text=True, check=True).stdout
    assert "__atomic_exchange_1" in assembly
