"""hinoki stack, against what programs really use."""
import json
import re
import shutil
from pathlib import Path

import pytest

APP = Path(__file__).parent / "bounds"
ROOT = APP.parents[2]
TEMPLATES = sorted(folder.name for folder in ROOT.glob("templates/[a-z]*/"))
EXAMPLES = sorted(folder.name for folder in ROOT.glob("apps/examples/*/"))


def measure(hinoki, app):
    result = hinoki("stack", app.folder, "--board", app.board, *app.flags, "--json", "--measure",
                    "--timeout", 300, status=None)
    assert result.lines and "error" not in result.stderr, result
    *stacks, callbacks = map(json.loads, result.lines)
    return {stack["name"]: stack for stack in stacks}, callbacks["functions"]


@pytest.mark.parametrize("template", TEMPLATES)
def test_templates_have_bounds_that_hold(hinoki, build_app, template):
    stacks, callbacks = measure(hinoki, build_app(f"templates/{template}"))
    assert {name: stack["unknown"] for name, stack in stacks.items() if stack["unknown"]} == {}
    # A hook of the SDK's that shows here lacks its rule, and the bounds would leave it out.
    assert set(callbacks) <= {"add_slowly"}
    for name, stack in stacks.items():
        assert 0 < stack["used"] <= stack["bound"] <= stack["size"], name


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


def test_a_run_exposes_a_false_rule(hinoki, build_app):
    rules = (APP / "hinoki.toml").read_text()
    app = build_app(APP, manifest=rules.replace('["large_hook"]', '["fill"]'))
    result = hinoki("stack", app.folder, "--board", app.board, "--measure", status=1)
    assert re.search(r"call_hook .* called large_hook, which the bounds leave out", result.stderr)


def test_what_has_no_rule_is_unknown_and_can_fail_the_build(hinoki, build_app):
    app = build_app(APP, manifest="")
    result = hinoki("stack", app.folder, "--board", app.board)
    assert re.search(r"^RULED +unknown", result.stdout, re.MULTILINE)
    assert re.search(r"^SWITCHER +\d+ +\d+ +\d+ spare", result.stdout, re.MULTILINE)
    for reason in ("recursion: descend > descend", "an indirect call in call_hook",
                   "a frame of varying size in with_array"):
        assert re.search(re.escape(reason) + r" \(.*app\.cpp:\d+\)", result.stdout), result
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
