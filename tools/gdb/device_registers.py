"""GDB's `info device`: a device's registers by name, from the board's registers.toml."""
import tomllib
from pathlib import Path
from typing import NamedTuple

import gdb


class DeviceRegister(NamedTuple):
    name: str
    address: int
    fields: list[tuple[str, int]]  # from the top bit down, each with its width
    why_unread: str

    @property
    def bits(self) -> int:
        return sum(width for _, width in self.fields)

    def describe(self) -> str:
        if self.why_unread:
            return f"not read: {self.why_unread}"
        size = self.bits // 8
        try:
            # One access of the register's own width, which is all that some devices take.
            data = gdb.selected_inferior().read_memory(self.address, size)
        except gdb.MemoryError:
            return "cannot be read"
        words = {1: "unsigned char", 2: "unsigned short", 4: "unsigned long"}
        value = int(gdb.Value(data, gdb.lookup_type(words[size])))  # type: ignore[call-arg,arg-type]
        parts, shift = [], self.bits
        for name, width in self.fields:
            shift -= width
            if name != "-":
                parts.append(f"{name}={value >> shift & (1 << width) - 1}")
        return f"{value:#0{2 + 2 * size}x}  {' '.join(parts)}".rstrip()


def read_devices(file: Path) -> dict[str, list[DeviceRegister]]:
    if not file.exists():
        raise gdb.GdbError(f"The board has no {file}.")
    devices: dict[str, list[DeviceRegister]] = {}
    try:
        for table in tomllib.loads(file.read_text("utf-8-sig"))["device"]:
            for device, base in table.pop("at").items():
                for name, (offset, bits, *why_unread) in table.items():
                    fields = [(field, int(width or 1))
                              for field, _, width in (word.partition(":") for word in bits.split())]
                    register = DeviceRegister(name, base + offset, fields, "".join(why_unread))
                    if register.bits not in (8, 16, 32):
                        raise ValueError(f"{device}.{name} has {register.bits} bits, not 8, 16 or 32")
                    devices.setdefault(device, []).append(register)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise gdb.GdbError(f"{file}: {error}") from None
    return devices


class InfoDevice(gdb.Command):
    """Show a device's registers, with their bits.
Usage: info device [DEVICE [REGISTER]]
With no argument, lists the board's devices."""

    def __init__(self, file: str) -> None:
        super().__init__("info device", gdb.COMMAND_STATUS)
        self.file = Path(file)

    def complete(self, text: str, word: str) -> list[str]:
        return [name for name in read_devices(self.file) if name.startswith((word or "").upper())]

    def invoke(self, argument: str, from_tty: bool) -> None:
        devices = read_devices(self.file)
        listing = f"The devices are: {', '.join(devices)}."
        if not argument:
            print(listing)
            return
        device, *wanted = argument.upper().split()
        if device not in devices:
            raise gdb.GdbError(listing)
        names = [register.name for register in devices[device]]
        if not set(wanted) <= set(names):
            raise gdb.GdbError(f"The registers of {device} are: {', '.join(names)}.")
        for register in devices[device]:
            if register.name in (wanted or names):
                print(f"{register.name:<{max(map(len, names))}}  {register.address:#010x} ",
                      register.describe())
