"""hinoki stack, against what programs really use."""
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from generator.trial import run_trial

APP = Path(__file__).parent / "bounds"
ROOT = APP.parents[2]
TEMPLATES = sorted(folder.name for folder in ROOT.glob("templates/[a-z]*/"))
# The network's tests have this one, which needs a board with Ethernet.
TEMPLATES.remove("web")
EXAMPLES = sorted(folder.name for folder in ROOT.glob("apps/examples/*/"))


def measure(hinoki, app, seconds=300):
    result = hinoki("stack", app.folder, "--board", app.board, *app.flags, "--json", "--measure",
                    "--timeout", seconds, status=None)
    assert result.lines and "error" not in result.stderr, result
    *stacks, callbacks = map(json.loads, result.lines)
    return {stack["name"]: stack for stack in stacks}, callbacks["functions"]


@pytest.mark.parametrize("template", [
    pytest.param(name, marks=[pytest.mark.long_on_other_boards] * (name != "threads")) for name in TEMPLATES])
def test_templates_have_bounds_that_hold(hinoki, build_app, template):
    never_ends = template == "logger"
    stacks, callbacks = measure(hinoki, build_app(f"templates/{template}"), 2 if never_ends else 300)
    assert {name: stack["unknown"] for name, stack in stacks.items() if stack["unknown"]} == {}
    # A hook of the SDK's that shows here lacks its rule, and the bounds would leave it out.
    # Block devices' functions are callbacks, since apps can call them.
    assert [name for name in callbacks if re.match(r"hinoki(_|::(?!board::|drivers::eeprom::))|std::|_",
                                                   name)] == []
    for name, stack in stacks.items():
        assert 0 < stack["used"] <= stack["bound"] <= stack["size"], name


@pytest.mark.long_on_other_boards
@pytest.mark.parametrize("example", EXAMPLES)
def test_no_example_passes_a_bound(hinoki, build_app, example):
    stacks, _ = measure(hinoki, build_app(f"apps/examples/{example}"))
    bounded = [stack for stack in stacks.values() if not stack["unknown"]]
    assert bounded and all(stack["used"] <= stack["bound"] for stack in bounded)


@pytest.mark.parametrize("profile", ["debug", "release"])
def test_each_way_to_reach_a_large_frame_is_seen(hinoki, build_app, profile):
    stacks, _ = measure(hinoki, build_app(APP, "--profile", profile))
    for name, stack in stacks.items():
        assert stack["unknown"] == []
        assert stack["used"] <= stack["bound"], name
        assert name == "idle" or stack["used"] > 400, name
    # With no library calls on its path, the only slack is the interrupt that did not come.
    assert stacks["SWITCHER"]["bound"] < 800
    assert stacks["CALLER"]["bound"] < 800 and stacks["DRAWER"]["bound"] < 1024


@pytest.mark.parametrize("profile", [
    "debug", pytest.param("release", marks=pytest.mark.long), pytest.param("size", marks=pytest.mark.long)])
@pytest.mark.long_on_minor_boards
def test_the_standard_library_needs_no_rule(hinoki, build_app, profile):
    stacks, _ = measure(hinoki, build_app(APP.parent / "logger", "--profile", profile))
    for name, stack in stacks.items():
        assert stack["unknown"] == []
        assert 0 < stack["used"] <= stack["bound"] < 8192, name


@pytest.mark.parametrize("profile", [
    "release", pytest.param("debug", marks=pytest.mark.long), pytest.param("size", marks=pytest.mark.long)])
def test_a_generated_program_with_every_kind_of_hop(board, profile, tmp_path):
    outcome = run_trial(tmp_path, board, profile, seed=board, case_count=None, flags="")
    assert outcome.failures == []
    # One kind makes its pointer from a number.
    assert outcome.counts["cases with a bound"] >= outcome.counts["cases"] - 1, outcome.unknowns


@pytest.mark.long
@pytest.mark.one_board
@pytest.mark.parametrize("profile", ["debug", "release"])
@pytest.mark.parametrize("flags", ["-g0", "-g1", "-ffile-prefix-map=/=/elsewhere/"])
def test_no_kind_of_hop_is_lost_with_the_debug_information(board, profile, flags, tmp_path):
    assert run_trial(tmp_path, board, profile, seed=board, case_count=None, flags=flags).failures == []


@pytest.mark.one_board
@pytest.mark.parametrize("flags", ["-g0", "-g1", "-ffile-prefix-map=/=/elsewhere/"])
def test_a_rule_that_misses_lowers_no_bound(hinoki, build_app, flags):
    app = build_app(APP.parent / "nameless", "--profile", "release", "--set", f"flags={flags}")
    stacks, _ = measure(hinoki, app)
    for name in "WRAPPER", "DRAWER", "RESUMER":
        assert stacks[name]["bound"] >= stacks[name]["used"] > 1500, name


