"""The element's markup."""

from __future__ import annotations

import difflib
import html
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pendula import _script
from pendula._errors import InputError

if TYPE_CHECKING:
    from pendula._overrides import Overrides
    from pendula._simulation import Simulation

ASSETS = _script.FILES / "static" / "pendula"
"""The folder of pendula.js, and of what a site needs with it."""

ATTRIBUTES = (
    *("set", "method", "tolerance", "step", "start", "patience", "autoplay", "loop", "controls", "sliders", "plots"),
    *("plot", "trust", "theme", "layers", "rate", "camera", "follow", "height", "alt", "workbench"),
)


def written(given: Mapping[str, object]) -> dict[str, str]:
    """Attributes as text, without those that are None."""
    for name in given:
        if name not in ATTRIBUTES:
            near = difflib.get_close_matches(name, ATTRIBUTES, 1)
            hint = f"Did you mean `{near[0]}`?" if near else f"There are {', '.join(ATTRIBUTES)}."
            raise InputError(f"A figure has no option `{name}`. {hint}")
    if given.get("theme") not in (None, "light", "dark"):
        raise InputError(f'is "light" or "dark", not {given["theme"]!r}', "theme")
    return {name: _text(value) for name, value in given.items() if value is not None}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "" if value else "false"
    return ", ".join(map(str, value)) if isinstance(value, (list, tuple)) else str(value)


def read_attributes(attributes: Mapping[str, str]) -> dict[str, Any]:
    """The `overrides`, `time` and `view` that the element would read. Raises what it would refuse."""
    return dict(_script.call("readAttributes", dict(attributes)))


def assignments(params: Mapping[str, object]) -> str:
    return "; ".join(f"{name}={value}" for name, value in params.items())


def attributes_of(simulation: Simulation, given: Mapping[str, object]) -> dict[str, str]:
    """Those of an element that shows this simulation: the given ones, over those of a link, with its overrides."""
    overrides: Overrides = simulation._overrides
    own = {**overrides.for_script(), "set": assignments(overrides.set) or None}
    return {**written(simulation._engine.source.opening), **written(given), **written(own)}


def element(attributes: Mapping[str, str], inside: str = "") -> str:
    """On one line and in ASCII, so that no page can spoil it. The markup `inside` shows until the script has run."""
    return f"<pendula-sim{markup_of(attributes)}>{inside}</pendula-sim>"


def markup_of(attributes: Mapping[str, str]) -> str:
    pairs = "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())
    return pairs.encode("ascii", "xmlcharrefreplace").decode().replace("\n", "&#10;").replace("\r", "&#13;")
