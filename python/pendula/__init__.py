"""Mechanics in the plane, simulated accurately.

>>> import pendula
>>> sim = pendula.load("pendulum", set={"L": 2})
>>> out = sim.run(get=["bob.x", "arm.tension"], every=0.01)
"""

from pendula._errors import InputError, Message, PendulaError, PendulaWarning, RunError
from pendula._loading import load
from pendula._results import Horizon, LinearSystem, Table
from pendula._simulation import Simulation
from pendula._source import examples

__all__ = [
    "Horizon",
    "InputError",
    "LinearSystem",
    "Message",
    "PendulaError",
    "PendulaWarning",
    "RunError",
    "Simulation",
    "Table",
    "examples",
    "load",
]
