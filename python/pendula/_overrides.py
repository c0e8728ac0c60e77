"""What may be changed without touching a scenario's text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict

from pendula._errors import InputError
from pendula._formulas import Formula, Writer


class Changes(TypedDict, total=False):
    """The keywords that `load`, `replace`, `run` and the others have in common."""

    set: Mapping[Any, Formula] | None
    method: str | None
    tolerance: Formula | None
    step: Formula | None


@dataclass(frozen=True)
class Overrides:
    """All are formulas, but for the method's name."""

    set: Mapping[str, str] = field(default_factory=dict)
    method: str | None = None
    tolerance: str | None = None
    step: str | None = None

    def changed(self, changes: Changes, writer: Writer) -> Overrides:
        for key in changes.keys() - Changes.__annotations__.keys():
            raise TypeError(f"there is no keyword {key!r}; a param is changed by set={{{key!r}: …}}")
        given = changes.get("set")
        if given is not None and not hasattr(given, "items"):
            raise InputError('must be a dict, such as {"L": 2}', "set")
        params = dict(self.set)
        for key, value in () if given is None else given.items():
            name = writer.formula(key, "set")
            params[name] = writer.formula(value, f"set.{name}")

        def setting(name: str, own: str | None) -> str | None:
            value = changes.get(name)
            return own if value is None else writer.formula(value, name)

        return Overrides(
            params, setting("method", self.method), setting("tolerance", self.tolerance), setting("step", self.step)
        )

    def for_script(self) -> dict[str, Any]:
        """As the Overrides of web/engine/options.ts."""
        return {"set": dict(self.set), "method": self.method, "tolerance": self.tolerance, "step": self.step}

    def for_core(self, reference: bool = False) -> dict[str, Any]:
        """As the NativeOptions of web/engine/native.ts."""
        params = [part for pair in self.set.items() for part in pair]
        return {**self.for_script(), "set": params, "reference": reference}
