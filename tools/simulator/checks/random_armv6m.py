"""Random Armv6-M instructions and exceptions, for the micro:bit's memory map."""
import functools
import random

from random_programs import Case, Form, Generator, data_lines, value

Random = random.Random
LOW = [f"r{number}" for number in range(8)]
HIGH = ["r8", "r9", "r10", "r11", "r12"]
# In the order in which they lie on the stack at the end of a case.
REGISTERS = ["primask", "control", "msp", "psp", "xpsr", *HIGH, *LOW, "lr"]
SCRATCH = 0x20002000
SCRATCH_WORDS = 24
PROCESS_STACK = SCRATCH - 0x400
CONDITIONS = "eq ne cs cc mi pl vs vc hi ls ge lt gt le".split()
ISER, ICER, ISPR, ICPR, IPR = 0xE000E100, 0xE000E180, 0xE000E200, 0xE000E280, 0xE000E400
ICSR, SHPR2, SHPR3 = 0xE000ED04, 0xE000ED1C, 0xE000ED20


def constant(register: str, number: int | str) -> list[str]:
    if register in LOW:
        return [f"ldr {register},={number}"]
    return [f"ldr r0,={number}", f"mov {register},r0"]


def store(address: int, number: int) -> list[str]:
    return [*constant("r0", address), *constant("r1", number), "str r1,[r0]"]


def place(rng: Random, size: int = 4) -> int:
    """An address in the scratch memory, with room for nine words on each side."""
    return SCRATCH + rng.randrange(36, 4 * SCRATCH_WORDS - 36, size)


def plain(template: str, rng: Random) -> list[str]:
    return template.format(
        d=rng.choice(LOW), n=rng.choice(LOW), m=rng.choice(LOW),
        high=rng.choice([*HIGH, "lr"]), any=rng.choice([*LOW, *HIGH, "sp", "lr"]),
        i3=rng.randrange(8), left=rng.randrange(1, 32), right=rng.randint(1, 32), i8=value(rng, 8),
        words7=4 * rng.randrange(128), words8=4 * rng.randrange(256)).split("; ")


def shift(name: str, rng: Random) -> list[str]:
    count = rng.choice([0, 1, 31, 32, 33, 64, 255, 256, 257, rng.randrange(40), value(rng)])
    by = rng.choice(LOW)
    return [*constant(by, count), f"{name} {rng.choice(LOW)},{by}"]


def indexed(name: str, size: int, rng: Random) -> list[str]:
    base, index = rng.sample(LOW, 2)
    offset = value(rng)
    return [*constant(base, (place(rng, size) - offset) % 2**32), *constant(index, offset),
            f"{name} {rng.choice(LOW)},[{base},{index}]"]


def displaced(name: str, size: int, on_stack: bool, rng: Random) -> list[str]:
    base = "sp" if on_stack else rng.choice(LOW)
    offset = size * rng.randrange(256 if on_stack else 32)
    return [*constant(base, place(rng, size) - offset),
            f"{name} {rng.choice(LOW)},[{base},#{offset}]"]


def some_registers(rng: Random, least: int = 1) -> list[str]:
    return sorted(rng.sample(LOW, rng.randint(least, 8)))


def multiple(name: str, rng: Random) -> list[str]:
    chosen = some_registers(rng)
    # A base that is stored must be the lowest of the list.
    base = rng.choice([each for each in LOW if name == "ldmia" or each not in chosen[1:]])
    mark = "" if name == "ldmia" and base in chosen else "!"
    return [*constant(base, place(rng)), f"{name} {base}{mark},{{{','.join(chosen)}}}"]


def on_stack(name: str, last: list[str], rng: Random) -> list[str]:
    chosen = some_registers(rng, least=1 - len(last))
    lines = constant("sp", place(rng))
    if last == ["pc"]:
        lines += ["ldr r0,=1f+1", f"str r0,[sp,#{4 * len(chosen)}]"]
    return [*lines, f"{name} {{{','.join(chosen + last)}}}", "mvns r1,r1", "1:"]


