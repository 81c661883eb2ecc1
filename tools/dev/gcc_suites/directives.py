"""Reads the DejaGnu directives in a test's comments, as GCC's internals manual describes them."""
import fnmatch
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from dev.gcc_suites import files
from dev.gcc_suites.suites import Test

# The effective targets and dg-require-* features that hold on every board. Others are taken to be
# missing, and appear as such in the report.
EVERYWHERE = frozenset("""
    alias alloca c99_runtime cstdint cxa-atexit gc-sections gthreads gthreads-timed
    indirect_jumps int32 int32plus ilp32 label_values longlong64 newlib non_bionic pthread
    random_device return_address sched-yield simulator size24plus sleep std_allocator_new stdint_types
    time tls tls_runtime trampolines untyped_assembly unwrapped weak weak-override signal
    atomic-builtins binary-io c-std cmath cxx11_abi exceptions_enabled fileio normal-mode size32plus
    string-conversions swprintf thread-fence
""".split())
STANDARDS = {"98": 98, "03": 98, "11": 11, "14": 14, "17": 17, "20": 20, "2a": 20, "23": 23}


@dataclass(frozen=True)
class Platform:
    triplet: str
    features: frozenset[str]
    stack_size: int


@dataclass
class Recipe:
    sources: list[Path]
    flags: list[str]
    output_pattern: str = ""
    runs: bool = True
    # Those with which to precompile the usual headers, if the test can take them.
    header_flags: tuple[str, ...] = ()


class Unsupported(Exception):
    """The test's own directives rule it out."""


def split_words(text: str) -> list[str]:
    """Splits a Tcl list. A brace that closes nothing ends it."""
    words: list[str] = []
    depth = start = 0
    for token in re.finditer(r'"(?:\\.|[^"\\])*"|[{}]|[^\s{}]+', text):
        if token[0] == "{":
            start = start if depth else token.end()
            depth += 1
        elif token[0] == "}":
            depth -= 1
            if depth < 0:
                break
            if depth == 0:
                words.append(text[start:token.start()].strip())
        elif depth == 0:
            words.append(token[0][1:-1] if token[0].startswith('"') else token[0])
    return words


def year(standard: int) -> int:
    return standard + (1900 if standard == 98 else 2000)


