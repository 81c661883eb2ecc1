"""Each mistake gives one error, with its place, its line and the fix."""
import pytest

START = 'INCLUDE("\\"app.h\\"");\nCRE_TSK(MAIN, {TA_ACT, 0, task, 5, 512, NULL});\n'

# A `^` marks where the error must point.
MISTAKES = [
    # Syntax
    ("CRE_SEM(S, {0, 0, 1})^\nCRE_SEM(T, {0, 0, 1});", "expected ';'"),
    ("CRE_SEM(S, {0, 0, 1^);", "the form is CRE_SEM(id, {atr, isemcnt, maxsem});"),
    ("CRE_SEM(S, ^0, 0, 1);", "expected '{'"),
    ("CRE_SEM(^{0, 0, 1});", "expected id"),
    ("CRE_SEM(S, {0, ^, 1});", "expected a parameter"),
    ("CRE_SEM(S, {0, (0, 1^});", "expected ')'"),
    ("CRE_SEM(S, {0, 1^});", "takes 3 parameters in its braces, not 2"),
    ("#define N (1 + 1)\nCRE_SEM(S, /* c */ {N, N, N, ^N});", "not 4"),
    ("\t^CRE_SEN(S, {0, 0, 1});", "did you mean 'CRE_SEM'?"),
    ("^void task(VP_INT exinf);", "C declarations belong in a header"),
    ("INCLUDE(^app.h);", 'the form is INCLUDE("\\"app.h\\"");'),
    ("CRE_SEM(S,^\u3000{0, 0, 1});", "full-width space"),
    ("^\u3000#include <kernel.h>", "full-width space"),
    ("#include^\u3000<kernel.h>", "full-width space"),
    ("CRE_SEM(S, {0, 0, 1})^；", "half-width"),
    ("#include ^\"missing.cfg\"", "missing.cfg"),
    # Other kernels
    ("^CFG_INT(20, {0, -2});", "TOPPERS/ASP"),
    ("^ATT_TER({0, 0, task});", "write VATT_TER"),
    ("^CRE_MPF(P, {0, 2, 8, NULL, NULL});", "TOPPERS/ASP"),
    ("INCLUDE(^\"target_timer.cfg\");", "TOPPERS/ASP"),
    ("^HOS_MAX_TPRI(8);", "statement of HOS"),
    ("^KERNEL_HEP_MEM(256, NULL);", "statement of HOS"),
    # IDs
    ("CRE_TSK(^MAIN, {0, 0, task, 5, 512, NULL});", "the other is at app.cfg:2"),
    ("CRE_SEM(1, {0, 0, 1});\nCRE_SEM(^0x1, {0, 0, 1});", "ID 1 is used twice"),
    ("CRE_TSK(^LOGTASK, {0, 0, task, 5, 512, NULL});\n#include \"logtask.cfg\"", "created twice"),
    ("CRE_SEM(^0, {0, 0, 1});", "outside 1 to 32767"),
    ("CRE_SEM(^99999999999999999999, {0, 0, 1});", "outside 1 to 32767"),
    ("CRE_SEM(^1 + 1, {0, 0, 1});", "one name or one integer"),
    ("CRE_SEM(^2, {0, 0, 1});", "no semaphore has ID 1"),
    ("#pragma ^assign_id MAIN", "#pragma assign_id NAME 3"),
    ("DEF_TEX(^MIAN, {0, task});", "did you mean 'MAIN'?"),
    ("DEF_TEX(MAIN, {0, task});\nDEF_TEX(^1, {0, task});", "two exception routines"),
    # Values
    ("CRE_TSK(T, {0, 0, task, 5, 512, ^my_stack});", "write NULL"),
    ("CRE_TSK(T, {0, 0, ^NULL, 5, 512, NULL});", "has no function"),
    ("CRE_TSK(T, {0, task, ^1, 5, 512, NULL});", "to be a C function"),
    ("CRE_TSK(T, {^TA_ASM, 0, task, 5, 512, NULL});", "choose from TA_HLNG | TA_ACT"),
    ("CRE_TSK(T, {0, 0, task, ^0, 512, NULL});", "1 (highest) to 16"),
    ("CRE_TSK(T,\n\t{0, 0, task, ^TMAX_TPRI + 1, 512, NULL});", "1 (highest) to 16"),
    ("CRE_TSK(T, {0, 0, task, ^UNKNOWN, 512, NULL});", "undeclared"),
    ("CRE_TSK(T, {0, 0, task, 5, ^255, NULL});", "256 bytes"),
    ("CRE_TSK(T, {0, 0, task, 5, ^-1, NULL});\nCRE_TSK(U, {0, 0, task, 5, -1, NULL});", "task T"),
    ("CRE_SEM(S, {0, ^4, 2});", "starts at 4, above its maximum of 2; lower the initial count"),
    ("CRE_SEM(S, {0, 1, ^0});", "maximum of 0"),
    ("CRE_SEM(S, {0, ^-1, 1});", "0 or more"),
    ("CRE_SEM(S, {^TA_CLR, 0, 1});", "TA_TFIFO | TA_TPRI"),
    ("CRE_FLG(F, {0, ^0x100000000});", "32 bits"),
    ("CRE_DTQ(Q, {0, ^-1, NULL});", "from 0"),
    ("CRE_MBX(M, {0, ^0, NULL});", "1 to 16"),
    ("CRE_MPF(P, {0, ^0, 8, NULL});", "at least 1"),
    ("CRE_MPF(P, {0, 65536, ^65536, NULL});", "256 MiB"),
    ("CRE_MTX(M, {TA_CEILING, ^0});", "1 to 16"),
    ("CRE_MBF(M, {0, ^0, 64, NULL});", "from 1 byte"),
    ("CRE_MPL(P, {0, ^4, NULL});", "TSZ_MPL"),
    ("CRE_CYC(C, {0, 0, task, ^0, 0});", "from 1 to 2147483647"),
    ("CRE_CYC(C, {0, 0, task, 1, ^0x80000000});", "from 0 to 2147483647"),
    ("CRE_CYC(C, {0, 0, task, ^2.5, 0});", "has 2.5 for cyctim; give a whole number"),
    ("CRE_CYC(C, {0, 0, task, ^0.5, 0});", "whole number"),
    ("CRE_SEM(S, {0, 0, ^3 / 2.0});", "whole number"),
    ("CRE_MBF(M, {0, 8, ^TSZ_MBF(65536, 65533), NULL});", "256 MiB"),
    ("#include <kernel.h>\nCRE_MBF(M, {0, 8, ^TSZ_MBF(65536, 65532), NULL});", "256 MiB"),
    ("CRE_MPL(P, {0, ^TSZ_MPL(0x10001u, 0xfff8u), NULL});", "256 MiB"),
    ("CRE_MBF(M, {0, 8, ^TSZ_MBF(2, -4), NULL});", "256 MiB"),
    # Interrupts
    ("DEF_INH(^0x100000024, {0, handler});", "has no interrupt"),
    ("DEF_INH(^36.5, {0, handler});", "has no interrupt"),
    ("DEF_INH(^0x400, {0, handler});", "microbit has no interrupt 0x400"),
    ("DEF_INH(^UNKNOWN, {0, handler});", "undeclared"),
    ("DEF_EXC(^224, {0, task});", "no CPU exception 224"),
    ("DEF_INH(INHNO_SWI0, {0, handler});\nVDEF_VEC(^36, {0, handler});", "at app.cfg:3"),
    ("DEF_INH(36, {0, handler});\nATT_ISR({0, 0, ^6 * 6, task});", "attach both with ATT_ISR"),
    ("DEF_INH(^24, {0, handler});\n#include \"timer.cfg\"", "at timer.cfg:"),
    # C++
    ("CXX_TSK(T, {0, task(0), ^17, 512});", "1 (highest) to 16"),
    ("CXX_TSK(T, {0, ^42, 5, 512});", "no effect"),
    ("CXX_CYC(C, {0, task(0), ^1.5, 0});", "whole number"),
    ("CXX_THREADS({^0, 5, 512});", "from 1 to 255"),
]


