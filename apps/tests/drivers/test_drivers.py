"""Runs the tests in bench/, and has sigrok's decoders judge what the drivers put on the pins."""
import subprocess
import tomllib
import types
from pathlib import Path

import pytest

HERE = Path(__file__).parent
pytestmark = pytest.mark.board_has("settings.storage_size")


@pytest.fixture(scope="session")
def app(build_app):
    return build_app(HERE)


def test_on_the_bench(hinoki, app):
    hinoki("test", app.folder, "--board", app.board, "--timeout", 600)


@pytest.mark.long
def test_the_store_loses_nothing_at_any_cut(hinoki, app):
    print(hinoki("test", app.folder, "--board", app.board, "--timeout", 600, "--sweep",
                 "--filter", "*power_cut*").stdout)


@pytest.fixture
def wiring(board):
    return types.SimpleNamespace(**tomllib.loads((HERE / "bench/wiring.toml").read_text())[board])


@pytest.fixture
def record(hinoki, app, wiring, tmp_path):
    """Makes calls as bench/firmware.py does. Gives a function that decodes the pins into
    (start, end, text), with the times in seconds."""
    def number(argument):
        port = next((port for port in wiring.ports if str(argument).startswith(port)), None)
        return wiring.ports[port] + int(argument.removeprefix(port)) if port else argument

    def line(name, *arguments):
        numbers = "".join(f" {number(each)}" for each in arguments if not isinstance(each, bytes))
        return f"0 {name}{numbers}:{b''.join(x for x in arguments if isinstance(x, bytes)).hex()}\n"

    def decode(decoder, rows):
        command = ["sigrok-cli", "-I", "vcd", "-i", tmp_path / "pins.vcd"]
        facts = subprocess.check_output([*command, "--show"], text=True)
        rate = int(facts.split("Samplerate: ")[1].split()[0])
        output = subprocess.check_output(
            [*command, "-P", decoder, "-A", rows, "--protocol-decoder-samplenum"], text=True)
        found = (row.split(" ", 2) for row in output.splitlines())
        return [(*(int(sample) / rate for sample in span.split("-")), text) for span, _, text in found]

    def run(calls, **part):
        keys = "".join(f'{key} = "{value}"\n' for key, value in part.items())
        (tmp_path / "hinoki.toml").write_text("format = 1\n" + (f"[[part]]\n{keys}" if part else ""))
        result = hinoki("sim", app.elf, "--parts", tmp_path, "--for", 0.08, "--vcd",
                        tmp_path / "pins.vcd", input="".join(line(*call) for call in calls))
        assert len(result.lines) == 1 + len(calls) and "=-" not in result.stdout, result
        return decode
    return run


def texts(annotations):
    return [text for _, _, text in annotations]


def shortest(annotations):
    return min(end - start for start, end, _ in annotations)


def test_sigrok_decodes_i2c(record, wiring):
    sda, scl = wiring.plain[:2]
    bus = sda, scl, 100_000
    decode = record([("i2c_open", *bus), ("i2c_transfer", *bus, 0x48, 2, 10, b"\0")],
                    kind="lm75", sda=sda, scl=scl)
    decoder = f"i2c:sda={sda}:scl={scl}"
    assert texts(sorted(decode(decoder, "i2c=addr-data:warnings"))) == [
        "Start", "Address write: 48", "Write", "ACK", "Data write: 00", "ACK", "Start repeat",
        "Address read: 48", "Read", "ACK", "Data read: 19", "ACK", "Data read: 00", "NACK", "Stop"]
    assert 0.97e-5 <= shortest(decode(decoder, "i2c=bits")) < 6e-5


@pytest.mark.parametrize("mode", [0, 3])
def test_sigrok_decodes_spi(record, wiring, mode):
    own = getattr(wiring, "own_spi", {"pins": wiring.plain[1:4], "modes": []})
    pins = [*own["pins"], wiring.plain[0]]
    device = *pins, 500_000, mode, 0
    decode = record([("spi_open", *device), ("spi_transfer", *device, 10, b"\x9f\1\2\3")],
                    kind="w25q32", **dict(zip(["sck", "mosi", "miso", "cs"], pins)))
    decoder = "spi:clk={}:mosi={}:miso={}:cs={}".format(*pins) + f":cpol={mode // 2}:cpha={mode % 2}"
    assert texts(decode(decoder, "spi=mosi-data")) == ["9F", "01", "02", "03"]
    assert texts(decode(decoder, "spi=miso-data"))[1:] == ["EF", "40", "16"]
    bit = shortest(decode(decoder, "spi=mosi-bits"))
    assert bit == pytest.approx(2e-6, rel=0.06) if mode in own["modes"] else 2e-6 <= bit < 6e-5


def test_sigrok_decodes_a_uart(record, wiring):
    line = getattr(wiring, "line", None) or pytest.skip("the board has only the console")
    decode = record([("serial_open", line["port"], 9600, 1), ("serial_write", line["port"], 0, b"\1\xfe3")])
    found = sorted(decode(f"uart:rx={line['tx']}:baudrate=9600:parity=even",
                          "uart=rx-data:rx-parity-err:rx-warnings"))
    assert texts(found) == ["01", "FE", "33"]
    assert found[2][0] - found[0][0] == pytest.approx(2 * 11 / 9600, rel=0.005)


def test_sigrok_decodes_pwm(record, wiring):
    pin = (getattr(wiring, "pwm", None) or pytest.skip("the board has no PWM"))[0]
    decode = record([("pwm_open", pin, 2000), ("pwm_set_duty", pin, 3, 10)])
    found = decode(f"pwm:data={pin}", "pwm=duty-cycle")[2:]
    assert len(found) > 50
    for start, end, duty in found:
        assert (end - start, float(duty.rstrip("%"))) == pytest.approx((0.0005, 30), rel=0.001)
