"""Digital and analogue pins, PWM and capture."""
import random

import pytest
from firmware import E_NOSPT, E_OBJ, E_PAR, E_QOVR, E_RLWAI, E_TMOUT, FOREVER, OK

INPUT, PULL_UP, OUTPUT = range(3)
RISING, FALLING, BOTH = 1, 2, 3


def pulse(bench, pin, *times):
    """Drives the pin high and low in turn."""
    for index, seconds in enumerate(times):
        pin.set(1 - index % 2)
        bench.advance(seconds)


def test_a_pin_drives_reads_and_lets_go(bench, board, wiring):
    name = wiring.plain[0]
    pin = bench.pin(name)
    assert board.gpio_open(name, OUTPUT, True) == OK
    assert pin.level == 1 and 0 not in [level for _, level in pin.edges]
    board.gpio_write(name, 0)
    assert pin.level == 0
    assert board.gpio_close(name) == OK and pin.level is None
    assert board.gpio_open(name, PULL_UP) == OK and pin.level == 1
    pin.set(0)
    assert board.gpio_read(name) == 0


def test_a_pin_that_is_taken_is_refused(board, wiring):
    analogue = wiring.adc[0]
    assert board.gpio_open(wiring.reserved, INPUT) == board.gpio_open(1000, INPUT) == E_PAR
    assert board.adc_open(wiring.plain[0]) == E_NOSPT
    assert board.adc_open(analogue) == OK
    assert board.gpio_open(analogue, INPUT) == board.adc_open(analogue) == E_OBJ
    assert board.gpio_close(analogue) == E_OBJ and board.gpio_configure(analogue, INPUT) == 0
    assert board.adc_close(analogue) == OK and board.adc_read(analogue) == E_OBJ
    assert board.gpio_configure(analogue, INPUT) == 1 and board.adc_open(analogue) == E_OBJ


@pytest.mark.parametrize("edge, count", [(RISING, 3), (FALLING, 2), (BOTH, 5)])
def test_edges_are_counted_for_each_pin(bench, board, wiring, edge, count):
    for name in wiring.any_edge:
        bench.pin(name).set(0)
        assert board.gpio_open(name, INPUT) == board.gpio_watch(name, edge) == OK
    for name, other in wiring.any_edge, reversed(wiring.any_edge):
        pulse(bench, bench.pin(name), *[0.0005] * 5)
        assert board.gpio_wait_edge(other, 0) == E_TMOUT
        assert board.gpio_wait_edge(name, 0) == count
    assert bench.variable("handled_edges") == 2 * 2 * count


def test_some_pins_sense_only_falling_edges(bench, board, wiring):
    for name in wiring.falling_edge:
        pulse(bench, bench.pin(name), 0.001, 0.001, 0.001)
        assert board.gpio_open(name, INPUT) == OK and board.gpio_watch(name, BOTH) == E_NOSPT
        assert board.gpio_watch(name, FALLING) == OK
        pulse(bench, bench.pin(name), *[0.001] * 4)
        assert board.gpio_wait_edge(name, 0) == 2


def test_each_way_that_a_wait_for_an_edge_ends(bench, board, wiring):
    name = wiring.any_edge[0]
    bench.pin(name).set(0)
    assert board.gpio_open(name, INPUT) == board.gpio_watch(name, RISING) == OK
    for end, result in [(lambda: bench.pin(name).set(1), 1), (lambda: board.release(1), E_RLWAI),
                        (lambda: board.gpio_close(name), E_OBJ)]:
        board.begin(1, "gpio_wait_edge", name, FOREVER)
        assert board.is_busy(1)
        end()
        assert board.finish(1) == result


def test_the_converter_reads_each_input(bench, board, wiring):
    first, second = wiring.adc
    assert board.adc_open(first) == board.adc_open(second) == OK
    for share in 0, 0.2501, 0.7, 1:
        bench.pin(first).set_volts(share * wiring.volts)
        bench.pin(second).set_volts((1 - share) * wiring.volts)
        assert board.adc_read(first) == pytest.approx(share * 1024, abs=1)
        assert board.adc_read_millivolts(second) == pytest.approx((1 - share) * wiring.volts * 1000, abs=6)


