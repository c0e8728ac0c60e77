"""The rows of one run, at the same times and with the same default columns as the command's."""

from __future__ import annotations

import itertools
import json
import math
import sys
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pendula import _core
from pendula._engine import WORK_SLICE, Run
from pendula._errors import InputError, blaming
from pendula._results import Array

MAX_ROWS = 100_000_000
_DEFAULT_DURATION = 10.0
_DEFAULT_INTERVALS = 100
_MAX_DEFAULT_COLUMNS = 60
_ROWS_AT_ONCE = 20_000
_PAUSED, _FAILED = 1, 2  # Progress, in core/run/simulation.hpp
_POSE = {"static": (), "driven": (), "particle": (".x", ".y"), "rigid": (".x", ".y", ".angle")}


@dataclass(frozen=True)
class When:
    """When rows are taken. Each time is a formula, so it may follow a swept param; `at` may be numbers."""

    at: list[str] | Array | None = None
    every: str | None = None
    on: str | None = None
    until: str | None = None


def read_time(native: _core.Simulation, formula: str, option: str) -> float:
    with blaming(option):
        return float(_checked(np.array([native.read(formula)]), option)[0])


def _checked(times: Array, option: str) -> Array:
    wrong = times[~(np.isfinite(times) & (times >= 0))]
    if wrong.size > 0:
        raise InputError(f"a time is a finite number from 0 on, not {wrong[0]:g}", option)
    return times


def end_of(native: _core.Simulation, until: str | None) -> float:
    if until is not None:
        return read_time(native, until, "until")
    duration = json.loads(native.describe())["duration"]
    return _DEFAULT_DURATION if duration is None else float(duration)


def sample(run: Run, formulas: list[str], when: When, runs: int = 1) -> tuple[Array, str]:
    """Rows of the time and the formulas, and why the run could not go on, if so. `runs` share the limit on rows."""
    probe = add_probe(run.native, formulas)
    if when.on is not None:
        return _on_events(run, probe, len(formulas), when.on, end_of(run.native, when.until))
    times = _regular(run.native, when, runs) if when.at is None else _listed(run.native, when.at, when.until)
    rows = np.empty((1 + len(formulas), len(times))).T
    rows[:, 0] = times
    done, has_failed = 0, False
    while done < len(times) and not has_failed:
        run.check()
        values, has_failed = run.native.sample_at(probe, times[done : done + _ROWS_AT_ONCE], WORK_SLICE)
        new = values.reshape(-1, len(formulas))
        rows[done : done + len(new), 1:] = new
        done += len(new)
    return rows[:done], run.native.failure() if has_failed else ""


def add_probe(native: _core.Simulation, formulas: list[str]) -> int:
    """Compiles the columns, and says which of them is wrong."""
    try:
        return native.add_probe(formulas, "")
    except _core.Fault:
        for formula in formulas:
            with blaming(f"get `{formula}`"):
                native.add_probe([formula], "")
        raise


def _listed(native: _core.Simulation, at: list[str] | Array, until: str | None) -> Array:
    times = np.array([read_time(native, one, "at") for one in at]) if isinstance(at, list) else _checked(at, "at")
    if until is not None and times.max(initial=0) > (end := end_of(native, until)):
        raise InputError(f"{times.max():g} is later than until={end:g}", "at")
    return times


def _regular(native: _core.Simulation, when: When, runs: int) -> Array:
    end = end_of(native, when.until)
    interval = (end / _DEFAULT_INTERVALS or 1) if when.every is None else read_time(native, when.every, "every")
    if interval == 0:
        raise InputError("must be above 0", "every")
    intervals = end / interval * (1 + 8 * sys.float_info.epsilon)  # round-off must not lose the row at the end
    if (intervals + 1) * runs > MAX_ROWS:
        advice = "take a larger `every` or a shorter run"
        raise InputError(f"this asks for {intervals * runs:.3g} rows, and the limit is {MAX_ROWS:,}; {advice}")
    rows = np.arange(math.floor(intervals) + 1, dtype=np.float64)
    # A decimal interval has decimal multiples: 3 × 0.1 is 0.3.
    decimal = Fraction(f"{interval:.15g}")
    is_decimal = decimal == Fraction(f"{interval:.10g}") and max(decimal.numerator, decimal.denominator) < 2**53
    return np.minimum(end, rows * decimal.numerator / decimal.denominator if is_decimal else rows * interval)


def _on_events(run: Run, probe: int, columns: int, on: str, end: float) -> tuple[Array, str]:
    with blaming("on"):
        recorder = run.native.add_recorder(probe, 0, 0, on or "?")
    parts, count, progress = [], 0, _PAUSED
    while progress == _PAUSED and count <= MAX_ROWS:
        run.check()
        progress = run.native.advance(end, WORK_SLICE)
        parts.append(run.native.take_rows(recorder).reshape(-1, 1 + columns))
        count += len(parts[-1])
    failures = {_PAUSED: f"more rows than the limit, at t = {run.native.time()}", _FAILED: run.native.failure()}
    return np.concatenate(parts), failures.get(progress, "")


def default_columns(native: _core.Simulation) -> list[str]:
    """The positions, the energy and the measures, but not those of large groups."""
    description = json.loads(native.describe())
    kinds = description["bodyMobility"]
    ends = list(itertools.accumulate(count for _, count in kinds))

    def readings(section: str, item: int) -> tuple[str, ...]:
        if section == "bodies":
            return _POSE[next((kind for (kind, _), end in zip(kinds, ends, strict=True) if item < end), "static")]
        return _POSE["rigid"] if section == "points" else ("",)

    columns: list[str] = []
    for entry in description["entries"]:
        section, members = entry["section"], range(entry["count"])
        is_on_beam = section == "points" and "moment" in entry["readings"]
        if (is_on_beam or section in ("bodies", "coordinates", "variables")) and len(members) <= _MAX_DEFAULT_COLUMNS:
            own = [
                native.member_name(entry["name"], member) + reading
                for member in members
                for reading in readings(section, entry["first"] + member)
            ]
            if len(columns) + len(own) <= _MAX_DEFAULT_COLUMNS:
                columns += own
    measures = [
        native.member_name(entry["name"], member)
        for entry in description["entries"]
        if entry["section"] == "measures" and entry["count"] <= _MAX_DEFAULT_COLUMNS
        for member in range(entry["count"])
    ]
    return [*columns, "energy.total", *measures]
