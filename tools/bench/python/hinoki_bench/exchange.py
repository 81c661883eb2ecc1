"""What has passed between a test and its board, for the report of a failure."""
import collections
import dataclasses

KEPT_LINES = 60
LONGEST_SHOWN = 200
# Bytes that follow each other this closely, in seconds, share a line.
GAP = 0.005


def shown(data: bytes) -> str:
    """As text if that is what it is, and otherwise in hexadecimal."""
    more = f" ... ({len(data)} bytes)" if len(data) > LONGEST_SHOWN else ""
    try:
        text = data.decode()
        if all(letter.isprintable() or letter in "\r\n\t\b\x1b" for letter in text):
            return repr(text[:LONGEST_SHOWN]) + more
    except UnicodeDecodeError:
        pass
    return data[:LONGEST_SHOWN].hex(" ") + more


@dataclasses.dataclass
class Entry:
    time: float
    latest: float
    what: str
    data: bytearray | None


class Exchange:
    def __init__(self) -> None:
        self._entries: collections.deque[Entry] = collections.deque(maxlen=KEPT_LINES)
        self._count = 0

    def note(self, time: float, what: str, data: bytes | None = None) -> None:
        self._entries.append(Entry(time, time, what, None if data is None else bytearray(data)))
        self._count += 1

    def note_stream(self, time: float, what: str, data: bytes) -> None:
        last = self._entries[-1] if self._entries else None
        if last and last.what == what and last.data and not last.data.endswith(b"\r\n") \
                and time - last.latest < GAP:
            last.data += data
            last.latest = time
        else:
            self.note(time, what, data)

    def __str__(self) -> str:
        earlier = self._count - len(self._entries)
        lines = ["The exchange with the board, in seconds of virtual time:"]
        if earlier:
            lines.append(f"{'':12}  ({earlier} earlier lines are left out)")
        for entry in self._entries:
            data = "" if entry.data is None else " " + shown(bytes(entry.data))
            lines.append(f"{entry.time:12.6f}  {entry.what}{data}")
        return "\n".join(lines) + "\n"
