"""A minute of the soak. docs/verification.md has the command for the hour."""
from pathlib import Path


def test_a_minute(hinoki, board, profile, tmp_path):
    # It is built where it lies, since it includes the kernel's headers by a relative path.
    result = hinoki("test", Path(__file__).parent, "--board", board, "--build-dir", tmp_path,
                    "--profile", profile, "--timeout", 300, "--verbose")
    assert ["60", "seconds"] in map(str.split, result.lines), result
