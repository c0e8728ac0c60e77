"""Writes Python's values as a scenario's: numbers, arrays, and sympy's expressions."""

from __future__ import annotations

import json
import math
import numbers
import os
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from pendula._errors import InputError

if TYPE_CHECKING:
    import sympy

    from pendula._symbolic import FormulaPrinter

Formula: TypeAlias = "str | float | sympy.Basic"
"""A formula's text, a number, or a sympy expression."""

_MAX_DEPTH = 100
_HELD_AT_ZERO = ("constraints", "zero")


def is_symbolic(value: object) -> bool:
    """Whether it is sympy's. That is optional, so it is never imported here."""
    sympy = sys.modules.get("sympy")
    return sympy is not None and isinstance(value, (sympy.Basic, sympy.MatrixBase, sympy.FunctionClass))


class Writer:
    """Writes the values of one scenario or one call. `tables` gives the scenario's table names, if sympy needs them."""

    def __init__(self, tables: Callable[[], Collection[str]] = tuple) -> None:
        self._tables = tables
        self.table_names_used: Collection[str] = ()

    @cached_property
    def _printer(self) -> FormulaPrinter:
        from pendula._symbolic import FormulaPrinter

        self.table_names_used = self._tables()
        return FormulaPrinter(self.table_names_used)

    def formula(self, value: object, path: str) -> str:
        if isinstance(value, str):
            return value
        if is_symbolic(value):
            return self._printer.formula(value, path)
        number = value[()] if isinstance(value, np.ndarray) else value
        if not isinstance(number, (numbers.Real, np.bool_)) or isinstance(number, np.timedelta64):
            raise InputError(f"must be a number or a formula, not {_kind_of(value)}", path)
        return repr(_finite(number, path))

    def formulas(self, values: object, path: str) -> list[str]:
        """Of a list, or of one formula."""
        is_list = (isinstance(values, Iterable) and not isinstance(values, str)) or getattr(values, "is_Matrix", False)
        listed: Any = values if is_list else [values]
        return [self.formula(value, path) for value in listed]

    def text(self, value: object, path: str = "", depth: int = 0) -> str:
        """As JSON, with a line for each key, so that a message can show the one that it means."""
        if depth > _MAX_DEPTH:
            raise InputError("the scenario holds itself, or is nested too deeply")
        if isinstance(value, Mapping):
            return self._object_text(value, path, depth)
        if is_symbolic(value):
            return self._symbolic_text(value, path, depth)
        if hasattr(value, "__array__"):
            array = np.asanyarray(value)
            if array.dtype.kind in "mM":
                raise InputError("holds dates or durations; give seconds, as `.dt.total_seconds()` does", path)
            value = array.tolist()
        if isinstance(value, (list, tuple, range)):
            return f"[{', '.join(self.text(item, f'{path}[{k}]', depth + 1) for k, item in enumerate(value))}]"
        if isinstance(value, os.PathLike):
            value = os.fspath(value)
        if value is None or isinstance(value, (str, bool)):
            return json.dumps(value, ensure_ascii=False)
        if isinstance(value, numbers.Real):
            return repr(_finite(value, path))
        advice = "; write a formula, as a string or with sympy" if callable(value) else ""
        raise InputError(f"is {_kind_of(value)}, which a scenario cannot hold{advice}", path)

    def _object_text(self, value: Mapping[Any, Any], path: str, depth: int) -> str:
        lines = []
        for key, item in value.items():
            name = self.formula(key, path)
            written = self.text(item, f"{path}.{name}" if path else name, depth + 1)
            lines.append(f"\n{'  ' * (depth + 1)}{json.dumps(name, ensure_ascii=False)}: {written}")
        return f"{{{','.join(lines)}\n{'  ' * depth}}}"

    def _symbolic_text(self, value: Any, path: str, depth: int) -> str:
        if getattr(value, "is_Matrix", False) and value.shape != (1, 1):
            return self.text(list(value) if 1 in value.shape else value.tolist(), path, depth + 1)
        if getattr(value, "is_Equality", False) and {key.split("[")[0] for key in path.split(".")} & {*_HELD_AT_ZERO}:
            value = value.lhs - value.rhs  # as a formula, an equation would be 1 or 0
        formula = self.formula(value, path)
        return formula if getattr(value, "is_Integer", False) else json.dumps(formula, ensure_ascii=False)


def _finite(number: Any, path: str) -> float:
    if isinstance(number, numbers.Integral):
        return int(number)
    if not math.isfinite(number):
        raise InputError(f"is {number}, but must be finite", path)
    return float(number)


def _kind_of(value: object) -> str:
    return "None" if value is None else f"of the type {type(value).__name__}"
