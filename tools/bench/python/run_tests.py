"""Lets `hinoki test` run an app's bench tests one by one, over this program's standard streams."""
import os
import sys
from pathlib import Path

import pytest

from hinoki_bench.link import Link
from hinoki_bench.plugin import Plugin


def main(folder: str, board: str) -> None:
    link = Link(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    # pytest reads brackets in an argument as a test's parameters, so the folder cannot be one.
    plugin = Plugin(link, board, Path.cwd())
    os.chdir(folder)
    pytest.main(["-c", os.devnull, "--rootdir=.", "--confcutdir=.", "-p", "no:cacheprovider",
                 "--tb=short", "--color=no", "-o", "python_files=test_*.py", "."], [plugin])


if __name__ == "__main__":
    main(*sys.argv[1:])
