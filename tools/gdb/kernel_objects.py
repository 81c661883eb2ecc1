"""GDB's `info kernel`: the kernel's objects, their waiters and the use of each stack."""
import json
from pathlib import Path
from typing import Any, Callable, Iterator, Optional

import gdb

Row = list[str]

STACK_FILL = b"\xa5"


def variable(name: str) -> Optional[gdb.Value]:
    """None if the optimiser or the linker has dropped it."""
    # The runtime's brief debug information may name the variable too, so the kernel's comes first.
    start = gdb.lookup_global_symbol("kernel_start")
    kernels: Any = start.symtab.global_block() if start else []  # Debian's stubs cannot iterate it.
    symbol: Optional[gdb.Symbol] = next(
        (each for each in kernels if each.name == name and each.addr_class == gdb.SYMBOL_LOC_STATIC),
        gdb.lookup_global_symbol(name) or gdb.lookup_static_symbol(name))
    if symbol is None:
        return None
    try:
        value = symbol.value()
        # What the linker has discarded seems to be at address 0.
        return value if value.address is not None and int(value.address) != 0 else None
    except gdb.error:
        return None


def label_address(name: str) -> int:
    """For a symbol of the linker script, which GDB knows with or without the underscore."""
    try:
        return int(gdb.parse_and_eval(f"(unsigned long) &{name}"))
    except gdb.error:
        return int(gdb.parse_and_eval(f"(unsigned long) &_{name}"))


def print_table(title: str, heading: Row, rows: list[Row]) -> None:
    lines = [heading, *rows]
    widths = [max(len(line[column]) for line in lines) for column in range(len(heading))]
    print(title)
    for line in lines:
        print("  " + "  ".join(map(str.ljust, line, widths)).rstrip())


def peak_use(bottom: int, size: int) -> int:
    # Reading in pieces spares a serial line the part that has been used.
    piece = 256
    for offset in range(0, size, piece):
        data = bytes(gdb.selected_inferior().read_memory(bottom + offset,
                                                         min(piece, size - offset)))
        used = data.lstrip(STACK_FILL)
        if used:
            return size - ((offset + len(data) - len(used)) & ~3)
    return 0


def stack_pointers() -> dict[int, int]:
    """By the server's thread number, which for a task is its ID."""
    thread, frame = gdb.selected_thread(), gdb.selected_frame()
    pointers = {}
    try:
        for each in gdb.selected_inferior().threads():
            each.switch()
            pointers[thread_id(each)] = int(gdb.newest_frame().read_register("sp")) & 0xffffffff
    finally:
        thread.switch()
        frame.select()
    return pointers


def thread_id(thread: gdb.InferiorThread) -> int:
    return thread.ptid[1] or thread.ptid[2]


def state_of(thread: gdb.InferiorThread) -> str:
    return str(thread.details)  # type: ignore[attr-defined]  # newer than Debian's stubs


