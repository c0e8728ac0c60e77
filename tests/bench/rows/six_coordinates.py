"""Prints how long heyoka takes from equations to the answer, for two free rods tied by four constraints."""

import json
import math
import statistics
import time

import heyoka as hy

started = time.perf_counter()
q = hy.make_vars("x0", "y0", "a", "x1", "y1", "b")
v = hy.make_vars("u0", "v0", "wa", "u1", "v1", "wb")
x0, y0, a, x1, y1, b = q
inverse_mass = [1.0, 1.0, 12.0, 1.0, 1.0, 12.0]
force = [0.0, -9.81, 0.0, 0.0, -9.81, 0.0]
constraints = [
    x0 - hy.cos(a) / 2,
    y0 - hy.sin(a) / 2,
    x1 - x0 - hy.cos(a) / 2 - hy.cos(b) / 2,
    y1 - y0 - hy.sin(a) / 2 - hy.sin(b) / 2,
]


def rate(f):
    return hy.sum([hy.diff(f, x) * u for x, u in zip(q, v, strict=True)])


# J·M⁻¹·Jᵀ·λ = −bias − J·M⁻¹·f, solved by Gauss–Jordan elimination on the expressions.
jacobian = [[hy.diff(g, x) for x in q] for g in constraints]
rows = [
    [hy.sum([p * w * r for p, w, r in zip(row, inverse_mass, other, strict=True)]) for other in jacobian]
    + [-rate(rate(g)) - hy.sum([p * w * f for p, w, f in zip(row, inverse_mass, force, strict=True)])]
    for g, row in zip(constraints, jacobian, strict=True)
]
for i in range(4):
    rows[i] = [entry / rows[i][i] for entry in rows[i]]
    for j in range(4):
        if j != i:
            rows[j] = [entry - rows[j][i] * pivot for entry, pivot in zip(rows[j], rows[i], strict=True)]
accelerations = [
    w * (force[k] + hy.sum([jacobian[i][k] * rows[i][4] for i in range(4)])) for k, w in enumerate(inverse_mass)
]

first, second = 1.1, -1.5
start = [math.cos(first) / 2, math.sin(first) / 2, first]
start += [math.cos(first) + math.cos(second) / 2, math.sin(first) + math.sin(second) / 2, second]
if hasattr(hy.llvm_state, "set_diskcache_enabled"):
    hy.llvm_state.set_diskcache_enabled(False)
integrator = hy.taylor_adaptive(
    list(zip(q, v, strict=True)) + list(zip(v, accelerations, strict=True)), start + [0.0] * 6
)
compiled = time.perf_counter()
times = []
for _ in range(15):
    integrator.time, integrator.state[:] = 0.0, start + [0.0] * 6
    before = time.perf_counter()
    integrator.propagate_until(8.0)
    times.append(1000 * (time.perf_counter() - before))
print(
    json.dumps(
        {
            "prepare": 1000 * (compiled - started),
            "run": statistics.median(times),
            "angles": [integrator.state[2], integrator.state[5]],
        }
    )
)
