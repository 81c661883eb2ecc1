"""Follows the tutorial and the README as a reader would, and checks the manual's links."""
import os
import re
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(?P<lead>[^\n]*)\n\n```(?P<kind>\w+)\n(?P<text>.*?)```", re.DOTALL)
EDIT = re.compile(r"(?:Replace|Create) (?:`(?P<function>\w+)` in )?`(?P<file>[^`]+)`:$")


def pattern_of(shown):
    """`...` stands for any text, and alone on a line for any lines."""
    return "(?m)^" + "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in shown.splitlines())


def follow(page, folder, board):
    """Makes the page's edits and runs its transcripts. Returns how many commands that was."""
    (folder / "tools").symlink_to(ROOT / "tools")
    environment = {**os.environ, "PATH": f"{ROOT / 'tools'}:{os.environ['PATH']}"}
    commands = 0
    for block in BLOCK.finditer(page.read_text()):
        if edit := EDIT.search(block["lead"]):
            file, text = folder / edit["file"], block["text"]
            if edit["function"]:
                old = re.search(rf"(?ms)^\w+ {edit['function']}\(.*?^}}\n", file.read_text())
                text = old.string.replace(old[0], text)
            file.write_text(text)
        elif block["kind"] == "console":
            for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", block["text"]):
                result = subprocess.run(command.replace("microbit", board), shell=True, cwd=folder,
                                        env=environment, text=True, stdin=subprocess.DEVNULL,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                        timeout=600)
                assert result.returncode == 0, f"{command}\n{result.stdout}"
                assert re.search(pattern_of(shown), result.stdout), f"{command}\n{result.stdout}"
                commands += 1
    return commands


@pytest.mark.long_on_other_boards
@pytest.mark.board_has("flash")
def test_the_tutorial(board, tmp_path):
    page = ROOT / "docs/tutorial.md"
    assert follow(page, tmp_path, board) == page.read_text().count("\n$ ")


@pytest.mark.boards("aki-h8-3069f")
def test_the_second_tutorial(board, tmp_path):
    page = ROOT / "docs/tutorial-logger.md"
    assert follow(page, tmp_path, board) == page.read_text().count("\n$ ")


def test_the_readme(tmp_path):
    assert follow(ROOT / "README.md", tmp_path, "microbit") == 2


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors_of(page):
    return {re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-")
            for title in re.findall(r"(?m)^#+ (.*)", prose_of(page))}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_every_setting_is_on_its_page():
    declared = tomllib.loads((ROOT / "sdk/settings.toml").read_text()).keys() - {"format"}
    page = (ROOT / "docs/settings.md").read_text()
    assert [name for name in sorted(declared) if f"`{name}`" not in page] == []


def test_every_key_that_our_boards_use_is_on_its_page():
    keys = set()
    for file in ROOT.glob("bsp/*/board.toml"):
        for key, value in tomllib.loads(file.read_text()).items():
            keys |= {key, *(value if isinstance(value, dict) and key != "settings" else ())}
    page = (ROOT / "docs/board-toml.md").read_text()
    assert [key for key in sorted(keys) if not re.search(rf"`\[*{key}\]*`", page)] == []
