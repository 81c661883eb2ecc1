"""Shutdown and reports: the cases that end the program."""
import pytest

CLEAN_UP = ["VATT_TER", "newer atexit", "atexit added during exit", "older atexit",
            "local built in a task", "last global", "local built in start-up", "first global",
            "destructor attribute"]
ERROR = "uncaught exception std::runtime_error: sensor lost"


@pytest.fixture
def run(build_app, profile, emulator):
    def run_case(case, status=0):
        # The release profile checks stacks only when asked to.
        checks = ("--set", "stack_check=true") if profile == "release" and "overflow" in case else ()
        app = build_app("apps/tests/runtime_endings", "--profile", profile, *checks)
        return app.run(input=case + "\n", status=status, emulator=emulator)

    return run_case


def marked(result):
    return [line[1:] for line in result.lines if line.startswith("@")]


def report(result):
    return [line[3:] for line in result.lines if line.startswith("!! ")]


def test_a_constructor_can_print_and_log(run):
    assert marked(run("startup")) == ["printf 1", "syslog 2"]


def test_exit_cleans_up_in_order_and_gives_its_status(run):
    assert marked(run("order", 7)) == CLEAN_UP + ["unfinished line"]


def test_kernel_exit_works_in_a_locked_handler(run):
    assert marked(run("kernel_exit_in_handler")) == CLEAN_UP


def test_the_last_tasks_end_is_no_shutdown(run):
    assert marked(run("last_task_ends")) == ["still running"]


@pytest.mark.parametrize("case", ["busy_destructor", "exit_inside_malloc"])
def test_a_destructor_can_allocate_throw_and_log(run, case):
    assert marked(run(case)) == [f"log 1 {i}" for i in range(40)]


def test_thirty_two_atexit_functions_and_40_destructors_need_no_heap(run):
    assert marked(run("many")) == ["32 atexit functions", "40 destroyed in order"]


@pytest.mark.parametrize("case, status", [("exit_in_constructor", 5), ("exit_twice", 9)])
def test_exit_runs_nothing_while_the_kernel_is_not_running(run, case, status):
    assert marked(run(case, status)) == []


@pytest.mark.parametrize("case, printed, place", [
    ("abort", ["_atabort"], "in task MAIN"), ("abort_in_constructor", [], "during start-up")])
def test_abort_runs_no_clean_up(run, case, printed, place):
    result = run(case, 1)
    assert marked(result) == printed
    assert report(result)[:2] == ["abort", place]


REPORTS = [
    ("throw_in_task", ERROR, "in task FIRST"),
    ("throw_in_init", ERROR, "during start-up"),
    ("throw_in_termination", ERROR, "during shutdown"),
    ("throw_in_routine", ERROR, "in task MAIN"),
    ("throw_through_noexcept", ERROR, "in task MAIN"),
    ("throw_with_the_heap_full", "exception sensor::Failure", "in task MAIN"),
    ("throw_text", "uncaught exception const char*", "in task MAIN"),
    ("throw_in_handler", "an exception was thrown in a handler", "in a handler"),
    ("new_in_handler", "the heap was used in a handler", "in a handler"),
    ("mutex_in_handler", "a std::mutex was used in a handler", "in a handler"),
    ("mutex_without_dispatch", "cannot wait here for a std::mutex", "in task FIRST"),
    ("double_free", "a heap block was freed twice", "in task MAIN"),
    ("assertion", "assertion failed: now() == ~0U (reports.cpp:", "in task MAIN"),
    ("recursive_static", "recursive initialisation", "in task MAIN"),
    ("task_overflow", "stack overflow: the stack of task SECOND", "in task SECOND"),
    ("task_overflow_before_idle", "the stack of task SECOND", "in task SECOND"),
    ("handler_overflow", "stack overflow: the system stack", "in a handler"),
]


@pytest.mark.parametrize("case, cause, place", REPORTS, ids=[row[0] for row in REPORTS])
def test_report(run, case, cause, place):
    result = run(case, 1)
    lines = report(result)
    assert cause in lines[0] and lines[1] == place and lines[-1] == "end", result
    assert marked(result) == []


@pytest.mark.boards("microbit")
def test_a_stack_that_leaves_the_memory_is_named(run):
    assert report(run("frame_larger_than_memory", 1))[0] == "stack overflow: the stack of task SECOND"


def test_the_applications_terminate_handler_replaces_the_report(run):
    assert report(run("terminate_handler", 4)) == []
