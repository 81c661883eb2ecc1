"""A part that hinoki.toml, or the test, has wired to the board."""
from .clock import Clock

__tracebackhide__ = True


class Part:
    def __init__(self, clock: Clock, name: str) -> None:
        self._clock = clock
        self._name = name

    def set(self, value: float) -> None:
        """Holds a voltage, a level, a temperature or a button (1 is pressed) at this value."""
        self._clock.note(f"{self._name} <- {value}")
        self._clock.session.ask("set_part", name=self._name, value=float(value))

    @property
    def contents(self) -> bytes:
        """What a memory holds."""
        return bytes.fromhex(self._clock.session.ask("read_part", name=self._name, wear=False))

    @property
    def wear(self) -> list[int]:
        """How often each page of an EEPROM has been written, or each sector of a flash erased."""
        return list(self._clock.session.ask("read_part", name=self._name, wear=True))
