"""`hinoki debug`, with the real GDB. A session takes long to start, so many tests share each."""
import contextlib
import functools
import os
import re
import signal
import subprocess
import threading
from pathlib import Path

import pytest

DEBUGGEE = Path(__file__).parent / "debuggee"
HINOKI = Path(__file__).parents[1] / "hinoki"
TASKS = ["MAIN_TASK", "WAITER", "RIVAL", "SPINNER", "SPARE"]
SESSION_SECONDS = 300


def line(comment):
    lines = (DEBUGGEE / "app.cpp").read_text().splitlines()
    return next(number for number, text in enumerate(lines, 1) if text.endswith("// " + comment))


def place(comment):
    return f"app.cpp:{line(comment)}"


@contextlib.contextmanager
def started(*arguments):
    """A hinoki command that is ended, with all its children, if it hangs or the test fails."""
    process = subprocess.Popen([HINOKI, *map(str, arguments)], stdin=subprocess.PIPE,
                               stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                               errors="replace", start_new_session=True)

    def kill():
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    watchdog = threading.Timer(SESSION_SECONDS, kill)
    watchdog.start()
    with process:
        try:
            yield process
        finally:
            watchdog.cancel()
            kill()


def batch(steps):
    commands = [each for name, step in steps.items() for each in [f"echo @@{name}\\n", *step]]
    return ["-nx", "-batch", *(word for command in commands for word in ("-ex", command))]


def split_steps(text, steps):
    parts = re.split(r"@@(\w+)\n", text)
    printed = dict(zip(parts[1::2], parts[2::2]), everything=text)
    assert list(printed)[:-1] == list(steps), text
    return printed


def debug(board, build, steps, *flags):
    """What each step printed. Presses Ctrl-C when the program says that it is holding."""
    with started("debug", DEBUGGEE, "--board", board, "--build-dir", build, *flags, "--",
                 *batch(steps)) as process:
        text = ""
        for each in process.stdout:
            text += each
            if each == "holding\n":
                os.killpg(process.pid, signal.SIGINT)
        assert process.wait() == 0, text
    print(text)
    return split_steps(text, steps)


def threads(text):
    """Maps each name in `info threads` to the rest of its line, with a * if it is the current."""
    rows = re.findall(r'^([* ]) +\d+ +Thread \d+ "([^"]+)" (.*)$', text, re.MULTILINE)
    return {name: (mark + rest).strip() for mark, name, rest in rows}


def backtraces(text):
    """Maps each name in `thread apply all bt` to its frames."""
    parts = re.split(r'^Thread \d+ \(Thread \d+ "([^"]+)".*$', text, flags=re.MULTILINE)
    for word in ("??", "Backtrace stopped", "Cannot access"):
        assert word not in text
    return dict(zip(parts[1::2], parts[2::2]))


def in_order(text, *patterns):
    __tracebackhide__ = True
    assert re.search(".*".join(patterns), text, re.DOTALL), f"{patterns} are not in:\n{text}"


LOOK = ["info threads", "thread apply all bt"]


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    return tmp_path_factory.mktemp("a $pace")


# pytest makes a fixture anew each time that it comes back to a board, so these two remember.
@functools.cache
def long_session(board, build):
    return debug(board, build, {
        "attached": ["frame", *LOOK, "info kernel"],
        "instructions": ["stepi 20", "x/i $pc"],
        "start_up": ["tbreak kernel_start", "continue", *LOOK],
        "first": [f"tbreak {place('first delay')}", "continue"],
        "over_switch": ["next"],
        "all_tasks": LOOK,
        "objects": ["info kernel"],
        "step": ["step"],
        "variable": [f"advance {place('second call')}", "print left"],
        "inner": ["step", "bt", "info args"],
        "finish": ["finish"],
        "until": [f"until {place('the sum')}", "print total"],
        "call": ["print square(12)", "print *(int *) 0x30000000"],
        "values": [f"tbreak {place('the values')}", "continue", "print names", "print gate",
                   "print status", "print priority", "bt 1", "bt -no-filters 1"],
        "thread_locals": ["thread apply 1 2 3 -q print own_ticket", "print own_zero"],
        "devices": ["info device", "info device timer0", "info device TIMER9"],
        "handler": ["tbreak note_alarm", "continue", *LOOK],
        "throw": ["tcatch throw", "continue", "bt", "set var hold = 1"],
        # Ctrl-C may land in assembly, whose language has no `false`.
        "interrupt": ["continue", "print total", "print alarm_sum", "set var hold = 0"],
        "other_thread": ["thread 2", "frame function wait_at_gate", "print ticket", "finish",
                         "print total"],
        "end": ["monitor input 5", "continue", "info threads"],
        "again": ["tbreak main_task", "run", "print total"],
        "reload": ["load", *LOOK, "tbreak square", "continue"],
    }, "--virtual")


