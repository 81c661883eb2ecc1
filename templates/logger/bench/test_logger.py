import pytest


def test_the_shell_shows_the_sensor(bench, shell, wiring):
    bench.part("sensor").set(wiring.full_scale / 2)
    bench.advance(0.2)
    assert shell.ask("read") == [f"sample 512 ({wiring.full_scale * 500:.0f} mV)"]


def test_the_output_follows_the_sensor(bench, shell, wiring):
    if not wiring.output:
        pytest.skip("this board has no PWM")
    for share in 0.1, 0.8:
        bench.part("sensor").set(share * wiring.full_scale)
        bench.advance(0.2)
        period, high = bench.pin(wiring.output).measure_pulses(over=0.01)
        assert period == pytest.approx(0.001, rel=0.001)
        assert high / period == pytest.approx(share, abs=0.002)


def test_samples_come_at_the_period(bench, shell):
    def count():
        return int(shell.ask("log")[0].split(":")[0])

    assert shell.ask("set period 250") == ["saved"]
    bench.advance(4)
    start, first = bench.now, count()
    bench.advance(start + 5 - bench.now)
    assert count() - first == 20


def test_bad_commands_change_nothing(shell):
    for value in "9", "10001", "20x", "-1", "":
        assert shell.ask(f"set period {value}") == ["period is from 10 to 10000"]
    assert shell.ask("set colour 3") == ["there is no such setting"]
    assert shell.ask(" " * 63 + "set period 20") == ["that line is too long"]
    assert shell.ask("settings")[:2] == ["period 100", "address 1"]


def test_a_setting_outlasts_a_power_cut(bench, shell):
    """With --sweep, the power also fails in each write."""
    assert shell.ask("set address 7") == ["saved"]
    with bench.power_may_fail() as cut:
        assert shell.ask("set period 20") == ["saved"]
    if not cut.happened:
        bench.cut_power()
    shell.await_start()
    period, address = shell.ask("settings")[:2]
    assert address == "address 7"
    assert period == "period 20" or cut.happened and period == "period 100"


def test_modbus_gives_the_latest_sample(bench, modbus, wiring):
    assert modbus.ask(4, 0, 1) == [256]
    bench.part("sensor").set(wiring.full_scale)
    bench.advance(0.2)
    assert modbus.ask(4, 0, 1) == [1023]


def test_modbus_changes_a_setting(modbus, shell):
    assert modbus.ask(6, 1, 42) == [1, 42]
    assert modbus.ask(3, 0, 2, address=42) == [100, 42]
    assert shell.ask("settings")[:2] == ["period 100", "address 42"]


def test_modbus_refuses_what_it_lacks(modbus):
    assert modbus.ask(1, 0, 1) == 1
    assert modbus.ask(4, 19, 2) == modbus.ask(6, 99, 1) == 2
    assert modbus.ask(4, 0, 126) == modbus.ask(6, 0, 5) == 3


def test_modbus_ignores_noise_and_other_slaves(modbus):
    request = modbus.frame(4, 0, 1)
    for noise in modbus.frame(4, 0, 1, address=2), request[:-1] + b"?", request[:4], request[4:]:
        modbus.port.send(noise)
        modbus.port.expect_silence(0.05)
    assert modbus.ask(4, 0, 1) == [256]


def test_the_line_is_driven_only_for_the_reply(bench, modbus, wiring):
    character = 11 / 9600
    enable = bench.pin(wiring.direction)
    request_end = bench.now + 8 * character
    modbus.ask(4, 0, 1)
    enable.wait_for(0)
    (rise, _), (fall, _) = enable.edges
    assert rise - request_end >= 3.5 * character
    assert fall - rise == pytest.approx(7 * character, abs=0.0003)
