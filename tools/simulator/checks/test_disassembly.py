"""Compares our decoders with binutils' disassembler."""
import random
import re

import pytest

from bare_cpu import ARMV6M, H8, SH3, bare_run, output_of

BYTE_BRANCHES = {*range(0x40, 0x50), 0x55}


def ours(cpu, code, stride, folder):
    (folder / "code").write_bytes(code)
    lines = output_of(bare_run(), cpu.name, "decode", folder / "code", str(stride)).decode()
    return [(int(length), text) for length, text in re.findall(r"(\d+) (.*)", lines)]


def theirs(cpu, code, folder, *options):
    (folder / "code").write_bytes(code)
    listing = output_of(cpu.tool("objdump"), "-Dz", "-b", "binary", "--no-show-raw-insn", *options,
                        folder / "code").decode()
    return {int(address, 16): " ".join(re.sub(r"\s(!|;|@ ).*", "", text).split())
            for address, text in re.findall(r"^ *([0-9a-f]+):\t(.*)", listing, re.MULTILINE)}


@pytest.mark.board_has("arch", "sh3")
def test_every_sh_opcode(board, tmp_path):
    code = b"".join(opcode.to_bytes(2, "little") for opcode in range(0x10000))
    listing = theirs(SH3, code, tmp_path, "-m", "sh3", "-EL")
    assert [text for _, text in ours(SH3, code, 2, tmp_path)] == list(listing.values())


def h8_meaning(text):
    """Leaves out what is a matter of style: sizes, radix, and how a short number is extended."""
    text = re.sub(r"@0xffff(\w\w):8", r"@0x\1:8", text)
    text = re.sub(r"(?:\.[+-]?|(?<=@@))\d+ \((\w+)\)", r"\1", text)
    text = re.sub(r"^(\w+)\.[bwl]\b|:\d+", r"\1", text)
    return re.sub(r"(?<=[ ,#@(])-?(0x[0-9a-f]+|\d+)", lambda n: hex(int(n[0], 0) & 0xFFFF), text)


@pytest.mark.board_has("arch", "h8300h")
def test_h8_instructions(board, tmp_path):
    """Only one way round: binutils also knows the instructions of later chips."""
    rng = random.Random(1)
    starts = [bytes([first, second]) for first in range(256) for second in range(256)
              if first < 0x20 or 0x50 <= first < 0x80 or second % 16 == first % 16]
    for prefix in "0100 0140 01c0 01d0 01f0 7810 01007820 01407830 7c40 7d50 7e12 7f34".split():
        starts += [bytes.fromhex(prefix) + bytes([third, fourth])
                   for third in range(0x50, 0x78) for fourth in range(256)]
    starts += [bytes.fromhex("7b5c598f"), bytes.fromhex("7bd4598f")]
    # binutils refuses a branch to an odd address.
    starts = [start for start in starts if not (start[0] in BYTE_BRANCHES and start[1] % 2)]
    candidates = [(start + bytes(rng.randrange(0, 256, 2) for _ in range(8)))[:10]
                  for start in starts]
    decoded = ours(H8, b"".join(candidates), 10, tmp_path)
    defined = [each[:length] for each, (length, text) in zip(candidates, decoded)
               if not text.startswith(".word")]
    assert len(defined) > 15_000

    # An instruction whose length we had wrong would put the two listings out of step.
    code = b"".join(defined)
    everywhere = ours(H8, code, 2, tmp_path)
    listing = theirs(H8, code, tmp_path, "-m", "h8300h")
    assert len(listing) == len(defined)
    assert [(everywhere[address // 2][1], text) for address, text in listing.items()
            if h8_meaning(everywhere[address // 2][1]) != h8_meaning(text)] == []


def thumb_listings(encodings, folder):
    """Pairs of our text and theirs."""
    code = b"".join(encodings)
    listing = theirs(ARMV6M, code, folder, "-m", "armv6s-m", "-M", "force-thumb")
    everywhere = ours(ARMV6M, code, 2, folder)
    assert len(listing) == len(encodings)
    return [(everywhere[address // 2][1], text) for address, text in listing.items()]


@pytest.mark.board_has("arch", "armv6m")
def test_every_narrow_thumb_opcode(board, tmp_path):
    # `it` would put a condition on the instructions that binutils shows after it.
    opcodes = [each for each in range(0xE800) if each >> 8 != 0xBF or each % 16 == 0]
    pairs = thumb_listings([each.to_bytes(2, "little") for each in opcodes], tmp_path)
    differing = {(mine, text) for mine, text in pairs if mine != text and not mine.startswith(".inst")}
    assert differing == {("nop {5}", "sevl")}
    only_theirs = {text.split()[0] for mine, text in pairs if mine.startswith(".inst") and text}
    later_chips = {"blxns", "bxns", "cbnz", "cbz", "hlt", "setend", "setpan"}
    # Empty lists, other masks than `i`, and bits that should be 0.
    unpredictable = {"ldmia", "stmia", "push", "pop", "cpsie", "cpsid", "bx"}
    assert only_theirs == later_chips | unpredictable


@pytest.mark.board_has("arch", "armv6m")
def test_wide_thumb_instructions(board, tmp_path):
    rng = random.Random(1)
    calls = [0xF000D000 | rng.getrandbits(32) & 0x07FF2FFF for _ in range(5000)]
    specials = [0, 1, 2, 3, 5, 6, 7, 8, 9, 16, 20]
    moves = [form | register << place | special for form, place in [(0xF3808800, 16), (0xF3EF8000, 8)]
             for register in [*range(13), 14] for special in specials]
    barriers = [0xF3BF8F4F, 0xF3BF8F5F, 0xF3BF8F6F]
    pairs = thumb_listings([(each >> 16).to_bytes(2, "little") + (each & 0xFFFF).to_bytes(2, "little")
                            for each in calls + moves + barriers], tmp_path)
    # binutils gives two of the registers the names that older CPUs had for them.
    renamed = [(mine, re.sub(r"\bPSR", "XPSR", re.sub("CPSR(_f)?", "APSR", text))) for mine, text in pairs]
    assert [(mine, text) for mine, text in renamed if mine != text] == []