@pytest.mark.one_board
def test_a_limit_of_the_librarys_hides_no_recursion_of_the_apps(hinoki, build_app):
    stacks, _ = measure(hinoki, build_app(APP.parent / "doubts"))
    reasons = {"FOREST": "recursion: .*_M_erase", "TIED": "recursion: .*flush", "JUMPER": "indirect call"}
    for name, reason in reasons.items():
        assert re.search(reason, "\n".join(stacks[name]["unknown"])), name
    # A thread-local destructor runs when a task ends.
    assert stacks["ENDLESS"]["bound"] < 400 and stacks["ENDING"]["bound"] >= stacks["ENDING"]["used"] > 600


@pytest.mark.one_board
def test_a_librarys_rules_hold_for_its_own_functions(hinoki, tmp_path):
    walk = "[[gnu::noipa]] static void walk(int n) { volatile int k = n; if (n) walk(n - 1); k = 0; }\n"
    for name, text in {
        "tree/hinoki.toml": 'format = 1\n[[stack]]\nfunction = "walk"\ndepth = 5\ncalls = ["never_linked"]\n',
        "tree/tree.cpp": walk + "void theirs() { walk(4); }\nvoid never_linked() {}\n",
        "app/hinoki.toml": 'format = 1\nlibraries = ["../tree"]\n',
        "app/app.cpp": walk + "void ours() { walk(40); }\n",
        "app/app.h": "void ours();\nvoid theirs();\n",
        "app/app.cfg": 'CXX_INCLUDE("\\"app.h\\"");\nCXX_TSK(OURS, {TA_ACT, ours(), 1, 1024});\n'
                       'CXX_TSK(THEIRS, {TA_ACT, theirs(), 1, 1024});\n',
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert re.search(r"OURS +unknown .*\nTHEIRS +\d+", hinoki("stack", tmp_path / "app").stdout)
    manifest = tmp_path / "tree/hinoki.toml"
    manifest.write_text(manifest.read_text().replace("never_linked", "never_lunked"))
    assert "no function 'never_lunked'" in hinoki("stack", tmp_path / "app", status=1).stderr


@pytest.mark.one_board
def test_the_verdict_is_about_the_commands_own_build(hinoki, tmp_path):
    (tmp_path / "hinoki.toml").write_text("format = 1\n")
    (tmp_path / "main.c").write_text(
        "int main(void) { volatile char bytes[BYTES]; bytes[0] = 0; return bytes[0]; }\n")

    def bound(size):
        return json.loads(hinoki("stack", tmp_path, "--json", f"-DBYTES={size}").lines[0])["bound"]

    sizes = [200, 600] * 4
    with ThreadPoolExecutor(2) as pool:
        for size, found in zip(sizes, pool.map(bound, sizes)):
            assert size < found < size + 200


@pytest.mark.long_on_other_boards
def test_a_run_exposes_a_false_rule(hinoki, build_app):
    rules = (APP / "hinoki.toml").read_text()
    app = build_app(APP, manifest=rules.replace('["large_hook"]', '["fill"]'))
    result = hinoki("stack", app.folder, "--board", app.board, "--measure", status=1)
    assert re.search(r"call_hook .* called large_hook, which the bounds leave out", result.stderr)


@pytest.mark.long_on_other_boards
def test_what_has_no_rule_is_unknown_and_can_fail_the_build(hinoki, build_app):
    app = build_app(APP, manifest="")
    result = hinoki("stack", app.folder, "--board", app.board)
    assert re.search(r"^RULED +unknown", result.stdout, re.MULTILINE)
    assert re.search(r"^SWITCHER +\d+ +\d+ +\d+ spare", result.stdout, re.MULTILINE)
    for reason in ("recursion: descend > descend",
                   r"an indirect call that may recur \((\w+ > )*relay > \w+\) in relay",
                   "a frame of varying size in with_array"):
        assert re.search(reason + r" \(.*app\.cpp:\d+\)", result.stdout), result
    failed = hinoki("build", app.folder, "--board", app.board, "--set", "require_stack_bounds=true",
                    status=1)
    assert "RULED has no bound" in failed.stderr


@pytest.mark.boards("microbit")
def test_a_shortfall_and_a_misspelt_rule_are_errors(hinoki, tmp_path):
    folder = shutil.copytree(APP, tmp_path / "app")
    manifest = folder / "hinoki.toml"
    rules = manifest.read_text()
    manifest.write_text(rules.replace("depth = 4", "depth = 100"))
    assert re.search(r"RULED .* \d+ SHORT", hinoki("stack", folder, status=1).stdout)
    manifest.write_text(rules.replace('"large_hook"', '"large_hok"'))
    assert re.search(r"hinoki.toml:\d+.*no function 'large_hok'; did you mean 'large_hook'",
                     hinoki("stack", folder, status=1).stderr)
