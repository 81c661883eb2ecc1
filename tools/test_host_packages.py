"""What install-packages says on hosts that are not like this one. Their programs are stand-ins."""
import shutil
import subprocess

import pytest


@pytest.fixture
def install(repository, tmp_path):
    for name in "bash env flock grep mktemp rm sed sort tail tr".split():
        (tmp_path / name).symlink_to(shutil.which(name))

    def run(*packages, status=0, **programs):
        for name, script in programs.items():
            program = tmp_path / name.replace("_", "-").replace("gxx", "g++")
            program.write_text(f"#!/bin/sh\n{script}\n")
            program.chmod(0o755)
        result = subprocess.run([repository / "tools/install-packages", *packages], text=True,
                                env={"PATH": tmp_path}, capture_output=True, timeout=120)
        assert result.returncode == status, result.stderr
        return result.stderr

    return run


def test_a_host_without_apt_is_told_every_package(install, repository):
    packages = (repository / "tools/host-packages.txt").read_text().split()
    wanted = install(*packages, status=1).split("sudo dnf install ")[1].splitlines()[0].split()
    assert len(wanted) == len(packages) and {"gcc-c++", "fmt-devel"} <= set(wanted)


def test_a_host_without_apt_is_not_asked_for_what_it_has(install):
    real = f'PATH=/usr/bin:/bin exec {shutil.which("g++")} "$@"'
    assert "dnf install flex \n" in install("g++", "libfmt-dev", "flex", status=1, gxx=real)
    assert install("g++", "libfmt-dev", "flex", flex="") == ""


@pytest.mark.parametrize("version, status", [("11.4.0", 1), ("9.4.0", 1), ("12.2.0", 0), ("14.2.1", 0)])
def test_an_old_compiler_is_refused(install, version, status):
    message = install("g++", status=status, gxx=f"echo 'g++ (GCC) {version} 20240912 (Red Hat {version}-3)'")
    assert (f"needs g++ 12 or later, and this system has {version}" in message) == bool(status)


@pytest.mark.parametrize("offered, status", [("3.22.1-1ubuntu1", 1), ("3.25.1-1", 0), ("4.1.0-2", 0)])
def test_nothing_is_installed_if_apt_offers_too_old_a_version(install, tmp_path, offered, status):
    install("make", "cmake", status=status, dpkg_query="", sudo='exec "$@"',
            apt_get=f'echo "$*" >>"{tmp_path}/calls"',
            apt_cache=f"printf 'cmake:\\n  Installed: (none)\\n  Candidate: {offered}\\n'")
    assert ("install" in (tmp_path / "calls").read_text()) == (status == 0)
