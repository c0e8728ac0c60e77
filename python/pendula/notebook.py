"""The live figure in a notebook.

A cell's output is plain HTML that holds the element, its script and a still, so it plays on in a saved or exported
notebook, with no kernel and no network. The widget links its sliders to Python. Within a layout of other widgets, the
widget shows the element itself.
"""

from __future__ import annotations

import base64
import functools
import re
import uuid
from collections.abc import Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from pendula._errors import RunError, warn
from pendula._formulas import Formula
from pendula._markup import ASSETS, assignments, attributes_of, element, markup_of, read_attributes
from pendula._overrides import Changes
from pendula._simulation import Simulation
from pendula._still import Still

_STILL_SECONDS = 2  # a cell must not wait for a long run


@functools.cache
def _script() -> str:
    """The element's, which a page runs once however many figures bring it."""
    script = re.sub(r"(?i)<(?=/script|!--)", r"\\x3c", (ASSETS / "pendula.js").read_text("ascii"))
    return f'if (!customElements.get("pendula-sim")) {{\n{script}\n}}'


class _Definition(anywidget.AnyWidget):
    """Defines the element for the figures in layouts. There is one, so a notebook's widgets hold the script once."""

    _shared: _Definition | None = None

    @classmethod
    def shared(cls) -> _Definition:
        if cls._shared is None or cls._shared.comm is None:
            cls._esm = f"{_script()}\nexport default {{}};"
            cls._shared = cls()
        return cls._shared


class Figure(anywidget.AnyWidget):
    """A simulation's live figure. `Simulation.figure` makes it.

    `figure.params["L"]` reads a slider, and assigning to it moves that. `figure.observe(function, "values")` calls the
    function whenever one has moved.
    """

    _esm = Path(__file__).with_name("figure.js").read_text("utf-8")
    _definition = traitlets.Instance(_Definition).tag(sync=True, **ipywidgets.widget_serialization)
    _attributes = traitlets.Dict().tag(sync=True)
    _set = traitlets.Dict().tag(sync=True)
    """The simulation's own `set`, and over it what the sliders and `params` have changed."""

    values = traitlets.Dict(read_only=True)
    """The value of each param, as the figure has it now."""

    def __init__(self, simulation: Simulation, **attributes: Any) -> None:
        changes: Any = {key: attributes.pop(key) for key in Changes.__annotations__ if key in attributes}
        self._initial = self._simulation = simulation.replace(**changes) if changes else simulation
        self._given = {"autoplay": True, **attributes}
        own = attributes_of(self._initial, self._given)
        read_attributes(own)
        super().__init__(
            layout={"flex": "1 1 auto", "min_width": "300px"},  # the element has no width of its own
            _definition=_Definition.shared(),
            _set=dict(self._initial._overrides.set),
            _attributes={**own, "scenario": simulation.text, "data-figure": uuid.uuid4().hex},
        )
        self.set_trait("values", dict(self._initial.params))

    @property
    def simulation(self) -> Simulation:
        """The simulation with the values that the sliders have now."""
        return self._simulation

    @property
    def params(self) -> MutableMapping[Any, Any]:
        """The params by name, to read and to set."""
        return _Params(self)

    @params.setter
    def params(self, values: Mapping[Any, Formula]) -> None:
        self._set = dict(self._simulation.replace(set=values)._overrides.set)  # which raises for a bad name or value

    @traitlets.observe("_set")
    def _follow(self, _: object) -> None:
        if self._set != self._simulation._overrides.set:
            self._simulation = self._initial.replace(set=self._set)
        self.set_trait("values", dict(self._simulation.params))

    def __repr__(self) -> str:
        return repr(self._simulation)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        attributes = {**self._attributes, "set": assignments(self._simulation._overrides.set)}
        bundle, metadata, picture = {"text/plain": repr(self)}, {}, ""
        still = Still(self._simulation, self._given, patience=_STILL_SECONDS)
        try:
            bundle["image/png"] = base64.b64encode(still.png()).decode()
        except RunError as error:
            warn(f"The figure has no still picture. {error}")
        else:
            metadata["image/png"] = {"width": still.width, "height": still.height}
            alt = attributes.get("alt") or self._simulation.title or "Simulation"
            image = {"src": f"data:image/png;base64,{bundle['image/png']}", "alt": alt, "width": str(still.width)}
            picture = f"<img{markup_of(image)}>"
        bundle["text/html"] = f"<div>{element(attributes, picture)}</div>\n<script>{_script()}</script>"
        return bundle, metadata


class _Params(MutableMapping[Any, Any]):
    def __init__(self, figure: Figure) -> None:
        self._figure = figure

    def __getitem__(self, name: object) -> float:
        return float(self._figure.values[self._figure.simulation._writer().formula(name, "params")])

    def __setitem__(self, name: object, value: Formula) -> None:
        self._figure.params = {name: value}

    def __delitem__(self, name: object) -> None:
        raise TypeError("a param cannot be removed")

    def __iter__(self) -> Iterator[str]:
        return iter(self._figure.values)

    def __len__(self) -> int:
        return len(self._figure.values)

    def __repr__(self) -> str:
        return repr(self._figure.values)

    def update(self, *others: Any, **named: Any) -> None:
        """Moves several at once, so that the figure starts again only once."""
        self._figure.params = dict(*others, **named)
