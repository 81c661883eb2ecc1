"""Bit-fields and packed members of every width and offset, under every operator."""
import random
import re
from dataclasses import dataclass

from dev.generated_programs.cases import Case

# F is the field, V a variable of its declared type, K a constant and N a shift count. Signed
# arithmetic goes through the unsigned V, so that nothing overflows.
OPERATIONS = [
    "F = V", "F = K", "F |= V", "F |= BIT", "F &= V", "F &= ~BIT", "F ^= V", "F ^= K", "F += V",
    "F -= K", "F *= V", "F /= DIVISOR", "F %= DIVISOR", "F = (U)F << N", "F >>= N", "F = ~F",
    "F += (U)1", "F = p->after", "p->after = F", "return F == (T)V", "return F < (T)V",
    "return (F & BIT) ? v : 3",
]
CASES_PER_PROGRAM = 24


@dataclass(frozen=True)
class Layout:
    packed: bool
    offset: int
    width: int
    whole_member: bool = False


def layouts() -> list[Layout]:
    """In a packed structure, what matters of an offset is its place within 16 bits."""
    return [*(Layout(True, offset, width, True) for width in (8, 16, 32, 64) for offset in range(0, 32, 8)),
            *(Layout(True, offset, width) for width in range(1, 33) for offset in range(16)),
            *(Layout(False, offset, width) for width in range(1, 33) for offset in range(33 - width)),
            *(Layout(True, offset, width) for width in range(33, 65) for offset in range(8))]


def case_of(layout: Layout, chance: random.Random) -> Case:
    """The field's type, signedness, volatility and constants are left to chance."""
    kind = "member" if layout.whole_member else "packed" if layout.packed else "plain"
    name = f"{kind}_{layout.width}_at_{layout.offset}"
    reach = layout.width if layout.packed else layout.offset + layout.width
    bits = layout.width if layout.whole_member else chance.choice(
        [size for size in (8, 16, 32) if size >= reach] or [64])
    declared = f"{chance.choice(['u', 'u', ''])}int{bits}_t"
    unsigned = "uint64_t" if bits == 64 else "uint32_t"
    before = f"uint{32 if layout.packed else bits}_t before : {layout.offset};" if layout.offset else ""
    field = f"{declared} field" + ("" if layout.whole_member else f" : {layout.width}")
    structure = f"struct {name}_s"
    text = (f"struct {'__attribute__((packed)) ' * layout.packed}{name}_s "
            f"{{ {before} {field}; uint8_t after : 7; }};\n")
    words = {"F": "p->field", "V": f"({unsigned})v", "U": unsigned, "T": declared,
             "K": f"({unsigned}){chance.getrandbits(bits):#x}ULL", "N": str(chance.randrange(layout.width)),
             "BIT": f"(({unsigned})1 << {chance.randrange(layout.width)})", "DIVISOR": "((int)(v & 63) + 1)"}
    volatile = "volatile " * (chance.randrange(5) == 0)
    bodies = {"set": "F = V; p->after = ~v >> 8" + "; p->before = ~v" * bool(before), "get": "return F",
              "others": "return p->after" + " ^ (uint32_t)p->before << 1" * bool(before),
              **{f"operation{index}": body for index, body in enumerate(OPERATIONS)}}
    for suffix, body in bodies.items():
        body = re.sub(r"\b[A-Z]+\b", lambda word: words[word[0]], body)
        text += (f"static uint64_t {name}_{suffix}(void* s, uint64_t v) "
                 f"{{ {volatile}{structure}* p = s; {body}; return 0; }}\n")
    listed = ", ".join(f"{name}_operation{index}" for index in range(len(OPERATIONS)))
    return Case(name, f"{text}static uint32_t {name}(void) {{\n"
                      f"  static FieldOperation* const operations[] = {{{listed}, 0}};\n"
                      f"  return try_field({name}_set, {name}_get, {name}_others, operations);\n}}\n")


def program_count() -> int:
    """So many consecutive seeds cover every layout."""
    return -(-len(layouts()) // CASES_PER_PROGRAM)


def cases(seed: int) -> list[Case]:
    chance = random.Random(seed)
    return [case_of(layout, chance) for layout in layouts()[seed % program_count()::program_count()]]
