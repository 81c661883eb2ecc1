"""The command line, and the commands that need no compiler."""
import json
import re
import subprocess

import pytest


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_version(hinoki):
    assert re.fullmatch(r"hinoki \d+\.\d+\.\d+\n", hinoki("--version").stdout)


def test_every_command_has_help_a_man_entry_and_a_heading_in_the_manual(hinoki, repository):
    names = re.findall(r"^  (\w+)  +[A-Z]", hinoki("--help").stdout, re.M)
    assert {"new", "build", "run", "boards", "toolchain", "doctor", "clean"} <= set(names)
    man_page = hinoki("manual").stdout
    reference = (repository / "docs/commands.md").read_text()
    for name in names:
        assert "Example:\n  " in hinoki(name, "--help").stdout
        assert f'.SS "\\&hinoki {name}' in man_page
        assert f"hinoki {name}" in reference


@pytest.mark.parametrize("words, message", [
    (["biuld"], "unknown command 'biuld'; did you mean 'build'?"),
    (["build", "--bord", "x"], "unknown option '--bord'; did you mean '--board'?"),
    (["build", "--board"], "--board"),
    (["build", "a", "b"], "unexpected argument 'b'"),
    (["build", "absent"], "there is no folder absent"),
    (["build", "-j", "many"], "--jobs takes a whole number"),
    (["new"], "DIR is required"),
    (["new", "demo", "--board", "microbti"], "did you mean 'microbit'?"),
    (["new", "demo", "-b", "h8"], "did you mean 'aki-h8-3069f'?"),
    (["new", "demo", "-b", "zzz"], "choose from aki-h8-3069f, microbit, ms7727cp01"),
    (["new", "demo", "--template", "helo"], "did you mean 'hello'?"),
    (["new", "demo", "--template", "../sdk"], "unknown template"),
    (["toolchain", "exprot"], "did you mean 'export'?"),
    (["toolchain", "export"], "takes the name of an archive"),
])
def test_bad_usage(hinoki, tmp_path, words, message):
    result = hinoki(*words, cwd=tmp_path, status=2)
    assert message in result.stderr
    assert result.stdout == ""
    assert list(tmp_path.iterdir()) == []


def test_new_writes_a_manifest_and_editor_files(hinoki, tmp_path):
    app = tmp_path / "deep/新しい $app"
    hinoki("new", app, "--board", "ms7727cp01")
    assert (app / "hinoki.toml").read_text().startswith('format = 1\nboard = "ms7727cp01"\n')
    assert len(list(app.glob("*.cfg"))) == 1
    tasks = json.loads((app / ".vscode/tasks.json").read_text())["tasks"]
    assert subprocess.run([tasks[0]["command"], "--version"], capture_output=True).returncode == 0
    for launch in json.loads((app / ".vscode/launch.json").read_text())["configurations"]:
        assert launch["preLaunchTask"] in [task["label"] for task in tasks]
        assert "/ms7727cp01/" in launch["program"]


def test_new_never_overwrites(hinoki, write_files, tmp_path):
    write_files(tmp_path, {"hinoki.toml": "# mine\n"})
    before = contents(tmp_path)
    assert "already has hinoki.toml" in hinoki("new", tmp_path, status=1).stderr
    assert contents(tmp_path) == before


def test_new_does_not_write_through_a_dangling_link(hinoki, tmp_path):
    (tmp_path / "hinoki.toml").symlink_to(tmp_path / "elsewhere")
    hinoki("new", tmp_path, status=1)
    assert not (tmp_path / "elsewhere").exists()


def test_new_fills_a_repository_and_keeps_its_files(hinoki, write_files, tmp_path):
    write_files(tmp_path, {".gitignore": "mine\n", ".vscode/tasks.json": "{}", "README": "hi"})
    before = contents(tmp_path)
    hinoki("new", ".", cwd=tmp_path)
    assert before.items() < contents(tmp_path).items()


def test_boards(hinoki, repository):
    folders = sorted(path.parent.name for path in repository.glob("bsp/*/board.toml"))
    assert [line.split()[0] for line in hinoki("boards").lines] == folders
    boards = [json.loads(line) for line in hinoki("boards", "--json").lines]
    assert [(board["type"], board["name"]) for board in boards] == [("board", f) for f in folders]
    assert all(board["memory"][0]["size"] > 0 for board in boards)


def test_doctor_passes_once_the_toolchain_is_built(hinoki, board):
    hinoki("toolchain", "--board", board)
    report = hinoki("doctor", "--board", board).stdout
    assert re.search(rf"^ok +{board} compiler .* 12\.2", report, re.M)
    assert re.search(r"^ok +Ninja +1\.", report, re.M)


def test_doctor_checks_the_qemu_that_a_board_names(hinoki, tmp_path):
    board = tmp_path / "boards/mine"
    board.mkdir(parents=True)
    qemu = tmp_path / "qemu-system-mine"
    (board / "board.toml").write_text(f"""
        arch = "armv6m"
        toolchain = "arm-none-eabi"
        run = {{ qemu = ["{qemu}", "-M", "mine"], package = "qemu-mine" }}
    """)
    hinoki("toolchain", "--board", board)
    assert re.search("MISSING +mine QEMU .* qemu-mine", hinoki("doctor", "-b", board, status=1).stdout)
    qemu.write_text("#!/bin/sh\necho 'Machines:'; echo 'other  Another board'\n")
    qemu.chmod(0o755)
    assert "has no machine 'mine'" in hinoki("doctor", "-b", board, status=1).stdout
    qemu.write_text(qemu.read_text().replace("other ", "mine "))
    assert re.search("ok +mine QEMU", hinoki("doctor", "-b", board).stdout)


def test_output_that_cannot_be_written_is_an_error(hinoki, repository, tmp_path):
    (tmp_path / "main.c").write_text("int main(void) { return 0; }\n")
    hinoki("build", tmp_path)
    for words in ("--version", "--help", "boards", "boards --json", "manual", "completion bash",
                  "doctor", "toolchain", "size", "size --json", "stack"):
        with open("/dev/full", "w") as full:
            result = subprocess.run([repository / "tools/hinoki", *words.split()], cwd=tmp_path,
                                    stdout=full, stderr=subprocess.PIPE, text=True)
        assert result.returncode == 1 and "error: cannot write" in result.stderr, words


def test_doctor_and_list_name_what_is_missing_and_change_nothing(hinoki, tmp_path):
    empty_cache = {"HINOKI_CACHE": str(tmp_path / "cache")}
    report = hinoki("doctor", "-b", "ms7727cp01", status=1, env=empty_cache, cwd=tmp_path).stdout
    assert re.search("MISSING .* hinoki toolchain build --board ms7727cp01", report)
    assert all(line.endswith("not built") for line in hinoki("toolchain", env=empty_cache).lines)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("typed, offered", [
    ("bu", ["build"]),
    ("build --prof", ["--profile"]),
    ("build -b m", ["microbit", "ms7727cp01"]),
    ("new x --template hel", ["hello"]),
    ("toolchain ex", ["export"]),
    ("build src", []),
])
def test_completion_in_bash(hinoki, repository, typed, offered):
    script = hinoki("completion", "bash").stdout + """
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _hinoki
        echo "${COMPREPLY[@]}"
    """
    shell = subprocess.run(["bash", "-c", script, "-", repository / "tools/hinoki", *typed.split()],
                           check=True, capture_output=True, text=True)
    assert shell.stdout.split() == offered
