"""Fixtures for the end-to-end tests, which drive tools/hinoki as a user does.

hinoki      hinoki("build", folder, status=0, input="", cwd=None, env={}) gives a Result
board       each chosen board's name in turn. The markers in pytest.ini narrow them, and a board
            with `[tests] only` in its board.toml gets the tests in those folders alone
fact        fact("debug.server") is that key of the board's board.toml, or None
build_app   build_app(folder, *flags, manifest=None) gives an App for `board`, built once a run
build_for   the same, with the board as first argument, for fixtures of wider scope
emulator    for app.run(emulator=...): the usual one, and then QEMU if `board` has both
profile     "debug", and with --long "release", for a test of what must hold in both
tools       the cross tools of `board`: their "prefix", "libraries" and "cpu_flags"
double_bits each size that the setting of this name can have on `board`; `variant_tools`
            is `tools` for that size
repository  the root of the checkout
"""
import dataclasses
import fcntl
import functools
import hashlib
import os
import re
import shutil
import signal
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent
DEFAULT_BOARD = "microbit"
RECIPE = ROOT / "tools/toolchain/toolchain"
# These only catch a hang, before the deadline in pytest.ini does so with less to tell.
COMMAND_SECONDS = 840
RUN_SECONDS = 60


@dataclasses.dataclass
class Result:
    args: list
    returncode: int
    stdout: str  # with CR LF turned into LF
    stderr: str

    @property
    def lines(self):
        return self.stdout.splitlines()

    @property
    def cases(self):
        """Maps each case of <hinoki/test.h> to PASS, FAIL, SKIP or, if it never ended, RUN."""
        marks = re.findall(r"\[ (RUN|PASS|FAIL|SKIP) +\] (\w+)", self.stdout)
        return {name: verdict for verdict, name in marks}

    def __str__(self):
        return (f"{' '.join(self.args)} exited with {self.returncode}\n"
                f"--- stdout\n{self.stdout[-8000:]}\n--- stderr\n{self.stderr[-8000:]}")


