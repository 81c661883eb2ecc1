"""What became of each test: stored as it happens, and compared with the list in known.toml."""
import enum
import fnmatch
import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class Outcome(enum.StrEnum):
    PASSED = "passed"
    UNSUPPORTED = "unsupported"
    TOO_LARGE = "too large"
    EXCLUDED = "excluded"
    KNOWN_FAILURE = "known failure"
    FAILED = "failed"


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    reason: str = ""
    output: str = ""


class Store:
    """A line of JSON for each run of a test. The last one counts."""

    def __init__(self, file: Path) -> None:
        self.file = file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        records = map(json.loads, file.read_text().splitlines())
        self.results = {record["test"]: Result(Outcome(record["outcome"]), record["reason"],
                                               record["output"]) for record in records}

    def add(self, test: str, result: Result) -> None:
        self.results[test] = result
        with self.file.open("a") as file:
            print(json.dumps({"test": test, "outcome": result.outcome, "reason": result.reason,
                              "output": result.output[:4000]}), file=file)


class Known:
    """The entries of known.toml that concern a board with these traits, at a level of optimisation."""

    def __init__(self, traits: set[str], level: str) -> None:
        self.traits, self.level = traits, level
        self.tables = tomllib.loads(Path(__file__).with_name("known.toml").read_text())

    def entry(self, table: str, test: str) -> dict[str, Any]:
        return next((entry for entry in self.tables.get(table, [])
                     if self.traits.intersection(entry.get("on", self.traits))
                     and self.level in entry.get("levels", [self.level])
                     and any(fnmatch.fnmatchcase(test, pattern) for pattern in entry["tests"])), {})

    def flags(self, test: str) -> list[str]:
        return list(self.entry("adjusted", test).get("flags", []))

    def exclusion(self, test: str) -> Result | None:
        entry = self.entry("excluded", test)
        return Result(Outcome.EXCLUDED, entry["reason"]) if entry else None

    def judge(self, test: str, result: Result) -> Result:
        """Only what the list does not foresee remains FAILED, and that includes a pass."""
        for table, outcome in ("too_large", Outcome.TOO_LARGE), ("failing", Outcome.KNOWN_FAILURE):
            entry = self.entry(table, test)
            if entry and result.outcome == Outcome.FAILED:
                return Result(outcome, entry["reason"])
            if entry and result.outcome == Outcome.PASSED:
                return Result(Outcome.FAILED, "passes, but known.toml lists it")
        return result
