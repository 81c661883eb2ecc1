"""Gives a test that opens files a file system in memory, which holds the suite's files that it names."""
import re
from pathlib import Path

from dev.gcc_suites.suites import Test, unpacked

SOURCE = Path(__file__).with_name("memory_files.c")
CALLS = "open", "unlink", "close", "read", "write", "lseek", "fstat"


def opens_files(test: Test) -> bool:
    sign = re.search(r"<fstream>|freopen|dg-require.*fileio", test.text)
    return sign is not None and not test.suite.only_compiles


def file_system_flags(test: Test) -> list[str]:
    """For compiling SOURCE, and for the link."""
    data = unpacked("gcc") / "libstdc++-v3/testsuite/data"
    names = sorted({name for name in re.findall(r'"([\w-]+\.\w+)"', test.text) if (data / name).exists()})
    files = " ".join(f'INITIAL_FILE(file{index}, "{name}")' for index, name in enumerate(names))
    return [f"-DINITIAL_FILES={files}", f"-Wa,-I{data}", *(f"-Wl,--wrap=_{call}" for call in CALLS)]
