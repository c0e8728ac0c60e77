"""Small scenarios whose motion is known in closed form."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
CASES = ROOT / "tests/cases/scenarios"

# x = A cos(w t).
OSCILLATOR = {
    "title": "Oscillator",
    "params": {"A": 1, "w": {"value": 1, "min": 0.5, "max": 4}},
    "coordinates": {"x": {"value": "A", "acceleration": "-w^2*x"}},
    "events": {"zero": {"when": "x"}},
    "run": {"duration": 2},
}

# x = 1/(1/start − t), which is infinite at t = 1/start.
BLOW_UP = {"params": {"start": 1}, "variables": {"x": {"value": "start", "derivative": "x^2"}}}

# It never gets far, however long it is given.
ENDLESS = {**OSCILLATOR, "events": {}, "run": {"method": "rk4", "step": 1e-7, "duration": 1e4}}

# It goes round at 1 rad/s for ever: x = r cos t.
ORBIT = {
    "title": "Orbit",
    "params": {"r": {"value": 1, "min": 0.5, "max": 2}, "d": "2*r"},
    "bodies": {
        "bob": {"shape": {"type": "circle", "radius": 0.2}, "position": ["r", 0], "velocity": [0, "r"], "color": "red"}
    },
    "forces": {"coil": {"type": "spring", "between": [[0, 0], "bob"], "stiffness": 1, "length": 0}},
    "view": {"x": [-2, 2], "y": [-2, 2]},
}


def command(*arguments):
    """What the command prints, which runs the page's WebAssembly build."""
    program = [os.environ.get("PENDULA_NODE", "node"), ROOT / "dist/lib/cli.js"]
    return subprocess.run([*program, *arguments], capture_output=True, encoding="utf-8", check=False)