def branch(template: str, rng: Random) -> list[str]:
    """Forwards or backwards, with an instruction on each way that shows which was taken."""
    through = rng.choice([*LOW, *HIGH, "lr"])
    lines = [*constant(through, "1f+1")] if "{m}" in template else []
    jump = template.format(m=through, label="{}")
    padding = ["add r10,r11"] * rng.randrange(4)
    if rng.randrange(2):
        return [*lines, jump.format("1f"), "add r8,r9", *padding, "1:"]
    return [*lines, "b 2f", "1: add r9,r8", "b 3f", *padding, "2: " + jump.format("1b"), "3:"]


def add_to_pc(rng: Random) -> list[str]:
    skipped = rng.randrange(4)
    return [*constant("r9", 2 * skipped + rng.randrange(2)), "add pc,r9", *["adds r2,#1"] * 5]


def stack_pointer(template: str, rng: Random) -> list[str]:
    register = rng.choice([*LOW, *HIGH])
    number = 4 * rng.randint(-8, 8) if template.startswith("add") else place(rng)
    return [*constant(register, number % 2**32), template.format(m=register)]


def any_stack(rng: Random) -> list[str]:
    """Either stack, aligned to 8 bytes or not."""
    return [*constant("r0", rng.choice([0, 2])), "msr control,r0", "isb", *constant("sp", place(rng))]


def fault(lines: list[str], rng: Random) -> list[str]:
    """The HardFault handler goes on at r10."""
    return [*any_stack(rng), *constant("r10", "1f"), *constant("r11", 0),
            *constant("r2", place(rng) + rng.choice([1, 3])), *lines, "1:"]


def interrupts(rng: Random) -> list[str]:
    """Some become pending at once, and the first handler makes those in r11 pending."""
    def some_irqs() -> int:
        return rng.getrandbits(32) & rng.getrandbits(32) & rng.getrandbits(32)

    lines = [*any_stack(rng), "cpsid i", *constant("r11", some_irqs())]
    for register in (*range(IPR, IPR + 32, 4), SHPR2):
        lines += store(register, rng.getrandbits(32) & (0xFF000000 if register == SHPR2 else ~0))
    lines += [*store(SHPR3, rng.getrandbits(8) << 16), *store(ISER, rng.getrandbits(32)),
              *store(ISPR, some_irqs()), *store(ICPR, some_irqs()), *store(ICER, some_irqs()),
              *store(ICSR, rng.choice([0, 1 << 28, 1 << 31, 9 << 28])), "cpsie i"]
    lines += rng.choice([[], ["svc 1"]])
    read = {"r4": ISER, "r5": ISPR, "r6": IPR + 4 * rng.randrange(8), "r7": rng.choice([SHPR2, SHPR3])}
    for register, address in read.items():
        lines += [*constant(register, address), f"ldr {register},[{register}]"]
    return [*lines, *store(ICER, 0xFFFFFFFF), *store(ICPR, 0xFFFFFFFF)]


def masked_wake(_: Random) -> list[str]:
    return ["cpsid i", *store(ICSR, 1 << 28), "wfi", *store(ICSR, 1 << 27)]