def run_hinoki(*arguments, status=0, input="", cwd=None, env=None, timeout=COMMAND_SECONDS,
               launcher=ROOT / "tools/hinoki"):
    """Fails the test unless the command exits with `status`; None accepts any."""
    __tracebackhide__ = True
    command = [str(word) for word in (launcher, *arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=cwd,
                          env={**os.environ, **(env or {})}, start_new_session=True) as process:
        try:
            streams = process.communicate(input.encode() if isinstance(input, str) else input,
                                          timeout)
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    text = [stream.decode(errors="replace").replace("\r\n", "\n") for stream in streams]
    result = Result(command, process.returncode, *text)
    if status is not None and result.returncode != status:
        pytest.fail(f"expected status {status}, but {result}", pytrace=False)
    return result


@functools.cache
def description_of(board):
    return tomllib.loads((ROOT / "bsp" / board / "board.toml").read_text())


def fact_of(board, key):
    return functools.reduce(lambda table, name: (table or {}).get(name), key.split("."),
                            description_of(board))


def has(board, key, *values):
    fact = fact_of(board, key)
    return fact in values if values else bool(fact)


def target_of(board):
    return description_of(board)["toolchain"]


@functools.cache
def has_narrow_double(board):
    return (RECIPE.parent / "variants" / target_of(board) / "double64.sh").exists()


@functools.cache
def toolchain(board, variant=""):
    """The recipe's name=value lines for a board."""
    found = subprocess.run([RECIPE, "locate", target_of(board), variant], capture_output=True, text=True)
    paths = dict(line.split("=", 1) for line in found.stdout.splitlines())
    return {**paths, "cpu_flags": paths["cpu_flags"].split()}


@dataclasses.dataclass
class App:
    """A built copy of an app. Tests share it, so they must not change it."""
    folder: Path
    board: str
    flags: tuple

    @property
    def elf(self):
        return self.folder / "build" / self.board / "app.elf"

    def run(self, input="", status=0, timeout=RUN_SECONDS, emulator=()):
        __tracebackhide__ = True
        return run_hinoki("run", self.folder, "--board", self.board, *self.flags, *emulator,
                          "--timeout", timeout, input=input, status=status)

    def inspect(self, tool, *options):
        """What a cross tool, such as nm, size or objdump, prints about the image."""
        command = [toolchain(self.board)["prefix"] + tool, *options, self.elf]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def copy_app(source, destination, manifest):
    shutil.copytree(source, destination, ignore=shutil.ignore_patterns("build", "__pycache__"))
    # Apps may share files through "../".
    for sibling in source.parent.iterdir():
        if sibling != source:
            (destination.parent / sibling.name).symlink_to(sibling)
    if manifest is not None:
        (destination / "hinoki.toml").write_text(manifest)


@functools.cache
def all_boards():
    return sorted(path.parent.name for path in ROOT.glob("bsp/*/board.toml"))


def chosen_boards(config):
    if config.getoption("all_boards"):
        return all_boards()
    return config.getoption("board") or [DEFAULT_BOARD]


def pytest_addoption(parser):
    parser.addoption("--board", action="append", choices=all_boards(),
                     help="test this board (default: micro:bit)")
    parser.addoption("--all-boards", action="store_true", help="test every board")
    parser.addoption("--long", action="store_true", help="also run the tests that take minutes")
    parser.addoption("--prepare", action="store_true",
                     help="first build the chosen boards' toolchains and debuggers")


def pytest_configure():
    # Under `&` or nohup these are ignored, and the programs that tests interrupt would inherit that.
    for number, handler in (signal.SIGINT, signal.default_int_handler), (signal.SIGHUP, signal.SIG_DFL):
        signal.signal(number, handler)
    # Most apps compile much the same SDK. Comparing preprocessed text, ccache misses no change.
    if shutil.which("ccache"):
        os.environ.update(HINOKI_COMPILER_LAUNCHER="ccache", CCACHE_NODIRECT="1",
                          CCACHE_NOHASHDIR="1", CCACHE_BASEDIR="")


def pytest_sessionstart(session):
    # Left to the first test that needs it, a toolchain would be built unseen and against a timeout.
    if session.config.getoption("prepare") and "PYTEST_XDIST_WORKER" not in os.environ:
        for board in chosen_boards(session.config):
            wide = "double64" if has_narrow_double(board) else ""
            for verb, variant in ("build", ""), ("build", wide), ("build-gdb", ""):
                subprocess.run([RECIPE, verb, target_of(board), variant], check=True,
                               stdout=subprocess.DEVNULL)


@pytest.fixture(autouse=True)
def skip_without_capability(request):
    for marker in request.node.iter_markers("needs"):
        board = request.getfixturevalue("board")
        lacks = description_of(board).get("tests", {}).get("lacks", [])
        for capability in set(marker.args) & set(lacks):
            pytest.skip(f"{board} lacks {capability}")


def boards_of(test, config):
    marker = test.get_closest_marker("boards")
    boards = [board for board in chosen_boards(config) if not marker or board in marker.args]
    for wanted in test.iter_markers("board_has"):
        boards = [board for board in boards if has(board, *wanted.args)]
    return boards


def one_of(boards):
    return [DEFAULT_BOARD] if DEFAULT_BOARD in boards else boards[:1]


def pytest_generate_tests(metafunc):
    if "board" in metafunc.fixturenames:
        boards = boards_of(metafunc.definition, metafunc.config)
        is_once = metafunc.definition.get_closest_marker("one_board")
        metafunc.parametrize("board", one_of(boards) if is_once else boards, scope="session")
    if "double_bits" in metafunc.fixturenames:
        metafunc.parametrize("double_bits", [32, 64], scope="session")


def lies_in(item, folders):
    # apps/test_apps.py runs the apps that have no test file of their own.
    home = item.callspec.params["folder"] if item.path == ROOT / "apps/test_apps.py" else item.path
    return folders is None or any(home.is_relative_to(ROOT / folder) for folder in folders)


def is_wanted_by_its_board(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if parameters.get("board") not in all_boards():
        # pytest leaves one placeholder for a test whose boards were all left out.
        return "board" not in parameters or isinstance(parameters["board"], str)
    if parameters.get("double_bits") == 32 and not has_narrow_double(parameters["board"]):
        return False
    if parameters.get("emulator") and not all(
            has(parameters["board"], key) for key in ("run.simulator", "run.qemu")):
        return False
    return lies_in(item, fact_of(parameters["board"], "tests.only"))


def is_minor(board):
    return board == DEFAULT_BOARD or has(board, "tests.quick")


def is_long(item, config):
    """Besides those so marked: what is not `quick`, and repeats in `release` on all boards but one.

    That one is never the default board, so that a run of every board covers the default run.
    """
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if item.get_closest_marker("long") or parameters.get("board") not in all_boards():
        return bool(item.get_closest_marker("long"))
    board, boards = parameters["board"], boards_of(item, config)
    if parameters.get("profile") == "release" or item.originalname.endswith("_in_release"):
        boards = [each for each in boards if not is_minor(each)][:1]
    if item.get_closest_marker("long_on_minor_boards"):
        boards = [each for each in boards if not is_minor(each)]
    if item.get_closest_marker("long_on_other_boards"):
        boards = one_of(boards)
    return board not in boards or not lies_in(item, fact_of(board, "tests.quick"))


def pytest_collection_modifyitems(config, items):
    def is_wanted(item):
        return is_wanted_by_its_board(item) and (config.getoption("long") or not is_long(item, config))

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def pytest_unconfigure(config):
    """Prints the closing lines, after pytest's own."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or not reporter.stats or "PYTEST_XDIST_WORKER" in os.environ:
        return
    left_out = [board for board in all_boards() if board not in chosen_boards(config)]
    if left_out:
        print(f"Left out: {', '.join(left_out)}. Add --all-boards to test every board.")
    passed, failed, errors, skipped = (
        len(reporter.stats.get(key, ())) for key in ("passed", "failed", "error", "skipped"))
    print(f"{passed} passed, {failed + errors} failed" + (f", {skipped} skipped" if skipped else ""))


@pytest.fixture(scope="session")
def repository():
    return ROOT


@pytest.fixture(scope="session")
def fact(board):
    return functools.partial(fact_of, board)


@pytest.fixture(scope="session", params=["debug", pytest.param("release", marks=pytest.mark.long)])
def profile(request):
    return request.param


@pytest.fixture(params=[(), ("--qemu",)], ids=["usual", "qemu"])
def emulator(request):
    return request.param


@pytest.fixture(scope="session")
def tools(board):
    return toolchain(board)


@pytest.fixture(scope="session")
def variant_tools(board, double_bits):
    return toolchain(board, "double64" if double_bits == 64 and has_narrow_double(board) else "")


@pytest.fixture(scope="session")
def hinoki():
    return run_hinoki


@pytest.fixture(scope="session")
def build_for(tmp_path_factory):
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    @functools.cache
    def build(board, folder, *flags, manifest=None):
        """`folder` may be relative to the checkout; `manifest` replaces its hinoki.toml."""
        __tracebackhide__ = True
        source = (ROOT / folder).resolve()
        key = hashlib.sha256(repr((source, board, flags, manifest)).encode()).hexdigest()[:10]
        copy = shared / f"app-{key}" / source.name
        with open(shared / f"app-{key}.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not copy.exists():
                copy_app(source, copy, manifest)
            run_hinoki("build", copy, "--board", board, *flags)
        return App(copy, board, flags)

    return build


@pytest.fixture(scope="session")
def build_app(build_for, board):
    return functools.partial(build_for, board)
