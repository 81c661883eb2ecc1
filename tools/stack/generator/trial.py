"""Builds and runs one generated program, and holds the analysis against what happened."""
import collections
import dataclasses
import json
import re
import subprocess
from pathlib import Path
from typing import Any

from .programs import Case, write_program

LAUNCHER = Path(__file__).resolve().parents[2] / "hinoki"


@dataclasses.dataclass
class Outcome:
    counts: collections.Counter[str] = dataclasses.field(default_factory=collections.Counter)
    failures: list[str] = dataclasses.field(default_factory=list)
    flags: str = ""
    # Why cases have no bound, and how many for each reason.
    unknowns: collections.Counter[str] = dataclasses.field(default_factory=collections.Counter)


class Graph:
    def __init__(self, functions: list[dict[str, Any]]) -> None:
        self.by_address = {function["address"]: function for function in functions}
        self.by_name = {function["name"]: function for function in functions}

    def leads(self, first: str, second: str) -> bool:
        """Whether it does by itself. In a wide set, other cases would cover for one that is lost."""
        seen: set[int] = set()
        pending = [self.by_name[first]]
        while pending:
            for address in set(pending.pop()["calls"]) - seen:
                seen.add(address)
                callee = self.by_address[address]
                if callee["name"] == second:
                    return True
                if not re.fullmatch(r"step_\d+_\d+", callee["name"]):
                    pending.append(callee)
        return False


def check_hops(case: Case, graph: Graph, outcome: Outcome) -> None:
    for index, hop in enumerate(case.hops):
        if case.step(index) not in graph.by_name:
            return
        outcome.counts["hops"] += 1
        if graph.leads(case.step(index), case.step(index + 1)):
            continue
        if graph.by_name[case.step(index)]["bound"] is None:
            outcome.counts["hops not followed, with no bound"] += 1
        else:
            outcome.failures.append(f"{case.step(index)} ({hop.name}) is not seen to reach the next")


def run_trial(folder: Path, board: str, profile: str, seed: str, case_count: int | None,
              flags: str | None = None) -> Outcome:
    program = write_program(folder, seed, case_count, flags)
    result = subprocess.run(
        [LAUNCHER, "stack", folder, "--board", board, "--profile", profile, "--json", "--functions",
         "--measure", "--timeout", "300"], capture_output=True, text=True, errors="replace")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    if not lines:
        return Outcome(failures=[result.stderr[-3000:]])
    outcome = Outcome(failures=re.findall(r"^hinoki: error: .*", result.stderr, re.MULTILINE))
    outcome.counts["programs"] += 1
    outcome.flags = program.flags
    graph = Graph([line for line in lines if line["type"] == "function"])
    runs = {int(number): (int(reached), int(used))
            for number, reached, used in re.findall(r"case (\d+) (\d+) (\d+)", result.stderr)}

    for case in program.measured:
        names = ", ".join(hop.name for hop in case.hops)
        reached, used = runs.get(case.number, (0, 0))
        bound = graph.by_name[case.step(0)]["bound"]
        outcome.counts["cases"] += 1
        outcome.counts["cases with a bound"] += bound is not None
        if program.is_tangled:
            outcome.counts.update({"tangled cases": 1, "tangled cases with a bound": int(bound is not None)})
        outcome.unknowns.update(graph.by_name[case.step(0)]["unknown"])
        if reached != case.number:
            outcome.failures.append(f"{case.step(0)} ({names}) did not reach its large frame")
        elif bound is not None and used > bound:
            outcome.failures.append(f"{case.step(0)} ({names}) used {used}, with a bound of {bound}")
    for case in [*program.measured, *program.by_role.values()]:
        check_hops(case, graph, outcome)
    for stack in lines:
        if stack["type"] == "stack" and stack["name"] in ("WORKER", "system"):
            outcome.counts["interrupted stacks"] += 1
            outcome.counts["interrupted stacks with a bound"] += stack["bound"] is not None
    return outcome
