"""I2C and SPI."""
import pytest
from firmware import E_NOEXS, E_OBJ, E_PAR, E_SYS, E_TMOUT, FOREVER, OK

SENSOR, EEPROM = 0x48, 0x50


@pytest.fixture(params=[20_000, 100_000, 400_000])
def any_i2c(request, bench, board, wiring):
    return open_i2c(bench, board, wiring, request.param)


@pytest.fixture(params=[20_000, 100_000])
def i2c(request, bench, board, wiring):
    """At the lower rate, no board uses a controller."""
    return open_i2c(bench, board, wiring, request.param)


def open_i2c(bench, board, wiring, hertz):
    sda, scl = wiring.plain[:2]
    bench.add_part(kind="lm75", sda=sda, scl=scl, celsius=-10.5, pull_ups=True)
    bench.add_part(kind="24lc256", sda=sda, scl=scl)
    assert board.i2c_open(sda, scl, hertz) == OK
    return sda, scl, hertz


def reads_the_sensor(board, i2c):
    return board.i2c_transfer(*i2c, SENSOR, 2, 100, b"\0") == OK and board.data == b"\xf5\x80"


def test_a_device_is_written_and_read_no_faster_than_asked(bench, board, any_i2c):
    clock = bench.pin(any_i2c[1])
    assert reads_the_sensor(board, any_i2c)
    rises = [time for time, level in clock.edges if level == 1]
    assert min(later - earlier for earlier, later in zip(rises, rises[1:])) >= 0.97 / any_i2c[2]
    assert board.i2c_transfer(*any_i2c, EEPROM, 0, 100, b"\0\x10abc") == OK
    bench.advance(0.005)
    assert board.i2c_transfer(*any_i2c, EEPROM, 0, 100, b"\0\x10") == OK
    for expected in b"a", b"bc\xff":
        assert board.i2c_transfer(*any_i2c, EEPROM, len(expected), 100) == OK
        assert board.data == expected


def test_an_absent_device_is_told_from_a_present_one(board, i2c):
    assert board.i2c_transfer(*i2c, SENSOR, 0, 0) == OK
    for count, data in (0, b""), (2, b""), (0, b"x"), (1, b"x"):
        assert board.i2c_transfer(*i2c, 0x20, count, FOREVER, data) == E_NOEXS
    assert board.i2c_transfer(*i2c, 0x90, 0, 0) == E_PAR
    assert reads_the_sensor(board, i2c)


def test_a_bus_is_shared_until_its_last_user_closes_it(board, i2c):
    sda, scl, hertz = i2c
    assert board.i2c_open(scl, sda, hertz) == board.gpio_open(sda, 0) == E_OBJ
    assert board.i2c_open(*i2c) == board.i2c_close(*i2c) == OK and reads_the_sensor(board, i2c)
    assert board.i2c_close(*i2c) == board.gpio_open(sda, 0) == OK
    assert board.i2c_transfer(*i2c, SENSOR, 0, 0) == E_OBJ


def test_a_held_clock_is_waited_for_but_not_for_ever(bench, board, i2c):
    clock = bench.pin(i2c[1])
    board.begin(1, "i2c_transfer", *i2c, EEPROM, 40, FOREVER, b"\0\0")
    bench.wait_until(lambda: len(clock.edges) > 100 and clock.level == 0, every=3e-5)
    clock.set(0)
    assert board.is_busy(1)
    clock.release()
    assert board.finish(1) == OK and board.data == b"\xff" * 40
    clock.set(0)
    start = bench.now
    assert board.i2c_transfer(*i2c, SENSOR, 2, FOREVER) == E_TMOUT and bench.now - start < 0.6
    clock.release()
    assert reads_the_sensor(board, i2c)


def test_a_stuck_data_line_is_clocked_free_or_reported(bench, board, i2c):
    data, clock = map(bench.pin, i2c[:2])
    data.set(0)
    assert board.i2c_transfer(*i2c, SENSOR, 2, FOREVER) == E_SYS
    falls = []

    def let_go_at_the_fifth(level):
        falls.extend([level] * (level == 0))
        if len(falls) == 5:
            data.release()

    clock.on_change(let_go_at_the_fifth)
    assert reads_the_sensor(board, i2c)


