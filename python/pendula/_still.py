"""A still picture of a figure, drawn by the page's own code."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pendula import _script
from pendula._errors import InputError
from pendula._markup import attributes_of, read_attributes

if TYPE_CHECKING:
    from pendula._simulation import Simulation


@dataclass(frozen=True)
class Still:
    simulation: Simulation
    attributes: Mapping[str, object]
    """Of the element. Its `start` is the picture's time."""
    width: int = 640
    height: int = 400
    patience: float = math.inf
    """The seconds after which it shows the time that the run has got to."""

    def svg(self) -> str:
        return self._paint("svg")

    def png(self) -> bytes:
        from pendula._raster import rasterise

        return rasterise(json.loads(self._paint("marks")), self.width, self.height)

    def _paint(self, function: str) -> str:
        for name, size in (("width", self.width), ("height", self.height)):
            if not (isinstance(size, int) and 50 <= size <= 4000):
                raise InputError(f"must be a whole number from 50 to 4,000, not {size!r}", name)
        attributes = attributes_of(self.simulation, self.attributes)
        read = read_attributes(attributes)
        options = {
            **read.pop("overrides"),
            **read,
            "theme": attributes.get("theme"),
            "plot": attributes.get("plot"),
            "milliseconds": 1000 * self.patience,
        }
        source = self.simulation._engine.source
        arguments = (source.text, self.width, self.height, options)
        return str(_script.call(function, *arguments, origin=source.origin, text=source.text))