def all_forms() -> dict[str, Form]:
    templates = [
        "movs {d},{m}", "lsls {d},{m},#{left}", "lsrs {d},{m},#{right}", "asrs {d},{m},#{right}",
        *(f"{name} {operands}" for name in ("adds", "subs")
          for operands in ("{d},{n},{m}", "{d},{n},#{i3}", "{d},#{i8}")),
        "movs {d},#{i8}", "cmp {d},#{i8}",
        *(name + " {d},{m}" for name in """ands eors adcs sbcs tst negs cmp cmn orrs muls bics mvns
          sxth sxtb uxth uxtb rev rev16 revsh""".split()),
        "add {high},{any}", "add {d},{any}", "add {d},pc", "cmp {high},{d}", "cmp {d},{high}",
        "mov {high},{any}", "mov {d},{any}", "mov {d},pc",
        "add {d},sp,#{words8}", "add {d},pc,#{words8}", "add sp,#{words7}", "sub sp,#{words7}",
        "cpsie i", "cpsid i", "nop.n", ".inst.n 0xbf00", ".inst.n 0xbf70", "yield", "sev; wfe",
        "dsb", "dmb", "isb",
        *(f"mrs {to},{name}" for to in ("{d}", "{high}")
          for name in "apsr iapsr eapsr xpsr ipsr epsr iepsr msp psp primask control".split()),
        *(f"msr {name},{{m}}" for name in "apsr_nzcvq xpsr_nzcvq ipsr primask".split()),
        "movs r0,#2; ands r0,{m}; msr control,r0; isb"]
    partial = functools.partial
    forms: dict[str, Form] = {template: partial(plain, template) for template in templates}
    for name in ("lsls", "lsrs", "asrs", "rors"):
        forms[name + " by a register"] = partial(shift, name)
    sizes = {"": 4, "h": 2, "b": 1}
    for name, size in {kind + end: size for kind in ("ldr", "str") for end, size in sizes.items()}.items():
        forms[name + " indexed"] = partial(indexed, name, size)
        forms[name + " displaced"] = partial(displaced, name, size, False)
    for name, size in (("ldrsb", 1), ("ldrsh", 2)):
        forms[name] = partial(indexed, name, size)
    for name in ("ldr", "str"):
        forms[name + " on the stack"] = partial(displaced, name, 4, True)
    for name in ("ldmia", "stmia"):
        forms[name] = partial(multiple, name)
    for form in ("push", "push lr", "pop", "pop pc"):
        forms[form] = partial(on_stack, form.split()[0], form.split()[1:])
    to_labels = [f"b{each} {{label}}" for each in ("", "l", *CONDITIONS)]
    for template in [*to_labels, "bx {m}", "blx {m}", "mov pc,{m}"]:
        forms[template] = partial(branch, template)
    for template in ("mov sp,{m}", "add sp,{m}", "msr msp,{m}", "msr psp,{m}"):
        forms[template] = partial(stack_pointer, template)
    return {**forms, "add pc": add_to_pc, "wfi while masked": masked_wake}


FAULTS = {
    "svc": ["svc 7"],
    "svc while masked": ["cpsid i", "svc 7"],
    "udf": ["udf #1"],
    "bkpt": ["bkpt 1"],
    "cbz": [".inst.n 0xb100"],
    "it": [".inst.n 0xbf08"],
    "an instruction of Armv7-M": [".inst.w 0xf2400000"],
    "unaligned load": ["ldr r3,[r2]"],
    "unaligned store": ["strh r3,[r2]"],
    "unaligned ldmia": ["ldmia r2!,{r3,r4}"],
    "load from nowhere": ["ldr r2,=0x30000000", "ldr r3,[r2]"],
    "store to nowhere": ["ldr r2,=0x20004000", "stmia r2!,{r3,r4}"],
    "jump to nowhere": ["ldr r2,=0x30000001", "blx r2"],
    "jump to Arm code": ["bx r10"],
    "return from no handler": ["ldr r2,=0xfffffff9", "bx r2"],
}
EXCEPTIONS: dict[str, Form] = {
    **{name: functools.partial(fault, lines) for name, lines in FAULTS.items()},
    "interrupts": interrupts}

