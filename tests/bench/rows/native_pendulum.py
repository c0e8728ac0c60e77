"""Prints how long the Python package takes from a scenario's text, on standard input, to the answer."""

import json
import statistics
import sys
import time

import pendula

text = sys.stdin.read()
prepare, run = [], []
for _ in range(61):
    started = time.perf_counter()
    sim = pendula.load(text)
    prepare.append(1000 * (time.perf_counter() - started))
    out = sim.run(["upper.angle", "lower.angle"], at=8)
    run.append(1000 * (time.perf_counter() - started) - prepare[-1])

warm = slice(30, None)
angles = [out["upper.angle"][0], out["lower.angle"][0]]
print(json.dumps({"prepare": statistics.median(prepare[warm]), "run": statistics.median(run[warm]), "angles": angles}))
