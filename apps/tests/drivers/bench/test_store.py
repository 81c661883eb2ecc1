"""Block devices, and the settings store on each."""
import random
import struct
import zlib

import pytest
from firmware import E_NOEXS, E_NOMEM, E_NOSPT, E_OBJ, E_PAR, E_SYS, OK


class Memory:
    def __init__(self, bench, board, wiring, kind):
        self.bench, self.board = bench, board
        self.blocks = 0
        if kind == "own":
            if wiring.get("eeprom"):
                assert board.storage_open() == E_NOEXS
                bench.add_part(kind="24lc256", **wiring.eeprom)
            self.opening = ["storage_open"]
        elif kind == "24lc32":
            sda, scl = wiring.plain[:2]
            bench.add_part(kind=kind, sda=sda, scl=scl, pull_ups=True)
            self.opening = ["eeprom_open", sda, scl, 400_000, 0x50, 4096]
        else:
            pins = [*wiring.get("own_spi", {"pins": wiring.plain[1:4]})["pins"], wiring.plain[0]]
            bench.add_part(kind=kind, **dict(zip(["sck", "mosi", "miso", "cs"], pins)))
            self.opening = ["spi_flash_open", *pins, 4_000_000, 3]
            self.blocks = 3
        self.open()
        board.block_shape()
        self.block_size, self.block_count, self.unit = board.numbers

    def open(self):
        assert getattr(self.board, self.opening[0])(*self.opening[1:]) == OK
        assert self.board.store_open(self.blocks) == OK

    def restart(self):
        self.bench.cut_power()
        self.after_cut()

    def after_cut(self):
        self.board.await_start()
        self.open()

    def values(self, keys):
        return {key: self.board.data for key in keys if self.board.store_get(key, 255) != E_NOEXS}

    def state(self):
        assert self.board.store_state() == OK
        return dict(zip(["keys", "used", "most", "generation", "damaged"], self.board.numbers))

    def span(self, size):
        alignment = max(self.unit, 4)
        return -(-(8 + size) // alignment) * alignment


@pytest.fixture(params=["own", "24lc32", "w25q80"])
def memory(request, bench, board, wiring):
    return Memory(bench, board, wiring, request.param)


@pytest.fixture
def eeprom(bench, board, wiring):
    return Memory(bench, board, wiring, "24lc32")


def test_a_device_is_programmed_read_and_erased(board, memory):
    end = memory.block_size * memory.block_count
    edge, data = end - memory.block_size, bytes(range(memory.unit + 128))
    assert board.block_program(edge - 128, data) == OK
    assert board.block_read(edge - 129, len(data) + 1) == OK and board.data == b"\xff" + data
    assert board.block_erase(memory.block_count - 1) == OK
    assert board.block_read(edge - 1, 3) == OK and board.data == b"\x7f\xff\xff"
    assert board.block_read(end, 1) == board.block_read(-1, 2) == E_PAR
    assert board.block_erase(memory.block_count) == E_PAR
    assert memory.unit == 1 or board.block_program(1, bytes(memory.unit)) == E_PAR


def test_an_absent_chip_is_reported_and_its_pins_stay_free(board, wiring):
    pins = wiring.plain[:4]
    assert board.store_get(1, 9) == E_OBJ
    assert board.eeprom_open(*pins[:2], 100_000, 0x50, 4096) == E_NOEXS
    assert board.spi_flash_open(*pins, 100_000) == E_NOEXS
    assert [board.gpio_open(pin, 0) for pin in pins] == [OK] * 4


def test_the_store_agrees_with_a_dictionary(board, memory):
    choices, expected = random.Random(1), {}
    keys = [0, 1, 2, 0xFFFF]
    for step in range(24):
        key = choices.choice(keys)
        if step % 5 == 4:
            assert board.store_remove(key) == (OK if expected.pop(key, None) else E_NOEXS)
        else:
            expected[key] = choices.choice([b"\xff" * 255, bytes(1), choices.randbytes(200)])
            assert board.store_set(key, expected[key]) == OK
    assert memory.values(keys) == expected
    memory.restart()
    assert memory.values(keys) == expected and memory.state()["damaged"] == 0
    assert board.store_set(1, b"") == board.store_set(1, bytes(256)) == E_PAR
    assert board.store_set(1, b"long") == OK and board.store_get(1, 3) == E_PAR
    assert board.store_clear() == OK
    memory.restart()
    assert memory.values(keys) == {}


def test_a_full_store_still_takes_changes(board, eeprom):
    count = eeprom.state()["most"] // eeprom.span(255)
    assert [board.store_count_up(key, 1, 2, 255) for key in range(count + 1)] == [OK] * count + [E_NOMEM]
    assert board.store_count_up(0, 2, 3, 255) == board.store_remove(1) == OK
    eeprom.restart()
    assert eeprom.values(range(3)) == {0: b"\2" * 255, 2: b"\1" * 255}


def test_wear_is_spread_and_an_equal_value_causes_none(bench, board, eeprom):
    assert board.store_count_up(1, 0, 4 * 63, 4) == OK
    wear = bench.part("24lc32").wear
    assert set(wear) == {2}
    assert board.store_count_up(1, 4 * 63 - 1, 4 * 63, 4) == OK and bench.part("24lc32").wear == wear


def header(version=1, generation=7):
    fields = b"HKST" + struct.pack("<HHII", version, 32, 2048, generation)
    return (fields + struct.pack("<I", zlib.crc32(fields))).ljust(32, b"\xff")


def record(key, value, generation=7):
    fields = struct.pack("<HBB", key, len(value), generation % 256)
    return (fields + struct.pack("<I", zlib.crc32(fields + value, generation)) + value).ljust(32, b"\xff")


def test_format_1_is_read_and_written_as_the_manual_says(bench, board, eeprom):
    bank = header() + record(1, b"old") + record(2, b"gone") + record(1, b"new") + record(2, b"")
    assert board.block_program(2048, bank + record(3, b"stale", 5)) == OK
    assert board.block_program(0, header(generation=6) + record(4, b"older", 6)) == OK
    eeprom.restart()
    assert eeprom.values(range(5)) == {1: b"new"}
    assert board.store_set(9, b"nine") == OK
    assert bench.part("24lc32").contents[2048:].startswith(bank + record(9, b"nine"))
    assert board.block_program(0, header(version=2)) == OK and board.store_open() == E_NOSPT


def test_a_record_that_has_gone_bad_hides_no_other(board, eeprom):
    for key in range(3):
        assert board.store_set(key, b"value") == OK
    assert board.block_program(64, record(1, b"value", 1).replace(b"v", b"w")) == OK
    assert board.store_get(1, 9) == E_SYS
    eeprom.restart()
    assert eeprom.values(range(3)) == {0: b"value", 2: b"value"} and eeprom.state()["damaged"] == 1


def test_a_move_that_was_cut_short_brings_nothing_back(board, eeprom):
    assert board.store_set(1, b"kept") == OK
    assert board.block_program(2048 + 32, record(1, b"kept", 2) + record(2, b"removed since", 2)) == OK
    assert board.store_clear() == OK
    eeprom.restart()
    assert eeprom.values(range(3)) == {}


def test_a_task_may_be_terminated_in_a_write(bench, board, memory):
    assert board.store_set(2, b"other") == OK
    for late in range(5):
        board.begin(1, "store_count_up", 1, 0, 100000, 150)
        bench.advance(0.15 + late * 0.0013)
        assert board.terminate(1) == OK
        values = memory.values([1, 2])
        assert values[2] == b"other" and values.get(1) in (None, b"after", values.get(1, b"")[:1] * 150)
        assert board.store_set(1, b"after") == OK
    memory.restart()
    assert memory.values([1, 2]) == {1: b"after", 2: b"other"}


def fill_bank(board, memory):
    """Leaves no room for another value of 8 bytes. In a ring of two, the next bank has been used."""
    assert board.store_set(3, b"cleared") == board.store_clear() == OK
    assert board.store_set(2, b"other") == board.store_set(3, b"third") == OK
    room = memory.state()["most"] - 2 * memory.span(5) - memory.span(8)
    big = room // memory.span(255)
    assert board.store_count_up(1, 0, big, 255) == OK
    assert board.store_count_up(1, 0, (room - big * memory.span(255)) // memory.span(8), 8) == OK
    assert board.store_set(1, b"previous") == OK
    return {1: b"previous", 2: b"other", 3: b"third"}


@pytest.mark.parametrize("work", ["first", "append", "remove", "move", "clear"])
def test_a_power_cut_leaves_the_old_or_the_new(bench, board, memory, work):
    old = {}
    if work == "move":
        old = fill_bank(board, memory)
    elif work != "first":
        old = {1: b"previous", 2: b"other"}
        assert [board.store_set(*item) for item in old.items()] == [OK, OK]
    new = {"remove": {2: b"other"}, "clear": {}}.get(work, {**old, 1: b"the next"})
    generation = memory.state()["generation"]
    with bench.power_may_fail() as cut:
        assert OK == (board.store_remove(1) if work == "remove" else
                      board.store_clear() if work == "clear" else board.store_set(1, new[1]))
    if cut.happened:
        memory.after_cut()
    else:
        assert memory.state()["generation"] == generation + (work in ("first", "move", "clear"))
    found = memory.values([1, 2, 3])
    assert found == new or cut.happened and found == old
    assert board.store_set(4, b"later") == OK
    memory.restart()
    assert memory.values([1, 2, 3, 4]) == {**found, 4: b"later"}
