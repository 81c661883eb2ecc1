"""A pytest plugin that says, every few seconds, how far the tests are and which are running."""
import os
import threading
import time

import pytest

SECONDS_BETWEEN_LINES = 10


class Progress:
    def __init__(self) -> None:
        self.total = 0
        self.done = 0
        self.failed = 0
        self.running: list[str] = []
        self.started = time.monotonic()
        self.ended = threading.Event()
        # While a test runs in this process, pytest captures the original.
        self.output = os.fdopen(os.dup(1), "w")

    def line(self) -> str:
        minutes, seconds = divmod(int(time.monotonic() - self.started), 60)
        names = ", ".join(test.split("::")[0] for test in self.running)
        return f"{minutes:2}:{seconds:02} {self.done:4} of {self.total}, {self.failed} failed  {names}"

    def report(self) -> None:
        while not self.ended.wait(SECONDS_BETWEEN_LINES):
            if self.total:
                print(self.line(), file=self.output, flush=True)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.total = len(session.items)

    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self.total = len(ids)

    def pytest_sessionstart(self) -> None:
        threading.Thread(target=self.report, daemon=True).start()

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.running.append(nodeid)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.failed += 1
            print(f"FAILED {report.nodeid}", file=self.output, flush=True)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self.running.remove(nodeid)
        self.done += 1

    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        """Leaves out the dots, which would break into our lines."""
        return ("passed", "", "") if report.when == "call" and report.passed else None

    def pytest_sessionfinish(self) -> None:
        self.ended.set()


def pytest_configure(config: pytest.Config) -> None:
    if "PYTEST_XDIST_WORKER" not in os.environ:
        config.pluginmanager.register(Progress())
