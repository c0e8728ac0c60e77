"""Prints sympy's expressions as formulas. What has no meaning there is refused, never printed as some other name."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Collection
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.printing.precedence import PRECEDENCE
from sympy.printing.str import StrPrinter

from pendula._errors import InputError

_READING = re.compile(r"[^\W\d]\w*(\[[\d, ]+\])?(\.\w+)?'*")

_FUNCTIONS = {
    **{name: name for name in ("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh")},
    **{name: name.lower() for name in ("exp", "log", "sign", "floor", "Abs", "Min", "Max", "Mod")},
}

_REWRITTEN: dict[str, Callable[..., Any]] = {
    "cot": lambda x: sympy.cos(x) / sympy.sin(x),
    "sec": lambda x: 1 / sympy.cos(x),
    "csc": lambda x: 1 / sympy.sin(x),
    "coth": lambda x: 1 / sympy.tanh(x),
    "sech": lambda x: 1 / sympy.cosh(x),
    "csch": lambda x: 1 / sympy.sinh(x),
    "acot": lambda x: sympy.atan(1 / x),
    "asinh": lambda x: sympy.asinh(x).rewrite(sympy.log),
    "acosh": lambda x: sympy.acosh(x).rewrite(sympy.log),
    "atanh": lambda x: sympy.atanh(x).rewrite(sympy.log),
    "ceiling": lambda x: -sympy.floor(-x, evaluate=False),
    "Heaviside": lambda x, at_zero: sympy.Piecewise((0, x < 0), (1, x > 0), (at_zero, True)),
    # Every value of a scenario is real, though sympy's symbols need not be.
    "re": lambda x: x,
    "conjugate": lambda x: x,
}


class _UnprintableError(Exception):
    pass


class FormulaPrinter(StrPrinter):  # type: ignore[misc]
    """`f(t)` is the coordinate f, unless f is one of `tables`."""

    def __init__(self, tables: Collection[str]) -> None:
        super().__init__({"order": "none"})
        self._tables = tables
        self._owners: dict[str, tuple[object, Any]] = {}

    def formula(self, value: Any, path: str) -> str:
        try:
            if isinstance(value, sympy.FunctionClass):
                return _plain(value.__name__)
            if value.is_Matrix and value.shape == (1, 1):
                value = value[0, 0]
            return self._print(value)
        except _UnprintableError as error:
            raise InputError(str(error), path) from None

    def _print(self, expr: Any, **settings: Any) -> str:
        if isinstance(expr, (sympy.Add, sympy.Mul, sympy.Pow, sympy.Rational, sympy.Indexed)) and not expr.is_Matrix:
            return str(super()._print(expr, **settings))
        if isinstance(expr, sympy.Symbol):
            return self._name(expr.name, expr if expr.is_Dummy else ("symbol", expr.name), expr)
        if isinstance(expr, sympy.IndexedBase):
            return _plain(expr.name)
        if isinstance(expr, sympy.Idx):
            return self._print(expr.label)
        if isinstance(expr, (sympy.Float, sympy.NumberSymbol)) and math.isfinite(expr):
            return "pi" if expr is sympy.pi else repr(float(expr))
        if isinstance(expr, AppliedUndef):
            return self._applied(expr)
        if isinstance(expr, sympy.Derivative) and self._is_coordinate(expr.expr) and expr.variables[0].name == "t":
            return self._print(expr.expr) + "'" * int(expr.derivative_count)
        if isinstance(expr, sympy.Piecewise):
            return self._piecewise(*expr.args)
        if isinstance(expr, sympy.logic.boolalg.Boolean):
            return self._condition(expr)
        return self._call(expr)

    def _name(self, written: str, identity: object, expr: Any) -> str:
        name = written if _READING.fullmatch(written) else _plain(written)
        owner, other = self._owners.setdefault(name, (identity, expr))
        if owner != identity:
            raise _UnprintableError(f"sympy's {other} and {expr} would both be `{name}`. Give one of them another name")
        return name

    def _is_coordinate(self, expr: Any) -> bool:
        is_of_time = isinstance(expr, AppliedUndef) and [getattr(one, "name", "") for one in expr.args] == ["t"]
        return is_of_time and _plain(expr.name) not in self._tables

    def _applied(self, expr: Any) -> str:
        if self._is_coordinate(expr):
            return self._name(expr.name, ("coordinate", expr.name), expr)
        return f"{_plain(expr.name)}({', '.join(map(self._print, expr.args))})"

    def _piecewise(self, first: Any, *others: Any) -> str:
        value, condition = first
        if condition is sympy.true:
            return f"({self._print(value)})"
        if not others:
            raise _UnprintableError("a Piecewise needs a last case, (value, True)")
        return f"if({self._print(condition)}, {self._print(value)}, {self._piecewise(*others)})"

    def _condition(self, expr: Any) -> str:
        parts = [f"({self._print(part)})" for part in expr.args]
        if expr.is_Relational:
            return f" {expr.rel_op} ".join(parts)
        if isinstance(expr, (sympy.And, sympy.Or)):
            return f" {type(expr).__name__.lower()} ".join(parts)
        if isinstance(expr, sympy.Not):
            return f"not {parts[0]}"
        if isinstance(expr, sympy.ITE):
            return f"if({', '.join(parts)})"
        if not parts:
            return str(int(bool(expr)))
        raise _UnprintableError(f"sympy's {expr} has no formula")

    def _call(self, expr: Any) -> str:
        name = type(expr).__name__
        if name == "log" and len(expr.args) == 2:
            return f"({self._print(sympy.log(*expr.args))})"
        if name in _FUNCTIONS:
            return f"{_FUNCTIONS[name]}({', '.join(map(self._print, expr.args))})"
        # Such as a Sum, or the Derivative of a product.
        simpler = _REWRITTEN[name](*expr.args) if name in _REWRITTEN else expr.doit()
        if simpler == expr or simpler.is_Matrix:
            raise _UnprintableError(f"sympy's {str(expr)[:200]} has no formula")
        return f"({self._print(simpler)})"

    def parenthesize(self, item: Any, level: int, strict: bool = False) -> str:
        if item.is_Function and not item.is_Boolean and level <= PRECEDENCE["Pow"]:
            return self._print(item)
        return str(super().parenthesize(item, level, strict))


def _plain(name: str) -> str:
    r"""Such as `theta_1` for TeX's `\theta_{1}`."""
    return re.sub(r"[\W_]*\W[\W_]*", "_", name).strip("_") if re.search(r"\W", name) else name
