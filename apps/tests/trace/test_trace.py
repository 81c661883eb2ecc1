import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

APP = Path(__file__).parent
# Format 1, which must open for ever: A runs for 300 us after waiting 100, with a handler's 50 in it.
STORED = """boot text
~~ trace 1 microbit 00000007 00000000
~~ task A<&
~~ events 0000000001000000 0000006402000001 000000c801000001 0000012c03000018
~~ events 0000015e04000018 0000022601000000 000003e803000018
~~ end
"""


def summary(result):
    rows = re.findall(r"([\d.]+)% +(\d+) +(?:([\d.]+) (µs|ms))? +(.*)", result.stdout)
    return {name: (float(share), float(wait or 0) * (1000 if unit == "ms" else 1))
            for share, _, wait, unit, name in rows}


def test_a_known_load(hinoki, board, tmp_path):
    result = hinoki("trace", APP, "--board", board, "--build-dir", tmp_path, "-o", tmp_path / "t")
    assert "warning" not in result.stderr
    lanes = summary(result)
    # Recording takes time, most of it on the H8, and is charged to the tick's handler.
    assert 40 < lanes["WORKER"][0] < 52, result
    assert 20 < lanes["HOG"][0] < 32, result
    assert 17 < lanes["idle"][0] < 26, result
    assert 4000 < lanes["WORKER"][1] < 5500, result
    assert any(name.startswith("timer_handler (") for name in lanes), result
    assert sum(share for share, _ in lanes.values()) == pytest.approx(100, abs=0.3)

    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    calls = {event["name"]: event for event in events if "argument" in event["args"]}
    assert list(calls) == ["dis_dsp", "act_tsk", "ena_dsp", "twai_sem"]
    assert calls["twai_sem"]["args"] == {"argument": 1, "result": -50}
    assert 4000 <= calls["twai_sem"]["dur"] < 5500
    assert "WORKER" in "".join(ElementTree.parse(tmp_path / "t.svg").getroot().itertext())


@pytest.mark.one_board
def test_duration_and_a_full_ring(hinoki, board, tmp_path):
    result = hinoki("trace", APP, "--board", board, "--build-dir", tmp_path, "--duration", 14,
                    "--set", "trace_records=24")
    assert "idle" not in summary(result) and "earlier events were overwritten" in result.stdout


@pytest.mark.long_on_other_boards
def test_off_costs_nothing(build_app):
    assert "trace" not in build_app(APP).inspect("nm")


@pytest.mark.parametrize("save", [
    lambda text: text,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: text.replace("~~", "[12:00:01.250] ~~").rstrip(),
])
def test_a_stored_log(hinoki, tmp_path, save):
    (tmp_path / "記録 1.log").write_bytes(save(STORED).encode())
    lanes = summary(hinoki("trace", "--from", "記録 1.log", cwd=tmp_path))
    assert lanes == {"interrupt 24": (5, 0), "A<&": (30, 100), "idle": (65, 0)}
    assert "A<&" in ElementTree.parse(tmp_path / "trace.svg").getroot().itertext()


@pytest.mark.parametrize("old, new, message", [
    ("trace 1", "trace 2", "log:2: error: this trace has format '2'"),
    ("0000006402000001", "00000064020001", "log:4: error: the event"),
    ("0000006402000001", "0000006402000002", "log:4: error: the event"),
    (" 000003e803000018", "", "log:6: error: the trace has 6 of its 7 events"),
    ("~~ end", "", "stops in the middle"),
    ("~~", "", "there is no trace here"),
])
def test_a_damaged_log(hinoki, tmp_path, old, new, message):
    (tmp_path / "log").write_text(STORED.replace(old, new))
    assert message in hinoki("trace", "--from", "log", cwd=tmp_path, status=1).stderr
