"""Makes driver calls on the board, through shell.c."""
import re
import struct

OK, E_SYS, E_NOSPT, E_PAR, E_ID, E_ILUSE, E_NOMEM = 0, -5, -9, -17, -18, -28, -33
E_OBJ, E_NOEXS, E_QOVR, E_RLWAI, E_TMOUT = -41, -42, -43, -49, -50
FOREVER = -1


class Firmware:
    """`board.NAME(*arguments)` makes a call and gives its result. What it received is in `data`.
    An argument is a number, a pin's name, or bytes to send."""

    def __init__(self, bench, ports):
        self.bench, self.ports = bench, ports
        self.data = b""
        self.await_start()

    def await_start(self):
        self.bench.console.expect("ready\n")
        self.answers = {}

    def number(self, argument):
        if not isinstance(argument, str):
            return int(argument) % 2 ** 32
        [port] = [port for port in self.ports if argument.startswith(port)]
        return self.ports[port] + int(argument.removeprefix(port))

    def begin(self, task, name, *arguments):
        """Has worker 1 or 2 make the call. The second outranks the first, and the shell both."""
        numbers = "".join(f" {self.number(each)}" for each in arguments if not isinstance(each, bytes))
        data = b"".join(each for each in arguments if isinstance(each, bytes))
        self.bench.console.send(f"{task} {name}{numbers}:{data.hex()}\n")

    def finish(self, task, within=30):
        while task not in self.answers:
            line = self.bench.console.expect("\n", within=within).decode()
            who, result, data = re.fullmatch(r"(\d)=(-?\d+):(\w*)\n", line).groups()
            self.answers[int(who)] = int(result), bytes.fromhex(data)
        result, self.data = self.answers.pop(task)
        return result

    def is_busy(self, task):
        self.gpio_read(0)
        return task not in self.answers

    @property
    def numbers(self):
        return struct.unpack(f"<{len(self.data) // 4}I", self.data)

    def __getattr__(self, name):
        def call(*arguments):
            self.begin(0, name, *arguments)
            return self.finish(0)
        return call
