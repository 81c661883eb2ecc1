"""One generated program of each of our own kinds, and that a wrong result is noticed."""
import subprocess

import pytest


@pytest.fixture
def generate(repository, board, tmp_path_factory):
    work = tmp_path_factory.getbasetemp() / "generated-programs"
    return lambda *arguments: subprocess.run(
        [repository / "tools/generated-programs", "--board", board, "--work", work, "--count=1", "-Os",
         *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("kind", ["fields", "expressions"])
@pytest.mark.long_on_minor_boards
def test_a_generated_program_gives_the_hosts_results(generate, kind):
    result = generate(kind)
    assert result.returncode == 0 and "1 passed" in result.stdout, result.stdout + result.stderr


@pytest.mark.one_board
def test_a_wrong_result_names_its_case(generate):
    result = generate("expressions", "--flags=-U__INT16_TYPE__ -D__INT16_TYPE__=int")
    assert result.returncode == 1 and "expression0" in result.stdout.split(), result.stdout
