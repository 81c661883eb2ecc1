"""<math.h>, <complex>, strtod, printf, scanf and <charconv> give the host's answers, with either double.

NUMBERS_ROUNDS=20 asks twenty times as many random questions.
"""
import math
import os
import random
import struct
import subprocess
from decimal import Context, Decimal
from pathlib import Path

import pytest

pytestmark = pytest.mark.long_on_minor_boards
HERE = Path(__file__).parent
ROUNDS = int(os.environ.get("NUMBERS_ROUNDS", "1"))
INF, NAN = math.inf, math.nan


class Format:
    def __init__(self, code, bits, fraction_bits):
        self.code, self.bits, self.fraction_bits = code, bits, fraction_bits
        self.sign = 1 << (bits - 1)
        self.infinity = self.sign - (1 << fraction_bits)
        self.tiny, self.least, self.most = map(self.value, (1, 1 << fraction_bits, self.infinity - 1))

    def value(self, bits):
        return struct.unpack(">" + self.code, bits.to_bytes(self.bits // 8))[0]

    def pattern(self, value):
        if abs(value) > self.most:
            value *= INF
        return int.from_bytes(struct.pack(">" + self.code, value))

    def text(self, value):
        return f"{self.pattern(value):x}"

    def anything(self, chance):
        return self.value(chance.randrange(self.infinity)) * chance.choice([1, -1])

    def distance(self, first, second):
        """In units of the last place. Zeros of unlike sign, and what is not finite, must match."""
        sizes = [bits & ~self.sign for bits in (first, second)]
        if min(sizes) > self.infinity:
            return 0
        unlike = first != second and (max(sizes) >= self.infinity or (first ^ second) & self.sign)
        return INF if unlike else abs(first - second)


SINGLE, DOUBLE = Format("f", 32, 23), Format("d", 64, 52)

# How many units in the last place a result may be from the host's. Others must be equal.
TOLERANCE = {**dict.fromkeys("""acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2
    expm1 hypot log log10 log1p log2 pow sin sinh tan tanh""".split(), 3), "lgamma": 4, "tgamma": 10}
BINARY = "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder remquo + - * /".split()
SCALING = "ldexp scalbn scalbln".split()
TO_INTEGER = {"lrint": 31, "lround": 31, "llrint": 63, "llround": 63, "ilogb": 1024}
UNARY = [name for name in TOLERANCE if name not in BINARY] + """ceil fabs floor frexp logb modf
    nearbyint rint round sqrt trunc""".split()
SETS_ERRNO = """acos acosh asin atanh cosh exp exp2 expm1 fmod hypot ldexp lgamma log log10 log1p log2
    pow remainder sinh sqrt tgamma""".split()


def math_questions(form, chance):
    def some():
        return chance.choice([form.anything(chance), chance.uniform(-1, 1), chance.uniform(-40, 40),
                              chance.uniform(0, 3), chance.uniform(-750, 750),
                              chance.randrange(-40, 40) / 2, 2.0 ** chance.randrange(-60, 60)])

    edges = [0.0, -0.0, 1, -1, 0.5, -2.5, 8, form.tiny, -form.least, form.most, INF, -INF, NAN]
    for name in UNARY + list(TO_INTEGER):
        for x in edges + [some() for _ in range(12 * ROUNDS)]:
            unspecified = name in TO_INTEGER and not 0 < abs(x) / 2 < 2.0 ** (TO_INTEGER[name] - 1)
            # Beside its zeros, lgamma is the difference of much larger terms.
            if not unspecified and not (name == "lgamma" and -12 < x < -2):
                yield name, form.text(x)
    for name in BINARY:
        pairs = [(chance.choice(edges), chance.choice(edges)) for _ in range(20 * ROUNDS)]
        pairs += [(some(), some()) for _ in range(15 * ROUNDS)]
        pairs += [(form.least * chance.random(), chance.uniform(0.5, 2)) for _ in range(5 * ROUNDS)]
        for x, y in pairs:
            if not (name in ("fmax", "fmin") and x == y == 0):
                yield name, f"{form.text(x)} {form.text(y)}"
    for name in SCALING:
        for x in edges + [some() for _ in range(8 * ROUNDS)]:
            yield name, f"{form.text(x)} {chance.choice([-1100, -140, -3, 0, 20, 130, 99999, -99999])}"
    for _ in range(20 * ROUNDS):
        x, y = (form.value(form.pattern(some())) for _ in "xy")
        for operands in (x, y, some()), (x, y, -x * y), chance.choices(edges, k=3):
            yield "fma", " ".join(map(form.text, operands))
    # These were wrong once, and chance seldom finds them.
    for name, *arguments in [("cos", -8672214), ("pow", 0.8409493, 296.22808), ("lgamma", -4.5e-20),
                             ("pow", -11.5, 2.0 ** 50 + 1), ("pow", -1, NAN), ("remquo", -1, 1),
                             ("llround", 2.0 ** 61 + 2.0 ** 40), ("nextafter", 0.0, -0.0),
                             ("fdim", -INF, 0), ("erfc", 1.8815938)]:
        yield name, " ".join(map(form.text, arguments))
    yield "*", "fff 3f800400" if form is SINGLE else "fff 3ff0008000000000"


def math_agrees(form, name, ours, theirs):
    (result, *second, error), (wanted, *wanted_second, wanted_error) = ours.split(), theirs.split()
    if name in TO_INTEGER:
        return result == wanted
    size = int(wanted, 16) & ~form.sign
    if form.distance(int(result, 16), int(wanted, 16)) > TOLERANCE.get(name, 0):
        return False
    if size >= form.infinity and name in ("frexp", "remquo", "modf"):
        return True
    # An underflow need not be reported.
    checks_errno = name in SETS_ERRNO and (size >> form.fraction_bits or wanted_error == "-")
    return second == wanted_second and (error == wanted_error or not checks_errno)


def complex_questions(form, chance):
    on_cuts = [(2, 0.0), (-4, 0.0), (-4, -0.0), (2, -0.0), (0.0, 3), (-0.0, -3), (0.0, 0.0)]
    extremes = [(1e-10, 1e-10), (1000, 0.0), (0.0, -1000)]
    for name in "acos acosh asin asinh atan atanh cos cosh exp log sin sinh sqrt tan tanh".split():
        points = [(chance.uniform(-size, size), chance.uniform(-size, size)) for size in (1, 9) * 2 * ROUNDS]
        if name not in ("cos", "cosh", "exp", "sin", "sinh"):
            points += [(-1e30, 1), (1, 400)]
        for x, y in on_cuts + extremes + points:
            yield name, f"{form.text(x)} {form.text(y)}"


def complex_agrees(form, name, ours, theirs):
    """Within 8 units in the last place of the larger part."""
    found, wanted = ([form.value(int(bits, 16)) for bits in line.split()] for line in (ours, theirs))
    size = max((abs(part) for part in wanted if math.isfinite(part)), default=0)
    limit = 8 * size * 2.0 ** -form.fraction_bits + form.tiny
    return all(one == other or abs(one - other) <= limit for one, other in zip(found, wanted))


ODD_TEXTS = """0 -0 +1 .5 5. 1e5 1E-5 0x1.8p1 -0X.8P-1 0x10 0x1p-1074 0x1p-149 0x1p-150 0x1.000001p0
    0x1.0000010000000000000001p0 0x1.00000000000008p0 0x1.fffffffffffff8p1023 0x1p99999999999 inf -INF
    Infinity nan -NaN 1e39 3.4028235e38 3.4028236e38 1e-46 1e309 1e-400 0e999999999999 1e-999999999999
    16777217 9007199254740993 1.00000005960464477539062500001 2.2250738585072011e-308 1.5x 1..2 1,5 x
    000000000000000000000000000000000000000000000000012.5""".split()
# scanf need not put back more than one character, and the host's does not.
BROKEN_TEXTS = "1e 1e+ 1ex 0x 0x. 0xg 0x1p 0x1p- . - +. -x in infinit nan( nan(a_1) nan(a-) e5".split()


def texts(form, chance):
    yield from ODD_TEXTS + ["  \t2.5"]
    exact = Context(prec=2000)
    for _ in range(12 * ROUNDS):
        bits = chance.choice([chance.randrange(form.infinity - 1), chance.randrange(9999),
                              form.pattern(chance.uniform(0, 1000))])
        low, high = form.value(bits), form.value(bits + 1)
        halfway = exact.divide(exact.add(Decimal(low), Decimal(high)), 2)
        yield from [repr(low), f"{low:.8e}", f"{-low:.3g}", low.hex(), str(halfway)]
        near = Context(prec=chance.choice([20, 150, 900]))
        yield str(chance.choice([near.next_plus, near.next_minus])(halfway))


def conversion_questions(form, chance):
    for text in texts(form, chance):
        yield from [("strtod", text), ("scanf", text), ("from_chars", f"3 {text}")]
    for text in BROKEN_TEXTS + ["", "1.8p1"]:
        yield from [("strtod", text), ("from_chars", f"{chance.randint(1, 4)} {text}")]
    values = [0.0, -0.0, 0.5, 2.5, 3.14, 9.9999995, 1e-5, 1e7, 1e32, 1e-37, form.tiny, form.least,
              form.most, -INF, NAN]
    for _ in range(12 * ROUNDS):
        values += [form.anything(chance), chance.uniform(-1000, 1000), 10.0 ** chance.randint(-44, 38)]
    for value in values:
        # Where a subnormal's hexadecimal point goes is the library's choice.
        for letter in "efgG" + ("" if 0 < abs(value) < DOUBLE.least else "a"):
            options = chance.choice(["", "", "+", "#", "-14", "012", " "])
            precision = chance.choice(["", "", ".0", ".1", ".3", ".9", ".17", ".40"])
            yield "printf", f"{form.text(value)} %{options}{precision}{letter}"
        yield "to_chars", f"{form.text(value)} 0 -1"
        for style in 1, 2, 3, 4:
            yield "to_chars", f"{form.text(value)} {style} {chance.choice([-1, -1, 0, 3, 12, 50])}"


@pytest.fixture(scope="module")
def on_host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("numbers")
    (folder / "main.cpp").write_text("void answer_questions();\nint main() { answer_questions(); }\n")

    def ask(part, lines):
        if not (folder / part).exists():
            subprocess.run(["g++", "-std=gnu++20", "-fno-builtin", "main.cpp", HERE / "questions.cpp",
                            HERE / f"{part}.cpp", "-o", part], cwd=folder, check=True)
        return subprocess.run([folder / part], input=lines, capture_output=True, text=True,
                              check=True).stdout.splitlines()

    return ask


def disagreements(build_app, on_host, double_bits, part, questions_for, agrees):
    wide = DOUBLE if double_bits == 64 else SINGLE
    asked = [(letter, form, *question) for letter, form in (("f", SINGLE), ("d", wide))
             for question in questions_for(form, random.Random(letter))]
    if part == "mathematics":
        asked += [("l", *question[1:]) for question in asked[::9] if question[0] == "d"]
    manifest = (HERE / "hinoki.toml").read_text().replace('"mathematics', f'"{part}')
    app = build_app(HERE, "--set", f"double_bits={double_bits}", manifest=manifest)
    output = app.run("".join(f"{letter} {name} {rest}\n" for letter, _, name, rest in asked) + "\n",
                     timeout=300 * ROUNDS).lines
    ours = [line for line in output if line.startswith("=")]
    theirs = on_host(part, "".join(f"{form.code} {name} {rest}\n" for _, form, name, rest in asked))
    return [f"{letter} {name} {rest[:80]}: {found[:90]}, not {wanted[:90]}"
            for (letter, form, name, rest), found, wanted in zip(asked, ours, theirs, strict=True)
            if not agrees(form, name, found[1:], wanted[1:])]


def test_mathematical_functions(build_app, on_host, double_bits):
    wrong = disagreements(build_app, on_host, double_bits, "mathematics", math_questions, math_agrees)
    assert not wrong, "\n".join(wrong)


def test_complex_functions(build_app, on_host, double_bits):
    wrong = disagreements(build_app, on_host, double_bits, "complex", complex_questions, complex_agrees)
    assert not wrong, "\n".join(wrong)


def test_conversions(build_app, on_host, double_bits):
    wrong = disagreements(build_app, on_host, double_bits, "conversions", conversion_questions,
                          lambda form, name, ours, theirs: ours == theirs)
    assert not wrong, "\n".join(wrong)
