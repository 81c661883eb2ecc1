"""`hinoki test` and <hinoki/test.h>, on cases that pass, fail, crash and hang."""
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

HERE = Path(__file__).parent
NAMES = re.findall(r"^HINOKI_TEST\((\w+)\)", (HERE / "cases.cpp").read_text(), re.MULTILINE)


def verdicts(result):
    found = re.findall(r"^(pass|skip|FAIL|CRASH) +(\w+)", result.stdout, re.MULTILINE)
    return {name: verdict for verdict, name in found}


@pytest.fixture
def run_tests(hinoki, build_app, board):
    folder = build_app(HERE).folder
    return lambda *options, status: hinoki("test", folder, "-b", board, *options, status=status)


def test_every_ending_is_told_apart(run_tests, tmp_path):
    report = tmp_path / "new folder/report.xml"
    filters = [f"--filter={name}" for name in NAMES if name != "hangs"]
    result = run_tests(*filters, "--junit", report, "--timeout", "300", status=1)
    assert verdicts(result) == dict(
        zip(NAMES, ["pass", "pass", "FAIL", "skip", "CRASH", "CRASH", "FAIL"]))
    assert result.lines[-1] == "2 passed, 4 failed, 1 skipped"
    for line in ["cases.cpp:14: check failed: runs < 0 && runs > 0",
                 "cases.cpp:15: check failed: runs - 3 == 0x123456789LL "
                 "(got -3, expected 0x0000000123456789)",
                 'cases.cpp:16: check failed: "<a>" equals nullptr (got "<a>", expected null)',
                 "cases.cpp:17: check failed: ++runs throws int",
                 "CRASH   exits_early: the program exited with status 0 before the case had ended"]:
        assert line in result.lines
    assert "runs == 99" in result.stdout and "went on" not in result.stdout

    suite = ElementTree.parse(report).find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == list("7221")
    cases = {case.get("name"): case for case in suite}
    assert (cases["fails"].get("file"), cases["fails"].get("line")) == ("cases.cpp", "13")
    assert cases["fails"].find("failure").get("message").endswith("runs < 0 && runs > 0")
    assert "\ufffd\ufffd檜" in cases["fails"].findtext("system-out")
    assert cases["skips"].find("skipped").get("message") == "no sensor: none fitted"
    assert "exception" in cases["throws"].find("error").get("message")
    assert [child.tag for child in cases["passes"]] == ["system-out"]


def test_values_are_compared_and_printed(run_tests):
    result = run_tests("--filter", "*equal_in_*", status=1)
    assert verdicts(result) == {"equal_in_c": "pass", "unequal_in_c": "FAIL",
                                "equal_in_cxx": "pass", "unequal_in_cxx": "FAIL"}
    zeros = "{" + "0, " * 16 + "...}"
    assert re.findall(r"\(got (.*)\)$", result.stdout, re.MULTILINE) == [
        "-1, expected 0xffffffffffffffff",
        "0xffffffff, expected -1",
        "0x8000000000000000, expected -0x8000000000000000",
        "-1, expected 0xffffffffffffffff",
        "0xffffffffffffffff, expected -1",
        "-1, expected 0xffffffff",
        "-1, expected 0xffffffff",
        "nothing, expected 0",
        "{1, 2, 3}, expected {1, 2}; they differ at index 2",
        "{-1}, expected {0xffffffff}; they differ at index 0",
        f"{zeros}, expected {zeros}; they differ at index 17",
        '{}, expected {(1, "a")}',
        '"ab", expected "a"',
        "-50, expected 0",
        "{?}, expected {?}; they differ at index 0"]
    assert "check failed: Opaque{1} == Opaque{2}\n" in result.stdout


def test_a_reset_is_a_crash_unless_expected(run_tests):
    result = run_tests("--filter", "reset_*", status=1)
    assert verdicts(result) == {
        "reset_that_is_expected_twice": "pass", "reset_after_a_failed_check": "FAIL",
        "reset_that_never_comes": "FAIL", "reset_once_more_than_expected": "CRASH",
        "reset_by_surprise": "CRASH"}
    assert "reset_by_surprise: the board was reset, and the test had no" in result.stdout


def test_an_overflow_is_a_crash(run_tests, fact):
    result = run_tests("--filter", "overflow_*", status=1)
    stacks = dict(re.findall(r"^CRASH +overflow_(\w+): stack overflow: the (.*)", result.stdout,
                             re.MULTILINE))
    expected = {"of_the_test_task": "stack of task T", "in_an_exit": "stack of task T",
                "of_another_task": "stack of task WORKER", "of_the_system_stack": "system stack"}
    if fact("run.simulator"):
        expected["that_leaves_the_guard_alone"] = "stack of task T"
    assert stacks == expected


@pytest.mark.parametrize("profile", ["debug", "release"])
def test_a_plain_run_survives_resets_and_finds_an_overflow(hinoki, board, tmp_path, profile):
    (tmp_path / "app.cfg").write_text(
        'INCLUDE("<hinoki/test.h>");\n'
        "CRE_TSK(T, {TA_ACT, 0, hinoki_test_main, 8, 1024, NULL});\n")
    resets = (HERE / "resets.c").read_text().split("HINOKI_TEST(reset_once_more")[0]
    (tmp_path / "cases.c").write_text(resets + """HINOKI_TEST(overflow) {
      volatile char bytes[1040];
      for (int index = 0; index < 1040; ++index) bytes[index] = 0;
    }""")
    result = hinoki("run", tmp_path, "-b", board, "--profile", profile, "--timeout", 60, status=1)
    assert list(result.cases.values()) == ["PASS", "FAIL", "FAIL", "RUN"]
    assert result.stdout.count("[ PASS ]") == 1
    assert "!! stack overflow: the stack of task T" in result.stdout


def test_no_template_parameter_is_named_like_an_object(repository):
    """The names in a .cfg become macros, which users write in capitals."""
    for header in (repository / "sdk/include").rglob("*.h"):
        for parameters in re.findall(r"template <(.*)>", header.read_text()):
            assert not re.search(r"[\w.] [A-Z][A-Z0-9_]*( =|,|$)", parameters), header


@pytest.mark.one_board
def test_a_hang_times_out(run_tests):
    result = run_tests("--filter", "hangs", "--timeout", "5", status=1)
    assert "TIMEOUT hangs: it did not end within 5 s" in result.lines


@pytest.mark.one_board
def test_choosing_cases(run_tests):
    assert run_tests("--list", status=0).lines[:len(NAMES)] == NAMES
    chosen = run_tests("--filter", "passes", "--filter", "sk?ps", status=0)
    assert chosen.lines[-1] == "1 passed, 0 failed, 1 skipped"
    assert "did you mean 'passes'" in run_tests("--filter", "pases", status=2).stderr


def test_a_plain_run_takes_the_cases_in_order_on_one_board(build_app):
    assert list(build_app(HERE).run(status=1).cases.items()) == list(
        zip(NAMES, ["PASS", "FAIL", "FAIL", "SKIP", "RUN"]))


@pytest.mark.one_board
def test_an_app_with_no_tests_is_an_error(hinoki, build_app, board, tmp_path):
    stale = tmp_path / "report.xml"
    stale.write_text("<testsuites/>")
    result = hinoki("test", build_app("apps/examples/drill_co").folder, "-b", board,
                    "--junit", stale, status=1)
    assert "--template test" in result.stderr and not stale.exists()