def test_the_converter_drives_each_output(bench, board, wiring):
    first, second = wiring.dac
    assert board.dac_open(first) == board.dac_open(second) == OK
    assert board.dac_write(first, 64) == board.dac_write_millivolts(second, 2000) == OK
    assert bench.pin(first).volts == pytest.approx(wiring.volts / 4)
    assert bench.pin(second).volts == pytest.approx(2, abs=wiring.volts / 512)
    assert board.dac_write(first, 256) == board.dac_write_millivolts(first, 5001) == E_PAR
    assert board.dac_close(first) == OK and bench.pin(first).level is None


@pytest.mark.parametrize("hertz", [50, 1000, 25000])
def test_two_outputs_have_their_own_waves(bench, board, wiring, hertz):
    for name, rate, part in zip(wiring.pwm, [hertz, 2 * hertz], [1, 7]):
        assert board.pwm_open(name, rate) == board.pwm_set_duty(name, part, 10) == OK
    for name, rate, part in zip(wiring.pwm, [hertz, 2 * hertz], [1, 7]):
        assert bench.pin(name).measure_pulses(over=4 / rate) == pytest.approx(
            (1 / rate, part / 10 / rate), rel=0.002)


def test_the_ends_of_the_range_are_steady_levels(bench, board, wiring):
    name = wiring.pwm[0]
    pin = bench.pin(name)
    assert board.pwm_open(name, 0) == board.pwm_open(name, 7_000_001) == E_PAR
    assert board.pwm_open(name, 1000) == OK
    for part in 0, 1, 2, 1, 0, 2:
        assert board.pwm_set_duty(name, part, 2) == OK
        if part == 1:
            assert pin.measure_pulses(over=0.004) == pytest.approx((0.001, 0.0005), rel=0.002)
        else:
            edges = pin.edges
            bench.advance(0.003)
            assert pin.level == part // 2 and pin.edges == edges
    assert board.pwm_set_duty(name, 3, 2) == board.pwm_set_duty(name, 0, 0) == E_PAR
    assert board.pwm_close(name) == OK and pin.level is None


def test_a_change_of_duty_makes_no_stray_pulse(bench, board, wiring):
    name = wiring.pwm[0]
    pin = bench.pin(name)
    assert board.pwm_open(name, 500) == board.pwm_set_duty(name, 2, 10) == OK
    moments = random.Random(1)
    for part in [8, 2] * 15:
        bench.advance(moments.uniform(0, 0.002))
        board.pwm_set_duty(name, part, 10)
    rises = [time for time, level in pin.edges if level == 1]
    falls = [time for time, level in pin.edges if level == 0 and time > rises[0]]
    assert all(0.00199 < later - earlier < 0.00202 for earlier, later in zip(rises, rises[1:]))
    widths = [fall - rise for rise, fall in zip(rises, falls)]
    assert all(0.00039 < width < 0.00162 for width in widths)
    assert any(0.0005 < width < 0.0015 for width in widths)


def test_the_spare_timer_serves_one_user_at_a_time(bench, board, wiring):
    first, second = wiring.pwm
    assert board.pwm_open(first, 1000) == OK and board.spare_timer_start() == 1
    assert board.pwm_open(second, 1000) == OK and board.spare_timer_start() == 0
    assert board.pwm_close(second) == OK and board.spare_timer_start() == 1


@pytest.mark.parametrize("high, low", [(0.00011, 0.00011), (0.0015, 0.0185), (0.3, 0.05)])
def test_a_pulse_is_measured(bench, board, wiring, high, low):
    pin = bench.pin(wiring.capture)
    pin.set(0)
    assert board.capture_open(wiring.capture) == OK
    assert board.capture_measure(wiring.capture, 5) == E_TMOUT
    board.begin(1, "capture_measure", wiring.capture, 1000)
    bench.advance(0.02)
    pulse(bench, pin, high, low, 0.001)
    assert board.finish(1) == OK
    (rise, _), (fall, _), (again, _) = pin.edges[-3:]
    assert board.numbers == pytest.approx(((again - rise) * 1e6, (fall - rise) * 1e6), abs=1.1)


@pytest.mark.parametrize("hertz, part", [(1000, 1), (1000, 499), (19000, 250), (77000, 250), (200000, 400)])
def test_a_signal_that_is_too_fast_is_not_mistaken(bench, board, wiring, hertz, part):
    source = wiring.pwm[0]
    bench.add_part(kind="wire", to=wiring.capture, **{"from": source})
    assert board.pwm_open(source, hertz) == board.pwm_set_duty(source, part, 500) == OK
    assert board.capture_open(wiring.capture) == OK
    assert {board.capture_measure(wiring.capture, 100) for _ in range(8)} == {E_QOVR}