@pytest.mark.parametrize("count, data", [(290, b"\0\0"), (0, bytes(290))], ids=["read", "write"])
def test_a_task_may_be_terminated_in_a_transfer(bench, board, i2c, count, data):
    assert board.i2c_transfer(*i2c, EEPROM, 0, 100, bytes(2) + b"\x01" * 64) == OK
    bench.advance(0.01)
    before = bench.part("24lc256").contents
    clock = bench.pin(i2c[1])
    for late in range(4):
        start = len(clock.edges)
        board.begin(1, "i2c_transfer", *i2c, EEPROM, count, FOREVER, data)
        bench.wait_until(lambda: len(clock.edges) > start + 40 + 5 * late)
        assert board.terminate(1) == OK
        assert reads_the_sensor(board, i2c)
    bench.advance(0.01)
    assert bench.part("24lc256").contents == before


def test_tasks_take_turns_on_a_bus(bench, board, i2c):
    clock = bench.pin(i2c[1])
    board.begin(1, "i2c_transfer", *i2c, EEPROM, 290, FOREVER, b"\0\0")
    bench.wait_until(lambda: clock.edges)
    assert board.i2c_transfer(*i2c, SENSOR, 2, 0) == E_TMOUT
    board.begin(2, "i2c_transfer", *i2c, SENSOR, 2, FOREVER)
    assert board.finish(1) == OK and board.data == b"\xff" * 290
    assert board.finish(2) == OK and board.data == b"\xf5\x80"


def add_spi_echo(bench, pins, mode):
    """It answers each byte with one more than the last. Gives the list of what each transfer sent."""
    transfers = []

    def reply(received):
        transfers[-1 if received else len(transfers):] = [received]
        return received[-1] + 1 if received else 0x5A

    bench.add_spi_part(*pins, reply=reply, mode=mode)
    return transfers


@pytest.mark.parametrize("mode", range(4))
@pytest.mark.parametrize("own", [False, True], ids=["pins", "controller"])
def test_each_spi_mode(bench, board, wiring, mode, own):
    pins = [*(wiring.own_spi["pins"] if own else wiring.plain[1:4]), wiring.plain[0]]
    hertz = 1_000_000 if own else 50_000
    transfers = add_spi_echo(bench, pins, mode)
    clock = bench.pin(pins[0])
    assert board.spi_open(*pins, hertz, mode) == OK
    assert board.spi_transfer(*pins, hertz, mode, False, 10, b"\x01\x80\xc5") == OK
    assert board.data == b"\x5a\x02\x81" and clock.level == mode // 2
    assert board.spi_transfer(*pins, hertz, mode, True, 10, b"\x01\x00") == OK
    assert board.data == b"\x5a\x81" and transfers == [b"\x01\x80\xc5", b"\x80\x00"]
    times = [time for time, _ in clock.edges[-16:]]
    period = min(later - earlier for earlier, later in zip(times, times[2:]))
    assert period >= 0.999 / hertz
    if own and mode in wiring.own_spi["modes"]:
        assert period == pytest.approx(1 / hertz)


@pytest.mark.parametrize("own", [False, True], ids=["pins", "controller"])
def test_a_terminated_task_leaves_no_device_selected(bench, board, wiring, own):
    bus = wiring.own_spi["pins"] if own else wiring.plain[2:5]
    first, second = ([*bus, cs, 125_000 if own else 10_000, 3, False] for cs in wiring.plain[:2])
    add_spi_echo(bench, first[:4], 3)
    transfers = add_spi_echo(bench, second[:4], 3)
    assert board.spi_open(*first) == board.spi_open(*second) == OK and board.spi_open(*first) == E_OBJ
    board.begin(1, "spi_transfer", *first, FOREVER, bytes(290))
    bench.pin(first[3]).wait_for(0)
    assert board.terminate(1) == OK and bench.pin(first[3]).level == 0
    assert board.spi_transfer(*second, 0, b"ab") == OK and board.data == b"\x5ab"
    assert transfers == [b"ab"] and bench.pin(first[3]).level == 1
    assert board.spi_close(*first) == OK and board.gpio_open(bus[0], 0) == E_OBJ
    assert board.spi_close(*second) == board.gpio_open(bus[0], 0) == OK