@dataclass
class Reader:
    """Applies a test's directives, for one platform, C++ standard and level of optimisation."""
    test: Test
    platform: Platform
    standard: int | None
    level: str
    options: list[str] = field(default_factory=list)
    more_options: list[str] = field(default_factory=list)
    more_sources: list[Path] = field(default_factory=list)
    output_pattern: str = ""

    def has(self, name: str) -> bool:
        if version := re.fullmatch(r"c\+\+(\w\w)(_only|_down)?", name):
            if self.standard is None:
                return False
            ours, theirs = year(self.standard), year(STANDARDS[version[1]])
            return {None: ours >= theirs, "_only": ours == theirs, "_down": ours <= theirs}[version[2]]
        if name.count("-") >= 2:
            return fnmatch.fnmatchcase(self.platform.triplet, name)
        return name in self.platform.features

    def holds(self, words: list[str]) -> bool:
        def operand(word: str) -> bool:
            inner = split_words(word)
            return self.has(word) if inner == [word] else self.holds(inner)

        if words[0] == "!":
            return not self.holds(words[1:])
        if "&&" in words:
            return all(operand(word) for word in words if word != "&&")
        return any(operand(word) for word in words if word != "||")

    def selects(self, optional_selector: list[str]) -> bool:
        """Whether a trailing `{ target ... }` is absent or holds."""
        words = split_words(" ".join(optional_selector))
        return not words or words[0] != "target" or self.holds(words[1:])

    def condition_holds(self, selector: str, included: str = "*", excluded: str = "") -> bool:
        """The arguments of dg-skip-if and its relatives."""
        def any_given(groups: str) -> bool:
            return any(group and all(fnmatch.filter(self.flags(), flag) for flag in group.split())
                       for group in split_words(groups))

        return self.holds(split_words(selector)) and any_given(included) and not any_given(excluded)

    def require(self, satisfied: bool, what: str) -> None:
        if not satisfied:
            raise Unsupported(f"needs {what}")

    def apply(self, directive: str, arguments: list[str]) -> None:
        match directive, arguments:
            case "do", [action, *selector] if action == "run" or self.test.suite.only_compiles:
                if action == "run" and "xfail *-*-*" in " ".join(selector):
                    raise Unsupported("is meant to abort")
                self.require(self.selects(selector), " ".join(selector))
                # Some of these hold inline assembly that no assembler takes.
                self.more_options += ["-S"] * (action == "compile")
            case "error", [_, *rest] if self.test.suite.only_compiles and self.selects(rest[1:2]):
                raise Unsupported("expects an error")
            case "options", [options, *selector] if self.selects(selector):
                self.options = " ".join(split_words(options)).split()
            case "additional-options", [options, *selector] if self.selects(selector):
                self.more_options += options.split()
            case "add-options", ["stack_size"]:
                self.more_options.append(f"-DSTACK_SIZE={self.platform.stack_size}")
            case "additional-sources", [names]:
                self.more_sources += [self.test.file.parent / name for name in names.split()]
            case "output", [pattern, *selector] if self.selects(selector):
                self.output_pattern += pattern
            case "skip-if" | "xfail-if" | "xfail-run-if", [reason, *condition]:
                if self.condition_holds(*condition):
                    raise Unsupported(f"dg-{directive} {condition[0]} {reason}".strip())
            case "require-effective-target", [name, *selector] if self.selects(selector):
                self.require(self.has(name), name)
            case "require-stack-size", [size, *_]:
                self.require(self.test.suite.only_compiles or stack_bytes(size) <= self.platform.stack_size,
                             "a larger stack")
            case _ if directive.startswith("require-") and directive != "require-effective-target":
                feature = directive.removeprefix("require-")
                self.require(feature in self.platform.features, feature)

    def flags(self) -> list[str]:
        standard = [f"-std=gnu++{self.standard}"] if self.standard else []
        given = [f"-O{self.level}", *standard, *self.test.flags, *self.options, *self.more_options]
        # Our threads need no option, and the compilers have none.
        return [flag for flag in given if flag != "-pthread"]

    def header_flags(self) -> tuple[str, ...]:
        """Empty for a test that sets up the headers, by its options or its macros."""
        standards = [flag for flag in self.flags() if flag.startswith("-std=")]
        own_options = set(self.options + self.more_options) - set(standards)
        if (not self.test.suite.precompiles or own_options or standards[-1][-2:] not in ("17", "20", "2a")
                or re.search(r"no_pch|(?s:#\s*(define|undef).*#\s*include)", self.test.text)):
            return ()
        return f"-O{self.level}", standards[-1].replace("2a", "20"), *self.test.flags

    def read(self) -> Recipe:
        for line in re.findall(r"\{\s+dg-(.*)", self.test.text):
            directive, *arguments = split_words(line)
            self.apply(directive, arguments)
        header_flags = self.header_flags()
        if files.opens_files(self.test):
            self.more_sources.append(files.SOURCE)
            self.more_options += files.file_system_flags(self.test)
        return Recipe(self.test.sources + self.more_sources, self.flags(), self.output_pattern,
                      runs=not self.test.suite.only_compiles, header_flags=header_flags)


def stack_bytes(sum_of_products: str) -> int:
    return sum(math.prod(int(factor, 0) for factor in term.split("*"))
               for term in sum_of_products.split("+"))


def recipe_for(test: Test, platform: Platform, level: str) -> Recipe:
    """Raises Unsupported if no standard suits."""
    refusals = []
    for standard in test.suite.standards or [None]:
        try:
            return Reader(test, platform, standard, level).read()
        except Unsupported as refusal:
            refusals.append(refusal)
    raise next((refusal for refusal in refusals if "c++" not in str(refusal)), refusals[0])