# `enter` loads the next state. `leave` prints the present one, by semihosting. The one handler of
# all exceptions mixes what it sees into r9, before and after any others that it lets in.
FRAME = f"""
.syntax unified
.thumb
    .word {SCRATCH}, start
    .rept 46
    .word handler
    .endr
.equ next_state, 0x20000000
.equ output, next_state + 4
.macro mix register
    mov r2,r9
    movs r3,#33
    muls r2,r3
    add r2,\\register
    mov r9,r2
.endm
.macro print start, bytes
    ldr r1,=output
    str \\start,[r1,#4]
    movs r0,#\\bytes
    str r0,[r1,#8]
    movs r0,#5
    bkpt 0xab
.endm
.thumb_func
handler:
    mrs r1,msp
    mov r0,lr
    lsls r0,#29
    bpl 1f
    mrs r1,psp
1:  mix r1
    mix lr
    .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    ldr r0,[r1,#\\offset]
    mix r0
    .endr
    mrs r0,control
    mix r0
    ldr r0,={ICSR}
    ldr r0,[r0]
    ldr r2,=1<<11
    bics r0,r2
    mix r0
    mrs r0,ipsr
    cmp r0,#3
    bne 2f
    mov r2,r10
    str r2,[r1,#24]
    ldr r2,[r1,#28]
    ldr r3,=1<<24
    orrs r2,r3
    str r2,[r1,#28]
2:  mov r1,r11
    movs r2,#0
    mov r11,r2
    ldr r2,={ISPR}
    str r1,[r2]
    isb
    mix r0
    bx lr
.thumb_func
enter:
    ldr r2,=next_state
    ldr r0,[r2]
    ldr r1,={SCRATCH - 4 * len(REGISTERS)}
    movs r3,#0
    msr control,r3
    isb
    mov sp,r1
    movs r3,#{len(REGISTERS) + SCRATCH_WORDS}
1:  ldmia r0!,{{r4}}
    stmia r1!,{{r4}}
    subs r3,#1
    bne 1b
    str r0,[r2]
    pop {{r0-r4}}
    msr primask,r0
    msr psp,r3
    msr apsr_nzcvq,r4
    pop {{r0-r4}}
    {"; ".join(f"mov {high},{low}" for high, low in zip(HIGH, LOW))}
    pop {{r0-r7}}
    add sp,#4
    bx lr
.thumb_func
leave:
    push {{r0-r7}}
    {"; ".join(f"mov {low},{high}" for high, low in zip(HIGH, LOW))}
    push {{r0-r4}}
    {"; ".join(f"mrs {low},{name}" for name, low in zip(REGISTERS[:5], LOW))}
    push {{r0-r4}}
    mov r4,sp
    print r4,{4 * len(REGISTERS)}
    ldr r4,={SCRATCH}
    print r4,{4 * SCRATCH_WORDS}
    bx lr
.align 2
open_request: .word 1f, 4, 3
1: .asciz ":tt"
.global start
.thumb_func
start:
    ldr r0,=0x20000000
    ldr r1,=0x20004000
1:  stmia r0!,{{r1}}
    cmp r0,r1
    bne 1b
    movs r0,#1
    ldr r1,=open_request
    bkpt 0xab
    ldr r1,=next_state
    str r0,[r1,#4]
    ldr r0,=states
    str r0,[r1]
    b 9f
.ltorg
9:
"""


def program(cases: list[Case]) -> str:
    lines = [FRAME]
    for case in cases:
        lines += ["bl enter", *case.lines, "push {lr}", "bl leave", "b 9f", ".ltorg", "9:"]
    return "\n".join([*lines, "movs r0,#0x18", "ldr r1,=0x20026", "bkpt 0xab", ".ltorg",
                      ".align 2", "states:", *data_lines(cases), ""])


def random_state(rng: Random) -> list[int]:
    return [rng.randrange(2), 0, SCRATCH, PROCESS_STACK, rng.getrandbits(4) << 28,
            *(value(rng) for _ in range(len(REGISTERS) - 5 + SCRATCH_WORDS))]


GENERATOR = Generator(
    fields=[*REGISTERS, *(f"memory{word}" for word in range(SCRATCH_WORDS))],
    byte_order="little",
    forms={**all_forms(), **EXCEPTIONS},
    final_forms=set(EXCEPTIONS),
    random_state=random_state,
    program=program)