@pytest.mark.parametrize("marked, fix", MISTAKES, ids=[ascii(text) for text, _ in MISTAKES])
def test_mistake(configure, marked, fix):
    lines = (START + marked).split("\n")
    number, line = next((n, line) for n, line in enumerate(lines, start=1) if "^" in line)
    line = line.expandtabs()
    outcome = configure(START + marked.replace("^", "") + "\n")
    assert not outcome.succeeded
    assert len(outcome.errors) == 1, outcome.messages
    assert f"/app.cfg:{number}:{line.index('^') + 1}: " in outcome.errors[0], outcome.messages
    assert f"{number} | {line.replace('^', '')}" in outcome.messages
    assert fix in outcome.messages


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
def test_a_full_width_space_in_an_old_encoding(configure, encoding):
    outcome = configure((START + "CRE_SEM(S,\u3000{0, 0, 1});").encode(encoding))
    assert "app.cfg:3:11: error: full-width space" in outcome.messages


def test_arithmetic_may_not_overflow_and_may_pass_through_fractions(configure):
    assert "overflow" in configure(START + "CRE_DTQ(Q, {0, 65536 * 65536 + 4, NULL});").errors[0]
    outcome = configure(START + "CRE_CYC(C, {0, 0, task, 0.5 * 1000, 1e3});")
    assert outcome.succeeded and outcome.messages == ""


