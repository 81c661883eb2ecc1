"""Remembers which units passed, by the content of all that they read. Clones share it."""
import functools
import hashlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

from dev.linter.files import ROOT
from dev.linter.units import Unit

USER_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
FOLDER = Path(os.environ.get("HINOKI_CACHE") or USER_CACHE / "hinoki") / "lint"


def portable(text: str) -> str:
    return text.replace(f"{ROOT}/", "")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


@functools.cache
def content(file: Path) -> str:
    return digest(portable(file.read_text("latin-1"))) if file.is_file() else "missing"


@functools.cache
def rules() -> str:
    version = subprocess.run(["clang-tidy", "--version"], check=True, capture_output=True, text=True)
    return digest(version.stdout, content(ROOT / ".clang-tidy"),
                  content(ROOT / "tools/dev/linter/tidy.py"))


def key(unit: Unit) -> str:
    return digest(rules(), *map(portable, [str(unit.source), *unit.flags]))


def stamp(unit: Unit, inputs: list[Path]) -> Path:
    return FOLDER / f"{digest(key(unit), *map(content, inputs))}.passed"


def inputs_if_passed(unit: Unit) -> list[Path] | None:
    listing = FOLDER / f"{key(unit)}.inputs"
    if not listing.exists():
        return None
    inputs = [ROOT / name for name in json.loads(listing.read_text())]
    return inputs if stamp(unit, inputs).exists() else None


def record_pass(unit: Unit, inputs: list[Path]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=FOLDER, delete=False) as draft:
        json.dump([portable(str(file)) for file in inputs], draft)
    os.replace(draft.name, FOLDER / f"{key(unit)}.inputs")
    stamp(unit, inputs).touch()
