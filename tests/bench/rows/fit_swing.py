"""Prints how long scipy's least_squares around solve_ivp takes to fit a pendulum to the angles in a file."""

import json
import math
import statistics
import sys
import time

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import least_squares

times, angles = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, unpack=True)


def fit(tolerance: float) -> dict[str, float]:
    def residuals(params: np.ndarray) -> np.ndarray:
        length, damping, start = params
        run = solve_ivp(
            lambda _, y: (y[1], -9.81 / length * math.sin(y[0]) - damping * y[1]),
            (0, times[-1]),
            (start, 0),
            method="DOP853",
            t_eval=times,
            rtol=tolerance,
            atol=tolerance,
        )
        return np.asarray(run.y[0] - angles)

    spans = []
    for _ in range(5):
        started = time.perf_counter()
        found = least_squares(residuals, (0.75, 0.1, 1))
        spans.append(1000 * (time.perf_counter() - started))
    return {"tolerance": tolerance, "ms": statistics.median(spans), "L": found.x[0]}


print(json.dumps([fit(tolerance) for tolerance in (1e-12, 1e-8)]))
