"""Prints how long heyoka takes, in its default mode, for the scenes `two-angles` and `bifurcation`."""

import json
import math
import statistics
import time

import heyoka as hy

if hasattr(hy.llvm_state, "set_diskcache_enabled"):
    hy.llvm_state.set_diskcache_enabled(False)


def two_angles():
    a, b, wa, wb = hy.make_vars("a", "b", "wa", "wb")
    coupling = hy.cos(a - b) / 2
    on_a = -hy.sin(a - b) * wb * wb / 2 - 9.81 * 1.5 * hy.cos(a)
    on_b = hy.sin(a - b) * wa * wa / 2 - 9.81 * 0.5 * hy.cos(b)
    determinant = 4 / 9 - coupling * coupling
    rates = [(wa, (on_a / 3 - coupling * on_b) / determinant), (wb, (4 / 3 * on_b - coupling * on_a) / determinant)]
    return hy.taylor_adaptive([(a, wa), (b, wb), *rates], [1.1, -1.5, 0.0, 0.0])


def bifurcation():
    angle, rate = hy.make_vars("angle", "rate")
    w0 = 3 * math.pi
    phase = 2 * math.pi * hy.time
    force = 1.06 * w0**2 * hy.cos(phase) - w0 / 2 * rate - w0**2 * hy.sin(angle)
    beat = hy.nt_event(hy.sin(phase), lambda *_: None, direction=hy.event_direction.positive)
    return hy.taylor_adaptive([(angle, rate), (rate, force)], [-math.pi / 2, 0.0], tol=1e-12, nt_events=[beat])


def measure(build, until):
    started = time.perf_counter()
    integrator = build()
    prepare = 1000 * (time.perf_counter() - started)
    start, times = list(integrator.state), []
    for _ in range(15):
        integrator.time, integrator.state[:] = 0.0, start
        started = time.perf_counter()
        integrator.propagate_until(until)
        times.append(1000 * (time.perf_counter() - started))
    return {"prepare": prepare, "run": statistics.median(times), "angles": list(integrator.state[:2])}


print(json.dumps({"two-angles": measure(two_angles, 8.0), "bifurcation": measure(bifurcation, 600.1)}))
