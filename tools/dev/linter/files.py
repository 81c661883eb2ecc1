"""Which files the project has, and of what kind."""
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def project_files() -> list[Path]:
    """Those that are committed, or would be by `git add -A`."""
    listing = subprocess.run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"],
                             cwd=ROOT, check=True, capture_output=True, text=True).stdout
    files = {ROOT / name for name in listing.split("\0")}
    return sorted(file for file in files if file.is_file() and not file.is_symlink())


def is_source(file: Path) -> bool:
    return file.suffix in (".c", ".cpp", ".cxx")


def is_c_family(file: Path) -> bool:
    return is_source(file) or file.suffix in (".h", ".hpp")


def language_of_script(file: Path) -> str:
    if file.suffix:
        return {".sh": "shell", ".bash": "shell", ".py": "python"}.get(file.suffix, "")
    first_line = file.read_bytes().partition(b"\n")[0]
    if not first_line.startswith(b"#!"):
        return ""
    return "python" if b"python" in first_line else "shell"
