"""What the generators of random instructions for the CPUs share.

A form is a function that makes one instruction with random operands, in assembly, between lines
that give it valid addresses. A case runs one or more of those from a random state. A program runs
many cases, and prints the state after each: the registers, the flags and some memory.
"""
import dataclasses
import random
from collections.abc import Callable
from typing import Literal

Form = Callable[[random.Random], list[str]]
SCRATCH_BYTES = 32


def value(rng: random.Random, bits: int = 32) -> int:
    """Half are uniform. The rest lie around the edges where carries and flags change."""
    choice = rng.randrange(8)
    if choice < 4:
        return rng.getrandbits(bits)
    if choice < 6:
        edges = [0x00, 0x00, 0x01, 0x0F, 0x10, 0x7F, 0x80, 0xFF, 0xFF]
        return int.from_bytes(bytes(rng.choices(edges, k=bits // 8)), "big")
    return (rng.choice([0, 0, 1 << 7, 1 << 15, 1 << 31]) + rng.randint(-2, 2)) % (1 << bits)


@dataclasses.dataclass
class Case:
    name: str
    lines: list[str]
    state: list[int]


@dataclasses.dataclass
class Generator:
    # The name of each 32-bit word of a state.
    fields: list[str]
    byte_order: Literal["little", "big"]
    forms: dict[str, Form]
    # Forms that leave the CPU unfit for a further instruction of the same case.
    final_forms: set[str]
    random_state: Callable[[random.Random], list[int]]
    program: Callable[[list[Case]], str]

    def states_in(self, output: bytes) -> list[dict[str, int]]:
        words = [int.from_bytes(output[at:at + 4], self.byte_order)
                 for at in range(0, len(output), 4)]
        count = len(self.fields)
        return [dict(zip(self.fields, words[at:at + count])) for at in range(0, len(words), count)]


def data_lines(cases: list[Case]) -> list[str]:
    return [".long " + ",".join(map(hex, case.state)) for case in cases]
