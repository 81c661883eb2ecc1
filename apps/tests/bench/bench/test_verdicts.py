"""Tests that must not pass. The last one passes until it is swept."""


def test_wrongly_expects(bench, wiring):
    bench.pin(wiring.input).set(1)
    bench.console.send("i")
    bench.console.expect("low")


def test_wrongly_crashes(bench, wiring):
    bench.console.send("c")
    bench.advance(1)


def test_wrongly_resets(bench, wiring):
    bench.console.send("r")
    bench.console.expect("ready")


def test_wrongly_exits(bench, wiring):
    bench.console.send("x")
    bench.advance(1)


def test_overwrites_in_place(bench, i2c):
    eeprom = bench.add_part(kind="24lc256", pull_ups=True, **i2c.pins)
    with bench.power_may_fail():
        i2c.transfer(0x50, b"\x00\x00abcd")
    assert eeprom.contents[:4] in (b"abcd", b"\xff" * 4)
