"""Where another simulator departs from the CPU manuals. Observed with GDB 13.1 and QEMU 7.2."""
import dataclasses
import fnmatch

import random_h8300h
import random_sh3

ALL = 0xFFFFFFFF
# The H8's flags.
H, N, Z, V, C = 0x20, 0x08, 0x04, 0x02, 0x01


@dataclasses.dataclass
class Disagreement:
    reason: str
    forms: list[str]
    # The bits that may differ, by patterns for the names of the state's words.
    bits: dict[str, int]
    # Lines that make both sides equal again, so that the forms can take part in streams.
    repair: list[str] | None = None

    def covers(self, differences: dict[str, int]) -> bool:
        return all(any(fnmatch.fnmatchcase(field, pattern) and not differing & ~allowed
                       for pattern, allowed in self.bits.items())
                   for field, differing in differences.items())


@dataclasses.dataclass
class Departures:
    disagreements: list[Disagreement]
    # Forms that would stop the other simulator, or send it astray.
    not_run: set[str]
    # Bits that it cannot report in any case.
    unreported: dict[str, int] = dataclasses.field(default_factory=dict)


def h8_forms(*patterns: str) -> list[str]:
    return [form for form in random_h8300h.GENERATOR.forms
            if any(fnmatch.fnmatchcase(form, pattern) for pattern in patterns)]


def h8_flags(reason: str, forms: list[str], flags: int) -> Disagreement:
    return Disagreement(reason, forms, {"ccr": flags}, [f"andc #{~flags & 0xFF},ccr"])


GDB_H8 = Departures(
    [
        h8_flags("H is never computed", h8_forms("add.*", "sub.*", "cmp.*"), H),
        h8_flags("nor is H here, and V is wrong", h8_forms("neg.*"), H | V),
        h8_flags("V is set on a wrap through zero", h8_forms("inc.*", "dec.*"), V),
        h8_flags("nor is H here; a zero result sets Z, which the manual keeps; C is added to the "
                 "operand before V is worked out", h8_forms("addx *", "subx *"), H | Z | V),
        h8_flags("N is clear for a quotient of zero; the manual sets it when the signs differ",
                 h8_forms("divxs.*"), N),
        Disagreement("they depend on H", ["daa", "das"], {"er?": 0xFFFF, "ccr": N | Z | C}),
        Disagreement("short absolute addresses do not reach the top of memory",
                     h8_forms("*@a:8*", "*@a:16*"), {"*": ALL}),
        Disagreement("CCR and PC take four bytes each on the stack, not four together",
                     h8_forms("trapa *"), {"er7": ALL, "memory?": ALL}),
    ],
    # It expects the frame that its own trapa makes.
    not_run={"rte"})

GDB_SH = Departures(
    [
        Disagreement("the increment is applied to the loaded value; the manual skips it",
                     [f"mov.{size} @{{p}}+,{{p}}" for size in "bwl"], {"r*": ALL}),
        Disagreement("the pointer is incremented in the new bank", ["ldc.l @{p}+,sr"], {"r*": ALL}),
        Disagreement("MACH has ten bits, as on the SH-1", ["mac.w"], {"mach": ALL}),
        Disagreement("overflow is tested in the host's 64-bit long, so never seen",
                     ["mac.w saturating"], {"mach": 1, "macl": ALL}),
        Disagreement("the sum is cut to 48 bits, not saturated", ["mac.l saturating"],
                     {"mac?": ALL}),
    ],
    # It has no exceptions.
    not_run=set(random_sh3.EXCEPTIONS))

QEMU_SH = Departures(
    [
        Disagreement("the sum goes to Rm", ["addv {m},{n}"], {"r*": ALL}),
        Disagreement("T is wrong", ["subv {m},{n}", "rotl {n}", "rotr {n}"], {"sr": 1}, ["clrt"]),
        Disagreement("subtracting a divisor of zero borrows", ["div1 by zero", "div1 {n},{n}"],
                     {"sr": 1}),
        Disagreement("stc loses M and Q", ["stc sr,{n}", "stc.l sr,@-{p}"],
                     {"r*": 0x300, "memory?": 0x300}),
        Disagreement("with one register for both pointers, the same word is read twice", ["mac.l"],
                     {"mac?": ALL}),
        Disagreement("the sum is cut to 48 bits, not saturated", ["mac.l saturating"],
                     {"mac?": ALL}),
    ],
    # It reads longwords, and so raises an address error.
    not_run={"mac.w", "mac.w saturating"},
    # The state is saved with stc. The form "division" shows M and Q by their effect.
    unreported={"sr": 0x300})

QEMU_ARM = Departures(
    [
        Disagreement("it keeps the Q flag, which Armv6-M does not have",
                     ["msr apsr_nzcvq,{m}", "msr xpsr_nzcvq,{m}"], {"xpsr": 1 << 27},
                     ["mrs r0,apsr", "lsrs r0,#28", "lsls r0,#28", "msr apsr_nzcvq,r0"]),
        Disagreement("it carries out these two of Armv7-M, which are undefined here", ["cbz", "it"],
                     {"*": ALL}),
    ],
    # It hangs, where the manual has a HardFault.
    not_run={"return from no handler"})
