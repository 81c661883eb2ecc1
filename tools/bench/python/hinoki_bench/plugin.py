"""Ties pytest to `hinoki test`, which chooses the tests and prints their results."""
import collections
import os
import re
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

from .bench import TEARS, Bench, CutPoint
from .link import Crashed, Link, Session


class Plugin:
    def __init__(self, link: Link, board: str, working_folder: Path) -> None:
        self._link = link
        self._board = board
        self._working_folder = working_folder
        self._errors = ""
        # pytest is about to capture the original.
        self._our_errors = os.fdopen(os.dup(2), "w", buffering=1)
        self._points: list[CutPoint] = []
        # These are about the present attempt. `_cut` counts from 1, and is 0 for none.
        self._cut = 0
        self._bench: Bench | None = None
        self._failure: BaseException | None = None

    @pytest.fixture
    def bench(self) -> Bench:
        session = Session(self._link)
        session.ask("start", cut=self._cut, cuts=len(self._points))
        self._bench = Bench(session, self._board, self._points[self._cut - 1] if self._cut else None)
        return self._bench

    def pytest_internalerror(self, excrepr: object) -> None:
        print(excrepr, file=self._our_errors)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self._errors += self._with_full_paths(report.longreprtext)

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not self._failure:
            self._failure = call.excinfo.value

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        items = session.items
        counts = collections.Counter(item.name for item in items)
        self._link.send(errors=self._errors, tests=[
            {"name": item.name if counts[item.name] == 1 else item.nodeid, "file": str(item.path),
             "line": (item.location[1] or 0) + 1} for item in items])
        while order := self._link.receive():
            self._link.send(op="result", **self._run(items[order["test"]], order["sweep"]))
        return True

    def _run(self, item: pytest.Item, sweep: bool) -> dict[str, str]:
        result = self._attempt(item, 0)
        writes = self._bench.exposed_writes if self._bench else 0
        if not sweep or not writes or result["outcome"] != "passed":
            return result
        self._points = [CutPoint(write + 1, tear) for write in range(writes)
                        for tear in range(len(TEARS))]
        for number, point in enumerate(self._points, 1):
            disturbed = self._attempt(item, number)
            if disturbed["outcome"] == "skipped":
                disturbed.update(outcome="failed", output=f"it was skipped: {disturbed['reason']}\n")
            if disturbed["outcome"] != "passed":
                return {**disturbed, "output": f"{disturbed['output']}This came after {point}.\n"}
        return {**result, "reason": f"{len(self._points)} power cuts"}

    def _prepare(self, cut: int) -> None:
        self._cut, self._bench, self._failure = cut, None, None

    def _attempt(self, item: pytest.Item, cut: int) -> dict[str, str]:
        self._prepare(cut)
        item._report_sections.clear()
        reports = runtestprotocol(item, log=False, nextitem=None)
        printed = reports[-1].capstdout + reports[-1].capstderr
        exchange = str(self._bench.clock.exchange) if self._bench else ""
        first_line = "".join(str(self._failure or "").splitlines()[:1])
        if failed := [report.longreprtext for report in reports if report.failed]:
            return {"outcome": "crashed" if isinstance(self._failure, Crashed) else "failed",
                    "reason": first_line or type(self._failure).__name__,
                    "output": printed + self._with_full_paths("\n".join(failed)) + "\n" + exchange}
        skipped = any(report.skipped for report in reports)
        return {"outcome": "skipped" if skipped else "passed", "reason": first_line if skipped else "",
                "output": printed + exchange}

    def _with_full_paths(self, text: str) -> str:
        """Makes each FILE:LINE count from where the user is, so that an editor can follow it."""
        def replace(match: re.Match[str]) -> str:
            path = Path(os.path.abspath(match[1]))
            near = path.is_relative_to(self._working_folder)
            return f"{path.relative_to(self._working_folder) if near else path}{match[2]}"
        return re.sub(r"^(\S.*\.py)(:\d+: in )", replace, text, flags=re.MULTILINE)
