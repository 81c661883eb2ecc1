"""A program as a list of small cases, each of which has a digest of its results."""
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Case:
    """`definitions` are C, and include `uint32_t NAME(void)`, which gives the digest."""
    name: str
    definitions: str


def program_of(cases: list[Case]) -> str:
    rows = "".join(f'  {{"{case.name}", {case.name}}},\n' for case in cases)
    return ('#include "cases.h"\n' + "".join(case.definitions for case in cases)
            + f"const struct Case cases[] = {{\n{rows}  {{0, 0}}}};\n")