@functools.cache
def release_session(board, build):
    return debug(board, build, {
        "attached": LOOK,
        "all_tasks": ["tbreak add_squares", "continue", *LOOK],
        "objects": ["info kernel"],
        "handler": ["tbreak note_alarm", "continue", *LOOK],
        "crash": ["set var crash = 1", "continue", "bt"],
        "end": ["continue"],
    }, "--virtual", "--profile", "release")


@pytest.fixture
def session(board, build):
    return long_session(board, build)


@pytest.fixture
def optimised(board, tmp_path_factory):
    return release_session(board, tmp_path_factory.getbasetemp() / "release-session")


@pytest.fixture(params=["session", "optimised"])
def either(request, board):
    return request.getfixturevalue(request.param)


def test_gdb_is_attached_before_the_first_instruction(session):
    assert re.match(r"#0 +_?start \(\) at .*start\.S:\d+\n", session["attached"])


def test_start_up_code_can_be_stepped(session):
    assert re.search(r"0x\w+( <.*>)?:\t", session["instructions"])
    assert "error" not in session["instructions"]


def test_threads_before_the_kernel_starts(either):
    found = threads(either["attached"])
    assert list(found) == [*TASKS, "idle", "start-up"]
    assert all(found[task].startswith("(not started)") for task in TASKS)
    assert found["start-up"].startswith("*")
    assert set(backtraces(either["attached"])) == set(found)


def test_backtrace_during_start_up(session):
    in_order(backtraces(session["start_up"])["start-up"], "kernel_start", "hinoki_boot")


def test_console_output_is_visible(session):
    in_order(session["everything"], r"first words \$S05#b8\n", "holding\n", "last words\n")


def test_next_comes_back_to_its_task_after_a_switch(session):
    assert session["over_switch"].splitlines()[-1].startswith(f"{line('after the delay')}\t")
    assert "SIGTRAP" not in session["everything"]


def test_tasks_are_threads_with_their_states(either):
    found = threads(either["all_tasks"])
    assert list(found) == [*TASKS, "idle"]
    assert found["MAIN_TASK"].startswith("*(running, priority 5)")
    assert found["WAITER"].startswith("(waiting for GATE, priority 3)")
    assert found["SPINNER"].startswith("(ready, priority 9)")
    assert found["SPARE"].startswith("(dormant)")


def test_every_task_has_its_own_backtrace(either):
    found = backtraces(either["all_tasks"])
    in_order(found["WAITER"], "wai_sem", r"wait_at_gate \(ticket=41\)",
             place("waiting"), "waiter_task")
    in_order(found["RIVAL"], r"wait_at_gate \(ticket=42\)")
    in_order(found["SPINNER"], r"#0 +(\w+ in )?spin \(step=3\)", place("spinning"))


def test_threads_inside_a_handler(either):
    found = threads(either["handler"])
    assert found["handler"].startswith("*")
    assert found["MAIN_TASK"].startswith("(delayed")
    assert found["SPINNER"].startswith("(interrupted")
    frames = backtraces(either["handler"])
    in_order(frames["handler"], r"note_alarm \(value=77\)", "alarm_handler",
             r"spin \(")
    in_order(frames["SPINNER"], r"#0 +(\w+ in )?spin \(step=3\)", place("spinning"))
    in_order(frames["MAIN_TASK"], "dly_tsk", "main_task")


def test_info_kernel_lists_objects_and_waiters(either):
    rows = [" ".join(row.split()) for row in either["objects"].splitlines()]
    for row in ["1 GATE count 0 WAITER, RIVAL", "1 ORDERS 1 queued", "1 LOCK held by MAIN_TASK",
                "1 NEWS pattern 0x5a", "1 BLOCKS 2 blocks free", "1 ALARM stopped"]:
        assert row in rows


def test_info_kernel_shows_stack_use(session):
    use = re.search(r"WAITER +waiting for GATE, priority 3 +(\d+) +(\d+) +768\n", session["objects"])
    assert use and 0 < int(use[1]) < int(use[2]) < 400, session["objects"]
    in_order(session["attached"], "GATE +not set up")


def test_step_next_and_finish(session):
    in_order(session["step"], r"add_squares \(first=.*3, second=.*4\)")
    in_order(session["variable"], place("second call"), "= 9\n")
    in_order(session["inner"], "#0 +square", place("in square"), "#1 .* in add_squares",
             "#2 .* in main_task", "side = 4")
    in_order(session["finish"], r"Value returned is \$\d+ = 16\n")
    in_order(session["until"], place("the sum"), "= 25\n")


def test_calls_and_bad_pointers(session):
    in_order(session["call"], "= 144\n", "Cannot access memory at address 0x30000000")


def test_catch_throw(session):
    in_order(session["throw"], r"\(exception thrown\)", "#0 .*__cxa_throw", "give_up", "main_task")


def test_ctrl_c_stops_the_program(session):
    in_order(session["interrupt"], "received signal SIGINT", "= 9\n", "= 77\n")


