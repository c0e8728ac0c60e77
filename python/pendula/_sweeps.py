"""Spreads the runs of a sweep over threads, and joins their rows."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pendula._errors import InputError
from pendula._results import Table

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Part:
    """One run's share of a table."""

    swept: Mapping[str, float | str]
    columns: list[tuple[str, NDArray[Any]]]
    failure: str


def in_run(swept: Mapping[str, float | str]) -> str:
    """What a message adds to say which run it means."""
    return f" (in the run with {', '.join(f'{name} = {value}' for name, value in swept.items())})" if swept else ""


def spread(
    work: Callable[[Item, threading.Event | None], Result], items: Sequence[Item], jobs: int | None
) -> list[Result]:
    """The results in order. The event tells `work` that its result is no longer wanted."""
    if jobs is not None and not (isinstance(jobs, (int, np.integer)) and jobs >= 1):
        raise InputError(f"must be a whole number from 1 on, not {jobs!r}", "jobs")
    threads = min(len(items), jobs or _cores())
    if threads <= 1:
        return [work(item, None) for item in items]
    cancelled, pool = threading.Event(), ThreadPoolExecutor(threads, "pendula")
    try:
        results = []
        for future in [pool.submit(work, item, cancelled) for item in items]:
            while not wait([future], 0.1).done:  # an endless wait would miss a signal that another thread has taken
                pass
            results.append(future.result())
        return results
    finally:
        cancelled.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def joined(parts: Sequence[Part], own_columns: int) -> Table:
    """Each swept param leads as a column. A param or a formula with the name of an own column is put in brackets."""
    names = [name for name, _ in parts[0].columns]

    def heading(name: str) -> str:
        return f"({name})" if name != "t" and name in names[:own_columns] else name

    lengths = [len(part.columns[0][1]) for part in parts]
    table = Table({heading(name): np.repeat([part.swept[name] for part in parts], lengths) for name in parts[0].swept})
    for k, name in enumerate(names):
        is_own = k < own_columns and name not in names[:k]
        table[name if is_own else heading(name)] = np.concatenate([part.columns[k][1] for part in parts])
    return table
