"""What a test on the host can do to a simulated board. See docs/bench.md."""
from .bench import Bench
from .link import BenchError, Crashed, Missed
from .network import Connection, Network
from .parts import Part
from .pins import Pin
from .queues import Queue, SerialPort

__all__ = ["Bench", "BenchError", "Connection", "Crashed", "Missed", "Network", "Part", "Pin",
           "Queue", "SerialPort"]