def test_finish_in_a_waiting_task(session):
    in_order(session["other_thread"], "= 41\n", place("through the gate"), "= 41\n")


def test_input_and_exit_status(session):
    in_order(session["end"], "exited with code 05", "No threads")


def test_containers_handles_and_results_show_their_values(session):
    in_order(session["values"], 'vector of length 2, capacity 2 = {"left", "right"}\n',
             "= semaphore GATE\n", "= E_TMOUT\n", ": E_OK = {value = 5}\n")


def test_backtraces_shorten_template_arguments(session):
    in_order(session["values"], r"#0 +look_at<\.\.\.> \(names=", "#0 +look_at<std::vector<")


def test_each_thread_shows_its_own_thread_local(session):
    assert re.findall(r"= (.*)", session["thread_locals"]) == ["7", "41", "42", "0"]


def test_a_device_shows_its_registers_and_their_bits(session):
    # On every board, the tick's timer is the first, and has a prescaler.
    in_order(session["devices"], "The devices are: .*TIMER0",
             r"\n\w+ +0x\w{8}  0x\w+  [^\n]*(TPSC|PRESCALER)=\d", "The devices are: ")
    assert "cannot be read" not in session["devices"]


def test_run_and_load_start_afresh(session):
    in_order(session["again"], "Temporary breakpoint .*main_task", "= 0\n")
    in_order(session["reload"], "Loading section .text", "breakpoint .*square")
    found = threads(session["reload"])
    assert found["start-up"].startswith("*")
    assert all("hinoki_task_start" in found[task] for task in TASKS)


def test_a_crash_stops_where_it_happened(optimised):
    in_order(optimised["crash"], "!! abort", '"MAIN_TASK" received signal SIGABRT', "#0 .*fall_over",
             place("the crash"), "#1 .* in main_task")
    assert "exited with code 01" in optimised["end"]


@pytest.mark.board_has("debug.server", "stub")
def test_a_board_on_a_serial_port(hinoki, board, fact, build, session):
    """The second session finds the stub running the program that the first has left."""
    steps = {"run": ["tbreak square", "continue"]}
    with started("sim", "--board", board) as virtual:
        port = virtual.stdout.readline().split()[1]
        if fact("flash.serial") == "h8-boot-mode":
            refused = hinoki("debug", DEBUGGEE, "--board", board, "--build-dir", build,
                             "--port", port, status=1)
            in_order(refused.stderr, "erases the whole flash", "ON ON OFF ON", "--install-monitor")
            print("boot", file=virtual.stdin, flush=True)
            next(each for each in virtual.stdout if each == "reset\n")
            with started("debug", DEBUGGEE, "--board", board, "--build-dir", build, "--port", port,
                         "--install-monitor", "--", *batch(steps)) as first:
                next(each for each in first.stdout if "Waiting for the monitor" in each)
                print("run", file=virtual.stdin, flush=True)
                assert place("in square") in first.stdout.read()
        else:
            assert place("in square") in debug(board, build, steps, "--port", port)["run"]
        second = debug(board, build, steps, "--port", port)
    assert place("in square") in second["run"]
    assert "Preparing" not in second["everything"]


def test_the_simulator_serves_gdb_with_watchpoints(board, build, build_app, session):
    app = build_app("tools/runner/probe")
    steps = {"watch": ["break probe_task", "continue", "watch depth", "continue", "continue"],
             "threads": ["info threads"],
             "read": ["delete", "rwatch depth", "continue"],
             "leave": ["set var depth = 0", "detach"]}
    with started("sim", app.elf, "--listen", 0) as simulator:
        print("w", end="", file=simulator.stdin, flush=True)
        address = simulator.stdout.readline().split()[-1]
        gdb = subprocess.run(
            [build / "debug" / board / "gdb", app.elf, "-ex", "set remotetimeout 600",
             "-ex", f"target remote {address}", *batch(steps)],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=SESSION_SECONDS)
        assert simulator.stdout.read() == "ready\ndone\n"
        assert simulator.wait() == 0
    printed = split_steps(gdb.stdout, steps)
    in_order(printed["watch"], "Hardware watchpoint", "New value = 1\n", "New value = 2\n")
    in_order(printed["read"], "Hardware read watchpoint", "Value = 2\n")
    assert threads(printed["threads"])["PROBE_TASK"].startswith("*(running")


def test_discarded_functions_do_not_show_in_place_of_the_code_near_address_0(board, build):
    printed = debug(board, build, {"start_up": ["tbreak kernel_start", "continue", "bt"]}, "--simulator")
    frames = re.findall(r"(?m)^#\d+ +(?:0x\w+ in )?(\S+)", printed["start_up"])
    assert frames[:2] == ["kernel_start", "hinoki_boot"] and set(frames[2:]) <= {"start", "_start"}, frames


def test_a_port_is_needed(hinoki):
    result = hinoki("debug", DEBUGGEE, "--board", "ms7727cp01", status=2, env={"HINOKI_PORT": ""})
    assert "--port" in result.stderr
