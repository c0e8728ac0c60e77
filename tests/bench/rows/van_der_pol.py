"""Prints how long scipy's LSODA takes for Van der Pol's oscillator at μ = 1000, given its Jacobian."""

import json
import statistics
import time

from scipy.integrate import solve_ivp

MU = 1000.0


def rates(_, y):
    return [y[1], MU * (1 - y[0] ** 2) * y[1] - y[0]]


def jacobian(_, y):
    return [[0.0, 1.0], [-2 * MU * y[0] * y[1] - 1, MU * (1 - y[0] ** 2)]]


def measure(tolerance):
    times = []
    for _ in range(5):
        started = time.perf_counter()
        solution = solve_ivp(rates, (0, 2000), [2.0, 0.0], "LSODA", jac=jacobian, rtol=tolerance, atol=tolerance)
        times.append(1000 * (time.perf_counter() - started))
    return {"tolerance": tolerance, "ms": statistics.median(times), "x": solution.y[0, -1]}


print(json.dumps([measure(tolerance) for tolerance in (1e-10, 1e-12, 1e-13)]))