class Kernel:
    def __init__(self) -> None:
        tasks = variable("hinoki_tasks")
        program = gdb.selected_inferior().progspace.filename
        if tasks is None or program is None:
            raise gdb.GdbError("This program does not use the kernel.")
        self.tasks = tasks
        self.threads = {thread_id(each): each for each in gdb.selected_inferior().threads()}
        if not self.threads:
            raise gdb.GdbError("The program is not running.")
        self.names: dict[str, list[str]] = {}
        for entry in json.loads((Path(program).parent / "gen/objects.json").read_bytes()):
            self.names.setdefault(entry["kind"], []).append(entry["name"])
        self.idle_id = tasks.type.range()[1] + 1
        self.has_started = state_of(self.threads[self.idle_id]) != "not started"

    def task_name(self, task: gdb.Value) -> str:
        index = int(task - self.tasks[0].address)
        return str(self.threads[index + 1].name) if index + 1 in self.threads else str(task)

    def queued(self, queue: gdb.Value) -> Iterator[gdb.Value]:
        """In the order of service: a ring of tasks for each priority."""
        task = level = queue["first_"]
        # The bound is for a queue that the kernel is just changing.
        for _ in range(self.idle_id):
            if not task:
                return
            yield task
            task = task["next"]
            if task == level:
                task = level = level["next_level"]

    def waiters(self, block: gdb.Value) -> str:
        queues = [field.name for field in block.type.fields()
                  if field.name in ("waiters", "senders", "receivers")]
        return ", ".join(self.task_name(task)
                         for name in queues if name for task in self.queued(block[name]))

    def stack_columns(self, bottom: int, size: int, pointer: Optional[int]) -> Row:
        # Stacks are filled only if they are checked.
        is_filled = self.has_started and any(
            field.name == "stack_guard" for field in self.tasks[0].type.fields())
        is_inside = pointer is not None and bottom <= pointer <= bottom + size
        return [str(bottom + size - (pointer or 0)) if is_inside else "-",
                str(peak_use(bottom, size)) if is_filled else "-", str(size)]

    def print_tasks(self) -> None:
        pointers = stack_pointers()
        rows = []
        for number in range(1, self.idle_id):
            thread = self.threads[number]
            stack = variable(f"hinoki_stack_{number}")
            use = ["-"] * 3 if stack is None else self.stack_columns(
                int(stack.address), stack.type.sizeof, pointers[number])
            rows.append([str(number), str(thread.name), state_of(thread), *use])
        bottom = label_address("hinoki_system_stack")
        size = label_address("hinoki_system_stack_top") - bottom
        rows.append(["", "(system stack)", "",
                     *self.stack_columns(bottom, size, pointers.get(self.idle_id + 1))])
        print_table("Tasks", ["ID", "Name", "State", "Stack now", "Peak", "Size"], rows)

    def print_objects(self, kind: str) -> None:
        plural = kind + ("es" if kind.endswith("x") else "s")
        table = variable(f"hinoki::kernel::{plural}")
        rows = []
        for index, name in enumerate(self.names[kind]):
            row = [str(index + 1), name, "unused" if self.has_started else "not set up", ""]
            if table is not None and self.has_started:
                block = table["objects_"][index]
                row[2:] = STATES[kind](self, block), self.waiters(block)
            rows.append(row)
        title = plural.replace("_", " ").capitalize()
        print_table(title, ["ID", "Name", "State", "Waiters"], rows)


def chain(link: gdb.Value, member: str) -> Iterator[gdb.Value]:
    seen = set()
    while link and int(link) not in seen:
        seen.add(int(link))
        yield link
        link = link[member]


def length(link: gdb.Value, member: str) -> int:
    return sum(1 for _ in chain(link, member))


def timer_state(_: Kernel, timer: gdb.Value) -> str:
    if not timer["link"]:
        return "stopped"
    ticks = int(gdb.parse_and_eval("hinoki_kernel.ticks"))
    return f"due in {(int(timer['deadline']) - ticks) & 0xffffffff} ms"


STATES: dict[str, Callable[[Kernel, gdb.Value], str]] = {
    # A count of all ones marks a semaphore that has been waited for.
    "semaphore": lambda _, block: f"count {int(block['count']) % 0xffffffff}",
    "event_flag": lambda _, block: f"pattern {int(block['pattern']):#x}",
    "data_queue": lambda _, block: f"{int(block['count'])} queued",
    "mailbox": lambda _, block: f"{length(block['first'], 'next')} queued",
    "fixed_pool": lambda _, block: f"{length(block['free'], 'next')} blocks free",
    "mutex": lambda kernel, block: (
        f"held by {kernel.task_name(block['owner'])}" if block["owner"] else "unlocked"),
    "message_buffer": lambda _, block: f"{int(block['count'])} queued",
    "variable_pool": lambda _, block: (
        f"{sum(int(each['size']) for each in chain(block['free'], 'next'))} bytes free"),
    "cyclic": timer_state,
    "alarm": timer_state,
}


class InfoKernel(gdb.Command):
    """List the kernel's objects, their waiters and stack use.
Usage: info kernel [KIND]
KIND is task, semaphore, event_flag, data_queue, mailbox, fixed_pool, mutex,
message_buffer, variable_pool, cyclic or alarm."""

    KINDS = ["task", *STATES]

    def __init__(self) -> None:
        super().__init__("info kernel", gdb.COMMAND_STATUS)

    def complete(self, text: str, word: str) -> list[str]:
        return [kind for kind in self.KINDS if kind.startswith(word or "")]

    def invoke(self, argument: str, from_tty: bool) -> None:
        if argument and argument not in self.KINDS:
            raise gdb.GdbError(f"The kinds are: {', '.join(self.KINDS)}.")
        kernel = Kernel()
        for kind in [argument] if argument else self.KINDS:
            if kind == "task":
                kernel.print_tasks()
            elif kind in kernel.names:
                kernel.print_objects(kind)
            elif argument:
                print(f"The configuration has no {kind.replace('_', ' ')}.")


InfoKernel()
