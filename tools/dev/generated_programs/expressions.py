"""Short functions of the shapes that the machine descriptions treat apart: shifts, masks and sums of
bytes and halves, whose results are both kept and tested."""
import random

from dev.generated_programs.cases import Case

CASES_PER_PROGRAM = 150
TYPES = ["uint8_t", "int8_t", "uint16_t", "int16_t", "uint32_t", "int32_t", "uint32_t"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


class Function:
    """Every expression has the type uint32_t, and none has undefined behaviour."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.variables = ["a", "b", "c"]
        self.constants = [1]

    def count(self, limit: int = 32) -> int:
        usual = self.chance.choice([1, 7, 8, 9, 15, 16, 23, 24, 30, 31])
        return self.chance.choice([usual, self.chance.randrange(limit)]) % limit

    def constant(self) -> str:
        pattern = self.chance.choice([1, 1, 2, 3, 4, 0x7f, 0xff, 0xffff, self.chance.getrandbits(8),
                                      self.chance.getrandbits(32)])
        value = pattern << self.chance.choice([0, 0, 8, 16, self.count()])
        self.constants.append(self.chance.choice([value, value, -value, ~value]) & 0xffffffff)
        return f"{self.constants[-1]:#x}U"

    def leaf(self) -> str:
        if self.chance.randrange(8) == 0:
            return f"(uint32_t)bytes[{self.chance.randrange(4)}]"
        return self.chance.choice(self.variables)

    def comparison(self, depth: int) -> str:
        cast = self.chance.choice([*TYPES, "int64_t"])
        other = self.chance.choice(["0", self.constant(), self.leaf()])
        return f"({cast}){self.value(depth)} {self.chance.choice(COMPARISONS)} ({cast}){other}"

    def value(self, depth: int) -> str:
        if depth == 0:
            return self.leaf()
        pick = self.chance.choice
        x = self.value(depth - 1)

        def y() -> str:
            return self.value(self.chance.randrange(depth))

        match self.chance.randrange(24):
            case 0 | 1 | 2 | 3:
                return f"({x} {pick('+-&|^|')} {y()})"
            case 4 | 5 | 6 | 7:
                return f"({x} {pick('++-&&|^*')} {self.constant()})"
            case 8 | 9 | 10:
                return f"({x} {pick(['<<', '>>'])} {self.count()})"
            case 11:
                return f"(uint32_t)(({pick(TYPES)}){x} >> {self.count()})"
            case 12 | 13:
                return f"(uint32_t)({pick(TYPES)}){x}"
            case 14:
                return f"({x} >> {self.count()} & {pick([1, 1, 0xff, 0xffff])}U)"
            case 15 | 16:
                return f"({y()} {pick('||^+')} {x} << {self.count()})"
            case 17:
                return f"(uint32_t)({self.comparison(depth - 1)})"
            case 18:
                return f"(uint32_t)({pick('-~!')}{x})"
            case 19:
                bits = pick([8, 16, 32])
                part, count = f"(uint32_t)(uint{bits}_t){self.leaf()}", pick([self.count(bits), self.leaf()])
                return (f"(uint32_t)(uint{bits}_t)({part} << ({count} & {bits - 1})"
                        f" | {part} >> (-{count} & {bits - 1}))")
            case 20:
                return f"(uint32_t)(({pick(['int32_t', 'uint32_t'])}){x} >> ({y()} & 31))"
            case 21:
                cast = pick(TYPES)
                divisor = pick([f"({cast})(({y()} & 0x7f7f7f7f) | 1)", str(self.chance.randrange(2, 20))])
                return f"(uint32_t)(({cast}){x} {pick('/%')} {divisor})"
            case 22:
                cast = pick(TYPES)
                return f"((uint32_t)({cast}){x} * (uint32_t)({cast}){y()})"
            case _:
                wide = f"((uint64_t){x} << 32 | {y()})"
                operand = f"(uint64_t)({pick(TYPES)}){y()}"
                return f"(uint32_t)(({wide} {pick('+-*')} {operand}) >> {self.count(64)})"

    def body(self) -> str:
        text = ""
        names = [f"step{index}" for index in range(self.chance.randint(1, 3))]
        types = {name: self.chance.choice(TYPES) for name in names}
        for name in names:
            text += f"  {types[name]} {name} = {self.value(self.chance.choice([1, 1, 2, 3]))};\n"
            self.variables.append(f"(uint32_t){name}")
        tested = self.chance.choice(names)
        for _ in range(self.chance.randint(1, 3)):
            test = self.chance.choice([f"{tested} {self.chance.choice(COMPARISONS)} 0"] * 3
                                      + [f"{tested} & 1U << {self.count()}", self.comparison(1)])
            text += f"  if ({test}) {{ seen = {self.chance.choice(names)}; return {self.value(1)}; }}\n"
        return text + f"  return (uint32_t){' + (uint32_t)'.join(names)};\n"


def case_of(name: str, chance: random.Random) -> Case:
    function = Function(chance)
    body = function.body()
    special = ", ".join(f"{value:#x}" for value in function.constants)
    return Case(name, f"static uint32_t {name}_f(uint32_t a, uint32_t b, uint32_t c, const uint8_t* bytes) "
                      f"{{\n{body}}}\nstatic uint32_t {name}(void) {{\n"
                      f"  static const uint32_t special[] = {{{special}}};\n"
                      f"  return try_expression({name}_f, special, {len(function.constants)});\n}}\n")


def cases(seed: int) -> list[Case]:
    chance = random.Random(seed)
    return [case_of(f"expression{index}", chance) for index in range(CASES_PER_PROGRAM)]
