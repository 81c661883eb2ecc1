"""Each part against its data sheet."""
import pytest
from hinoki_bench import BenchError, Crashed


@pytest.fixture
def eeprom(bench, i2c):
    return bench.add_part(kind="24lc256", pull_ups=True, **i2c.pins)


def test_an_eeprom_wraps_in_its_page_and_is_busy_for_5_ms(bench, i2c, eeprom):
    assert i2c.transfer(0x51) is None
    assert i2c.transfer(0x50, b"\x01\x3eabc") == b""
    bench.advance(0.0045)
    assert i2c.transfer(0x50) is None
    bench.advance(0.0005)
    assert i2c.transfer(0x50, b"\x01\x3e", 3) == b"ab\xff"
    assert eeprom.contents[0x100:0x102] == b"c\xff"
    assert eeprom.wear[3:6] == [0, 1, 0]


def test_a_cut_in_the_write_cycle_spoils_the_page(bench, i2c, eeprom):
    i2c.transfer(0x50, bytes(2 + 8))
    bench.cut_power()
    assert eeprom.contents[:8] not in (bytes(8), b"\xff" * 8)
    assert eeprom.contents[64:] == b"\xff" * (32768 - 64)


def test_an_i2c_part_refuses_a_clock_that_is_too_fast(i2c, eeprom):
    i2c.half_bit = 0.2e-6
    with pytest.raises(Crashed, match="takes 400 at most"):
        i2c.transfer(0x50)


def test_a_thermometer_gives_eighths_of_a_degree(bench, i2c):
    sensor = bench.add_part(kind="lm75", celsius=21.5, pull_ups=True, **i2c.pins)
    assert i2c.transfer(0x48, b"\x00", 2) == b"\x15\x80"
    sensor.set(-25)
    assert i2c.transfer(0x48, b"\x00", 2) == b"\xe7\x00"
    assert i2c.transfer(0x48, b"\x03", 2) == b"\x50\x00"


def test_the_test_supplies_an_i2c_part(bench, i2c):
    written = []
    bench.add_i2c_part(address=0x20, read=iter(b"ok").__next__, write=written.append, pull_ups=True,
                       **i2c.pins)
    assert i2c.transfer(0x20, b"\x07\x08", 2) == b"ok"
    assert written == [b"\x07\x08"]


@pytest.mark.parametrize("idle", [0, 1])
def test_a_flash_only_clears_bits_until_it_is_erased(bench, spi, idle):
    flash = bench.add_part(kind="w25q16", **spi.pins)
    assert spi.transfer(b"\x9f", 3, idle) == b"\xef\x40\x15"
    spi.transfer(b"\x02\x00\x10\x00\x00")
    for byte in b"\x0f", b"\x3c":
        spi.transfer(b"\x06")
        spi.transfer(b"\x02\x00\x10\x00" + byte)
        assert spi.transfer(b"\x05", 1) == b"\x03"
        bench.advance(0.001)
    assert spi.transfer(b"\x03\x00\x10\x00", 2, idle) == b"\x0c\xff"
    spi.transfer(b"\x06")
    spi.transfer(b"\x20\x00\x1a\xbc")
    bench.advance(0.045)
    assert (spi.transfer(b"\x05", 1), flash.contents[0x1000], flash.wear[:3]) == (b"\0", 0xFF, [0, 1, 0])


def test_the_test_supplies_an_spi_part(bench, spi):
    bench.add_spi_part(reply=sum, **spi.pins)
    assert spi.transfer(b"\x05\x06", 1) == b"\x0b"


def test_a_button_bounces(bench, wiring):
    bench.add_part(kind="resistor", pin=wiring.spare[0], pull="up")
    button = bench.add_part(kind="button", pin=wiring.spare[0], bounce_ms=3)
    pin = bench.pin(wiring.spare[0])
    button.set(1)
    bench.advance(0.01)
    assert [level for _, level in pin.edges] == [0, 1, 0, 1, 0, 1, 0]
    assert pin.edges[-1][0] - pin.edges[0][0] == pytest.approx(0.003)


def test_a_voltage_ramps_repeats_and_passes_along_a_wire(bench, wiring, tmp_path):
    (tmp_path / "in.csv").write_text("0,0\n1,2\n2,0\n")
    bench.add_part(kind="voltage", pin=wiring.spare[0], csv=str(tmp_path / "in.csv"), ramp=True,
                   repeat=True)
    bench.advance(2.25 - bench.now)
    assert bench.pin(wiring.spare[0]).volts == pytest.approx(0.5, abs=1e-3)
    bench.add_part(kind="wire", to=wiring.spare[1], **{"from": wiring.spare[0]})
    assert bench.pin(wiring.spare[1]).wait_for_volts(2) == pytest.approx(3, abs=1e-3)


SAVED_FORMS = {
    "plain": b"0,0.5\n1,2.5\n",
    "windows": "\ufeff秒,電圧\r\n0,0.5\r\n\r\n1,2.5,\r\n".encode(),
    "shift-jis": '# 入力\n"0", "0.5"\n"1", "2.5"'.encode("cp932"),
    "decimal-comma": b"s;V\r0;0,5\r1,0;2,5\r",
    "tabs": b"0\t5e-1\n+1\t2.5\n",
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_csv_file_is_read_as_spreadsheets_save_it(bench, wiring, tmp_path, form):
    (tmp_path / "my in.csv").write_bytes(SAVED_FORMS[form])
    bench.add_part(kind="voltage", pin=wiring.spare[0], csv=str(tmp_path / "my in.csv"))
    assert bench.pin(wiring.spare[0]).volts == 0.5
    assert bench.pin(wiring.spare[0]).wait_for_volts(2.5) == pytest.approx(1)


def test_a_doubtful_csv_file_is_refused(bench, wiring, tmp_path):
    for pin, (text, message) in zip(wiring.spare, [
            (b"0,1\n1,2,5\n", "this has 3 fields"), (b"1,1\n0,1\n", "the time goes backwards"),
            (b"0,12\n", "the value must be a number from 0"), ("0,1".encode("utf-16"), "UTF-8")]):
        (tmp_path / "in.csv").write_bytes(text)
        with pytest.raises(BenchError, match=message):
            bench.add_part(kind="voltage", pin=pin, csv=str(tmp_path / "in.csv"))


def test_a_cut_changes_only_the_page_that_is_being_written(bench, i2c, eeprom):
    with bench.power_may_fail():
        i2c.transfer(0x50, b"\x00\x40abcd")
    assert eeprom.contents[:64] + eeprom.contents[128:] == b"\xff" * (32768 - 64)
