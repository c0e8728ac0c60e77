"""What runs and studies give."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pendula._formulas import Writer, is_symbolic

Array = NDArray[np.float64]


class Table(dict[str, NDArray[Any]]):
    """Columns of equal length by name. It is a dict, so `pandas.DataFrame(table)` works.

    A column that was asked for with a sympy expression can be looked up by that.
    """

    _table_names: Collection[str] = ()
    """Those of the scenario, where a sympy expression needed them."""

    def __missing__(self, key: object) -> NDArray[Any]:
        if is_symbolic(key):
            return self[Writer(lambda: self._table_names).formula(key, "")]
        raise KeyError(f"there is no column {key}; there are {', '.join(self)}")


@dataclass(frozen=True)
class Horizon:
    """The trust horizon: positions are right to `distance` until `time`."""

    time: float
    distance: float
    reason: Literal["end", "parted", "stopped", "faulty"]
    """What ends it: the time asked for, an error above the distance, a run that stops, or a failed self-check."""

    @property
    def trusted_to_end(self) -> bool:
        return self.reason == "end"


@dataclass(frozen=True, eq=False)
class LinearSystem:
    """x' = A·x + B·u and y = C·x + D·u, for small changes about the equilibrium.

    It unpacks as those four, for `scipy.signal.StateSpace(*system)` and `control.ss(*system)`. Where an input moves a
    support, y may also hold D1·u' + D2·u''.
    """

    A: Array
    B: Array
    C: Array
    D: Array
    D1: Array
    D2: Array
    states: list[str]
    inputs: list[str]
    outputs: list[str]

    def __iter__(self) -> Iterator[Array]:
        return iter((self.A, self.B, self.C, self.D))
