"""Each template of `hinoki new` is created and run as the README says, on every board."""
from pathlib import Path

import pytest

TEMPLATES = Path(__file__).parent
NAMES = sorted(folder.name for folder in TEMPLATES.glob("[a-z]*") if folder.is_dir())
# These never end. docs/test_manual.py and apps/tests/network run them.
NAMES = [name for name in NAMES if name not in ("logger", "web")]


@pytest.mark.parametrize("name", NAMES)
def test_prints_what_it_should(hinoki, board, name, tmp_path):
    app = tmp_path / "my app"
    hinoki("new", app, "--template", name, "--board", board)
    result = hinoki("run", app, "--timeout", "300")
    assert "warning" not in result.stderr, result

    if name == "c":
        assert result.lines[0] == f"Hinoki on {board}"
        assert result.lines[2:] == ["beat 1 of 3", "beat 2 of 3", "beat 3 of 3", "done"]
    else:
        assert result.lines == (TEMPLATES / name / "expected.txt").read_text().splitlines(), result

    if name == "test":
        assert hinoki("test", app).lines[-1] == "2 passed, 0 failed"
    if name == "bare":
        assert b"hinoki_kernel\0" not in (app / "build" / board / "app.elf").read_bytes()
