"""How GDB prints the standard library's containers, and our handles and results."""
import functools
import json
import sys
from pathlib import Path
from typing import Any
from typing import Iterator, Optional

import gdb

HANDLE_KINDS = {
    "Task": "task", "Semaphore": "semaphore", "EventFlags": "event_flag", "Mutex": "mutex",
    "DataQueue": "data_queue", "MessageQueue": "message_buffer", "MessageBuffer": "message_buffer",
    "Mailbox": "mailbox", "FixedPool": "fixed_pool", "VariablePool": "variable_pool",
    "Cyclic": "cyclic", "Alarm": "alarm",
}


def object_name(kind: str, number: int) -> Optional[str]:
    listing = Path(gdb.selected_inferior().progspace.filename or "").parent / "gen/objects.json"
    entries = json.loads(listing.read_bytes()) if listing.exists() else []
    return next((str(each["name"]) for each in entries
                 if (each["kind"], each["id"]) == (kind, number)), None)


class HandlePrinter:
    def __init__(self, value: gdb.Value, kind: str) -> None:
        self.value, self.kind = value, kind

    def to_string(self) -> str:
        words = self.kind.replace("_", " ")
        if self.value["id_"].is_optimized_out:
            return f"{words} <optimized out>"
        number = int(self.value["id_"])
        return f"{words} {object_name(self.kind, number) or f'with the unknown ID {number}'}"


class StatusPrinter:
    def __init__(self, value: gdb.Value, error_names: dict[int, str]) -> None:
        self.value, self.error_names = value, error_names

    def to_string(self) -> str:
        code = self.value["code_"]
        return str(code) if code.is_optimized_out else self.error_names.get(int(code), str(code))


class ResultPrinter(StatusPrinter):
    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        code = self.value["code_"]
        if not code.is_optimized_out and int(code) >= 0:
            yield "value", self.value["value_"]


def printer_for(error_names: dict[int, str], value: gdb.Value) -> Optional[object]:
    scope, _, name = (value.type.strip_typedefs().tag or "").partition("<")[0].partition("::")
    if scope != "hinoki":
        return None
    if name in HANDLE_KINDS:
        return HandlePrinter(value, HANDLE_KINDS[name])
    if name in ("Status", "Result"):
        return (StatusPrinter if name == "Status" else ResultPrinter)(value, error_names)
    return None


def read_error_names(header: str) -> dict[int, str]:
    lines = (line.split() for line in Path(header).read_text().splitlines())
    return {int(words[2].strip("()"), 0): words[1] for words in lines
            if words[:1] == ["#define"] and words[1].startswith("E_")}


def add_printers(libraries: str, itron_header: str) -> None:
    ours: Any = functools.partial(printer_for, read_error_names(itron_header))
    gdb.pretty_printers.append(ours)
    sys.path.insert(0, f"{libraries}/python")
    sys.dont_write_bytecode = True
    from libstdcxx.v6 import register_libstdcxx_printers  # type: ignore[import]
    register_libstdcxx_printers(None)
