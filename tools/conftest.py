"""Fixtures for tests of the host tool that write small projects of their own."""
import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def write_files():
    """write_files(folder, {name: text or bytes}) writes the files and returns the folder."""
    def write(folder, files):
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder

    return write


@pytest.fixture(scope="session")
def copy_sdk(hinoki, repository):
    """copy_sdk(folder) gives a `hinoki` for a copy of the SDK, which a test may then change."""
    def copy(folder):
        hinoki("--version")
        for part in "sdk", "bsp", "templates", "tools", "apps/tests/codegen":
            shutil.copytree(repository / part, folder / part,
                            ignore=shutil.ignore_patterns("build", "__pycache__"))
        shutil.copy(repository / "build.ninja.in", folder)
        # With these the launcher takes the host tool to be built.
        (folder / ".build/host").mkdir(parents=True)
        shutil.copy(repository / ".build/host/hinoki", folder / ".build/host")
        (folder / ".build/host/current").touch()
        return lambda *words, **options: hinoki(*words, launcher=folder / "tools/hinoki", **options)

    return copy


@pytest.fixture
def own_cache(hinoki, repository, tmp_path):
    """A cache of links to the micro:bit's toolchain: its libraries' folder, and the environment for it."""
    hinoki("toolchain", "--board", "microbit")
    located = subprocess.check_output(
        [repository / "tools/toolchain/toolchain", "locate", "arm-none-eabi"], text=True)
    shared = located.split("libraries=")[1].strip()
    libraries = tmp_path / "cache/toolchains" / os.path.basename(shared)
    shutil.copytree(shared, libraries, copy_function=os.symlink)
    compiler = Path(located.split("prefix=")[1].splitlines()[0]).parents[1]
    libraries.with_name(compiler.name).symlink_to(compiler)
    return libraries, {"HINOKI_CACHE": str(tmp_path / "cache")}
