"""The toolchain recipe's failure, resume and lock behaviour, with a builder that takes no time."""
import os
import signal
import subprocess

import pytest

# The second step tells the test that it runs, then waits to be told how to end.
FAKE_RECIPE = r"""
set -euo pipefail
shopt -s inherit_errexit
source "$1"
cache=$2 control=$3 target=fake
obtain() { :; }
first() { echo first >>"$control/history"; echo one >"$stage/one"; }
second() {
  echo second >>"$control/history"
  echo "$BASHPID" >"$control/running"
  read -r verdict <"$control/verdict"
  echo "told to $verdict"
  [[ $verdict == pass ]]
  echo two >"$stage/two"
}
builder() { step 'the first step' first; step 'the second step' second; }
produce "$cache/toolchains/fake" builder
"""


class Recipe:
    def __init__(self, steps, folder):
        self.steps, self.folder = steps, folder
        self.cache = folder / "cache"
        self.result = self.cache / "toolchains/fake"
        os.mkfifo(folder / "running")
        os.mkfifo(folder / "verdict")

    def start(self):
        return subprocess.Popen(["bash", "-c", FAKE_RECIPE, "-", self.steps, self.cache, self.folder],
                                stderr=subprocess.PIPE, text=True)

    def await_second_step(self):
        return int((self.folder / "running").read_text())

    def tell(self, verdict):
        (self.folder / "verdict").write_text(verdict + "\n")

    def run(self, verdict):
        process = self.start()
        self.await_second_step()
        self.tell(verdict)
        return process.communicate()[1], process.returncode

    @property
    def history(self):
        return (self.folder / "history").read_text().split()

    def assert_complete(self):
        assert sorted(os.listdir(self.result)) == ["one", "two"]
        assert not (self.cache / "work/fake").exists()


@pytest.fixture
def recipe(repository, tmp_path):
    # A fault in the recipe would otherwise leave the test waiting on a pipe for ever.
    previous = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("the recipe hangs"))
    signal.alarm(300)
    yield Recipe(repository / "tools/toolchain/steps.sh", tmp_path)
    signal.alarm(0)
    signal.signal(signal.SIGALRM, previous)


def test_a_failed_step_names_its_log_and_resumes(recipe):
    messages, status = recipe.run("fail")
    log = recipe.cache / "work/fake/second.log"
    assert status == 1
    assert f"the second step failed. The log is {log}" in messages
    assert "told to fail" in log.read_text()
    assert not recipe.result.exists()

    assert recipe.run("pass")[1] == 0
    assert recipe.history == ["first", "second", "second"]
    recipe.assert_complete()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_step_is_stopped_and_resumes(recipe, stop):
    process = recipe.start()
    step = recipe.await_second_step()
    process.send_signal(stop)
    assert "second.log; the same command resumes" in process.communicate()[1]
    assert process.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(step, 0)
    assert not recipe.result.exists()

    assert recipe.run("pass")[1] == 0
    assert recipe.history == ["first", "second", "second"]
    recipe.assert_complete()


def test_two_at_once_build_once(recipe):
    first = recipe.start()
    recipe.await_second_step()
    second = recipe.start()
    assert "waiting for another build" in second.stderr.readline()
    recipe.tell("pass")
    for process in first, second:
        process.communicate()
        assert process.returncode == 0
    assert recipe.history == ["first", "second"]
    recipe.assert_complete()


def test_a_cache_path_that_gcc_cannot_use_is_refused(recipe):
    recipe.cache = recipe.folder / "my cache"
    process = recipe.start()
    assert "Set HINOKI_CACHE" in process.communicate()[1]
    assert process.returncode == 1
