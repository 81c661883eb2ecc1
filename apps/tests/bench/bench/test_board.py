"""What a test can do to the board itself."""
import re

import pytest
from hinoki_bench import BenchError, Crashed, Missed


def order(bench, letter):
    bench.console.send(letter)
    return bench.console.expect("done\r\n").removesuffix(b"done\r\n").strip().decode()


def test_the_console_answers(bench, wiring):
    bench.console.send("ii")
    assert bench.console.expect(re.compile(r"(low\s+done\s+){2}")).count(b"low") == 2
    assert bench.variable("orders") == 2
    with pytest.raises(Missed, match="expected 'never' on console within 0.01 s"):
        bench.console.expect("never", within=0.01)


def test_time_passes_only_while_the_test_waits(bench, wiring):
    start = bench.now
    bench.advance(2.5)
    assert bench.now - start == pytest.approx(2.5, abs=1e-5)


def test_a_second_port_runs_at_its_rate(bench, wiring):
    if not wiring.second_port:
        pytest.skip("the board has one port")
    bench.advance(0.01)
    port = bench.serial(wiring.second_port, baud=wiring.baud)
    port.send(b"\x00\x10\x20\x30\xfe")
    assert port.read(5) == b"\x01\x11\x21\x31\xff"
    assert port.timed[4][0] - port.timed[0][0] == pytest.approx(40 / wiring.baud, rel=0.1)
    port.expect_silence(0.01)
    bench.serial(wiring.second_port, baud=wiring.baud / 2).send(b"a")
    with pytest.raises(Crashed, match="wrong baud rate"):
        bench.advance(0.01)


def test_an_input_follows_its_part_and_then_the_test(bench, wiring):
    assert order(bench, "i") == "low"
    bench.part("level").set(1)
    assert order(bench, "i") == "high"
    bench.pin(wiring.input).set_volts(0.4)
    assert order(bench, "i") == "low"
    assert bench.pin(wiring.input).volts == 0.4


def test_pulses_are_awaited_and_measured(bench, wiring):
    output = bench.pin(wiring.output)
    bench.console.send("p")
    assert output.wait_for(1) == output.edges[0][0]
    bench.advance(0.002)
    assert output.measure_pulses(over=0.02) == pytest.approx((0.004, 0.001), rel=0.03)
    bench.console.expect("done")
    assert [level for _, level in output.edges] == [1, 0] * 8
    with pytest.raises(Missed, match="but it is low"):
        output.wait_for(1, within=0.05)


def test_a_function_follows_a_pin_at_once(bench, wiring):
    output, copy = bench.pin(wiring.output), bench.pin(wiring.spare[0])
    copy.set(1)
    bench.advance(0.001)
    output.on_change(lambda level: copy.set(not level))
    order(bench, "p")
    assert copy.edges[-16:] == [(time, 1 - level) for time, level in output.edges]


def test_a_short_circuit_is_a_crash(bench, wiring):
    bench.pin(wiring.output).set(1)
    with pytest.raises(Crashed, match="short circuit"):
        bench.advance(0.001)


def test_the_test_supplies_a_register(bench, wiring):
    written = []
    bench.add_register(int(wiring.register, 16), read=lambda: 41, write=written.append)
    order(bench, "g")
    assert written == [42]


def test_a_mistake_in_such_a_function_reaches_the_test(bench, wiring):
    bench.add_register(int(wiring.register, 16), read=lambda: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        order(bench, "g")


def test_a_reset_keeps_ram_and_a_power_cut_does_not(bench, wiring):
    order(bench, "k")
    bench.console.send("r")
    bench.expect_reset()
    bench.console.expect("ready")
    assert (bench.variable("kept"), bench.variable("orders")) == (77, 0)
    bench.cut_power()
    bench.console.expect("ready")
    assert bench.variable("kept") != 77


def test_the_end_can_be_expected(bench, wiring):
    bench.console.send("x")
    assert bench.expect_exit() == 3
    bench.cut_power()
    bench.console.expect("ready")
    bench.console.send("c")
    assert "in obey" in bench.expect_crash()


def test_mistaken_names_get_their_nearest_match(bench, wiring):
    with pytest.raises(BenchError, match=f"did you mean '{wiring.input}'"):
        bench.pin(wiring.input.lower())
    with pytest.raises(BenchError, match="did you mean 'level'"):
        bench.part("levl").set(1)
    with pytest.raises(BenchError, match="no serial port 9"):
        bench.serial(9)