@pytest.mark.parametrize("statement, kernel", [
    ('INCLUDE("tecsgen.cfg");', "TOPPERS/ASP and ASP3"), ("DEF_SVC(1, {0, f});", "TOPPERS/FI4")])
def test_another_kernel_is_named_though_its_headers_are_missing(configure, statement, kernel):
    outcome = configure(f'#include "missing.h"\n{statement}\n')
    assert "app.cfg:2:1: " in outcome.errors[-1] and kernel in outcome.errors[-1]


def test_an_undeclared_function_says_to_use_include(configure):
    outcome = configure(START.split("\n")[1])
    assert "app.cfg:1:27: " in outcome.errors[-1] and "INCLUDE" in outcome.errors[-1]


def test_a_header_that_only_include_names_may_not_renumber_an_object(configure):
    outcome = configure(START, {"app.h": "#define MAIN 2\nvoid task(VP_INT);\n"})
    assert "app.cfg:2:9: " in outcome.errors[0] and "another value" in outcome.errors[0]


def test_several_mistakes_are_reported_together_and_keep_the_last_good_output(configure):
    good = (configure(START).output / "kernel_cfg.c").read_bytes()
    outcome = configure(START + "CRE_SEM(S, {0});\nCRE_FLG(F {0, 0});\nCRE_PDQ(Q, {0});\n")
    assert [error.split(":")[1] for error in outcome.errors] == ["3", "4", "5"]
    assert (outcome.output / "kernel_cfg.c").read_bytes() == good


MACRO_BOMB = (f"#define M0 {'x' * 999}\n"
              + "".join(f"#define M{i + 1} {f'M{i} ' * 10}\n" for i in range(9)) + "M9\n")


@pytest.mark.parametrize("cfg, message", [
    ("", "has no task"),
    (START.encode("utf-16"), "UTF-16"),
    (START + '#include "app.cfg"\n#include "app.cfg"\n', "maximum of 64"),
    (START + f"CRE_SEM(S, {{0, {'(' * 300}0{')' * 300}, 1}});", "more than 256 deep"),
    (START + MACRO_BOMB, "8 MiB"),
    (START + " " * (9 << 20), "8 MiB"),
    (START + "ATT_ISR({0, 0, 20, task});\n" * 257, "more than 256 interrupt"),
    (START + "CRE_SEM(S);\n" * 1000, "stopping after 20 errors"),
], ids=["empty", "utf-16", "includes itself", "brackets", "macros", "size", "handlers", "errors"])
def test_limits(configure, cfg, message):
    outcome = configure(cfg)
    assert not outcome.succeeded
    assert message in outcome.messages
