"""Shortens the template arguments in GDB's backtraces. `bt -no-filters` shows them whole."""
import re
from typing import Any, Iterator, Optional

import gdb
from gdb.FrameDecorator import FrameDecorator  # type: ignore[import]

LONGEST_ARGUMENTS = 24
# These have an angle bracket that opens or closes nothing.
NAME_PARTS = re.compile(r"operator ?(?:<=>|<<=?|>>=?|<=?|>=?|->\*?)|.", re.DOTALL)


def shortened(name: str) -> str:
    result, arguments, depth = "", "", 0
    for part in NAME_PARTS.findall(name):
        depth -= part == ">"
        if depth > 0:
            arguments += part
        else:
            result += (arguments if len(arguments) <= LONGEST_ARGUMENTS else "...") + part
            arguments = ""
        depth += part == "<"
    return result if depth == 0 else name


def without_parameters(name: str) -> str:
    """A filter is given the function's whole signature, where GDB itself shows only its name."""
    depth = 0
    for index in range(name.rfind(")"), 0, -1):
        depth += (name[index] == ")") - (name[index] == "(")
        if depth == 0:
            return name if "::" in name[name.rfind(")"):] else name[:index]
    return name


class ShortFrame(FrameDecorator):  # type: ignore[misc]
    def function(self) -> Any:
        name = super().function()
        return without_parameters(shortened(name)) if isinstance(name, str) else name

    def address(self) -> Optional[int]:
        """As without a filter: none where the frame is at the start of a line, or of an inlining."""
        frame = self.inferior_frame()
        inner, line = frame.newer(), frame.find_sal()
        is_inlining = inner is not None and inner.type() == gdb.INLINE_FRAME
        is_at_line = line.line != 0 and line.pc in (0, None, frame.pc())
        return None if is_inlining or is_at_line else int(frame.pc())


class ShortFrames:
    name = "short template names"
    priority = 100
    enabled = True

    def filter(self, frames: Iterator[Any]) -> Iterator[ShortFrame]:
        return map(ShortFrame, frames)


gdb.frame_filters[ShortFrames.name] = ShortFrames()  # type: ignore[attr-defined]
