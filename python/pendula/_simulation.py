from __future__ import annotations

import itertools
import json
import math
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from pendula import _core, _sampling, _script, _studies
from pendula._engine import Engine, Run
from pendula._errors import InputError, Message, RunError, blaming, warn
from pendula._formulas import Formula, Writer, is_symbolic
from pendula._overrides import Changes, Overrides
from pendula._results import Horizon, LinearSystem, Table
from pendula._sweeps import Part, in_run, joined, spread

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from pendula.notebook import Figure

Formulas: TypeAlias = "Formula | Iterable[Formula]"

_REASONS: tuple[Literal["end", "parted", "stopped", "faulty"], ...] = ("end", "parted", "stopped", "faulty")


class Simulation:
    """A scenario with values for its params. `pendula.load` makes it.

    It never changes: each method starts a run of its own at time 0. So threads may share it, and it can be pickled.
    Each method that runs also takes `set`, `method`, `tolerance` and `step`, as `replace` does.
    """

    def __init__(
        self,
        engine: Engine,
        overrides: Overrides,
        warnings: Sequence[Message],
        swept: Mapping[str, float | str] | None = None,
        description: dict[str, Any] | None = None,
    ) -> None:
        self._engine = engine
        self._overrides = overrides
        self._description = description
        self._figure: Figure | None = None
        self.warnings = tuple(warnings)
        """Those of loading, which are not told again."""
        self.swept = dict(swept or {})
        """The swept values, of a simulation that `sweep` has given."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Simulation, (self._engine, self._overrides, self.warnings, self.swept)

    def __repr__(self) -> str:
        changes = "".join(f", {name}={value}" for name, value in self._overrides.set.items())
        return f"<Simulation {self.title or self._engine.source.origin.name!r}{changes}>"

    @property
    def text(self) -> str:
        """The scenario as JSON, with the numbers of its tables."""
        return self._engine.source.text

    @property
    def title(self) -> str:
        return str(self._describe()["title"])

    @property
    def duration(self) -> float | None:
        duration = self._describe()["duration"]
        return None if duration is None else float(duration)

    @property
    def params(self) -> Mapping[str, float]:
        """The values of the params that are no group. `replace` changes them."""
        return _ReadOnly({param["name"]: float(param["value"]) for param in self._describe()["params"]})

    def replace(self, **changes: Unpack[Changes]) -> Simulation:
        """The same scenario with these changes on top of its own. It shares the compiled model."""
        changed = self._changed(changes)
        with changed._start() as run:
            changed._description = json.loads(run.native.describe())
        changed.warnings += tuple(self._tell(run.messages))
        return changed

    def sweep(self) -> list[Simulation]:
        """A simulation for each run of the scenario's `sweep`, the last name changing fastest; without one, itself."""
        axes = {
            axis["name"]: [value if isinstance(value, str) else float(value) for value in axis["values"]]
            for axis in self._describe()["sweep"]
        }
        runs = []
        for values in itertools.product(*axes.values()) if axes else ():
            swept = dict(zip(axes, values, strict=True))
            params = {name: value for name, value in swept.items() if not isinstance(value, str)}
            method = next((value for value in values if isinstance(value, str)), None)
            runs.append(self._changed({"set": params, "method": method}, swept))
        return runs or [self]

    def run(
        self,
        get: Formulas | None = None,
        *,
        at: Formulas | None = None,
        every: Formula | None = None,
        on: str | None = None,
        until: Formula | None = None,
        jobs: int | None = None,
        **changes: Unpack[Changes],
    ) -> Table:
        """Runs the scenario. The columns are each swept param, `t`, and each formula.

        Args:
            get: formulas; the positions and the energy unless given.
            at: a row at each of these times.
            every: a row at each multiple of this time; a hundredth of the run unless given.
            on: a row just after each firing of this event, or hit of this contact.
            until: the end; the scenario's duration, or 10 s, unless given.
            jobs: threads for a sweep; all cores unless given. The result is the same.

        Raises:
            RunError: if a run cannot go on. Its `rows` are those so far.
        """
        chosen = [name for name, value in (("at", at), ("every", every), ("on", on)) if value is not None]
        if len(chosen) > 1:
            raise InputError(f"`{chosen[0]}` and `{chosen[1]}` cannot be used together; choose one")
        if not isinstance(on, str | None):
            raise InputError("takes the name of one event or contact", "on")
        simulation, writer = self._changed(changes), self._writer()
        when = _sampling.When(
            None if at is None else _times(at, writer),
            None if every is None else writer.formula(every, "every"),
            on,
            None if until is None else writer.formula(until, "until"),
        )
        if get is None:
            with simulation._start() as run:
                get = _sampling.default_columns(run.native)
        formulas, runs = writer.formulas(get, "get") or ["t"], self._runs(simulation)

        def rows(run: Run) -> tuple[list[tuple[str, Any]], str]:
            values, failure = _sampling.sample(run, formulas, when, len(runs))
            return list(zip(["t", *formulas], values.T, strict=True)), failure

        return self._table(runs, rows, len(formulas), jobs, writer)

    def read(self, formula: Formula, at: Formula = 0, **changes: Unpack[Changes]) -> float:
        """One formula's value at one time."""
        text = self._writer().formula(formula, "formula")
        return float(self._single("read", changes).run(text, at=[at])[text][0])

    def measures(self, until: Formula | None = None, **changes: Unpack[Changes]) -> dict[str, float]:
        """The scenario's `measures` by name, at the end of the run or at `until`."""
        simulation = self._single("measures", changes)
        with simulation._start() as run:
            entries = [e for e in json.loads(run.native.describe())["entries"] if e["section"] == "measures"]
            names = [run.native.member_name(entry["name"], k) for entry in entries for k in range(entry["count"])]
            end = _sampling.end_of(run.native, None if until is None else self._writer().formula(until, "until"))
        table = simulation.run(names, at=[end])
        return {name: float(table[name][0]) for name in names}

    def study(self, name: str, get: Formulas = (), *, jobs: int | None = None, **changes: Unpack[Changes]) -> Table:
        """Answers an entry of `studies`, or `equilibrium`, `modes` or `lyapunov`.

        The columns are each swept param, the study's own, and each formula, read in that row's state.

        Raises:
            RunError: if there is no answer, or no whole one. Its `rows` have all converged.
        """
        writer = self._writer()
        formulas, runs = writer.formulas(get, "get"), self._runs(self._changed(changes))
        return self._table(runs, lambda run: _studies.answer(run, name, formulas), len(formulas), jobs, writer)

    def linear_system(self, inputs: Formulas = (), outputs: Formulas = (), **changes: Unpack[Changes]) -> LinearSystem:
        """A, B, C and D at the equilibrium, from some params to some formulas."""
        writer = self._writer()
        params, formulas = writer.formulas(inputs, "inputs"), writer.formulas(outputs, "outputs")
        with self._single("linear_system", changes)._start() as run:
            system = _studies.linear_system(run, params, formulas)
        self._tell(run.messages)
        if system.D1.any() or system.D2.any():
            warn(
                "An output also follows an input's rate or acceleration, which A, B, C and D leave out: see D1 and D2."
            )
        return system

    def verify(
        self, until: Formula | None = None, distance: Formula | None = None, **changes: Unpack[Changes]
    ) -> Horizon:
        """The trust horizon: until when a more exact run agrees with this one.

        `distance` is what counts as agreeing; a thousandth of the scene's size unless given.
        """
        simulation, writer = self._single("verify", changes), self._writer()
        with simulation._start() as run:
            end = _sampling.end_of(run.native, None if until is None else writer.formula(until, "until"))
            with blaming("distance"):
                length = 0 if distance is None else run.native.read(writer.formula(distance, "distance"))
            if distance is not None and not 0 < length < math.inf:
                raise InputError(f"a distance is a finite number above 0, not {length:g}", "distance")
            reference, _ = self._engine.load(run.native.model(), simulation._overrides, reference=True)
            search = _core.HorizonSearch(run.native, reference, end, length)
            run.finish(search.resume)
            time, found, reason = search.horizon()
        self._tell(run.messages)
        return Horizon(time, found, _REASONS[reason])

    def link(self, base: str = "") -> str:
        """A share link, which holds the scenario and the changes. `base` is a workbench's address."""
        return str(_script.call("encodeLink", self.text, {**self._overrides.for_script(), "base": base}))

    def figure(self, **attributes: object) -> Figure:
        """The live figure, for a notebook. It takes the attributes of the element, such as `autoplay=False`.

        Without any, it is the figure that the simulation shows as a cell's last line.
        """
        from pendula.notebook import Figure

        if attributes:
            return Figure(self, **attributes)
        if self._figure is None:
            self._figure = Figure(self)
        return self._figure

    def svg(self, at: float | None = None, *, width: int = 800, height: int = 500, theme: str = "light") -> str:
        """A still of the scene, at the scenario's `view.still` unless a time is given."""
        from pendula._still import Still

        return Still(self, {"start": at, "theme": theme}, width, height).svg()

    def png(self, at: float | None = None, *, width: int = 800, height: int = 500, theme: str = "light") -> bytes:
        """The same picture as `svg`, with twice as many pixels each way as its size says."""
        from pendula._still import Still

        return Still(self, {"start": at, "theme": theme}, width, height).png()

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.figure()._repr_mimebundle_()

    def _writer(self) -> Writer:
        return Writer(self._engine.source.table_names)

    def _describe(self) -> dict[str, Any]:
        if self._description is None:
            with self._start() as run:
                self._description = json.loads(run.native.describe())
        return self._description

    def _changed(self, changes: Changes, swept: Mapping[str, float | str] | None = None) -> Simulation:
        overrides = self._overrides.changed(changes, self._writer())
        known = self._description if overrides == self._overrides else None
        return Simulation(self._engine, overrides, self.warnings, swept or self.swept, known)

    def _runs(self, changed: Simulation) -> list[Simulation]:
        # A change can pin a swept param, but not sweep one, so a fit's many runs need no description.
        return changed.sweep() if self._describe()["sweep"] else [changed]

    def _single(self, method: str, changes: Changes) -> Simulation:
        changed = self._changed(changes)
        if self._describe()["sweep"] and (axes := changed._describe()["sweep"]):
            names = " and ".join(f"`{axis['name']}`" for axis in axes)
            advice = f"give a value with `set`, or call `{method}` on each simulation of `sweep()`"
            raise InputError(f"`{method}` is about one run, and this scenario sweeps {names}; {advice}")
        return changed

    @contextmanager
    def _start(self, cancelled: threading.Event | None = None) -> Iterator[Run]:
        """A run whose `messages` afterwards hold all its warnings."""
        try:
            with self._engine.start(self._overrides, cancelled) as run:
                yield run
                run.messages += run.native.take_warnings()
        except InputError as error:
            error.messages[:] = [replace(one, text=one.text + in_run(self.swept)) for one in error.messages]
            raise

    def _tell(self, found: list[dict[str, Any]]) -> list[Message]:
        """Warns of what is new, and gives that."""
        new = [message for message in dict.fromkeys(self._engine.place(found)) if message not in self.warnings]
        for message in new:
            warn(message)
        return new

    def _table(
        self,
        runs: list[Simulation],
        make: Callable[[Run], tuple[list[tuple[str, Any]], str]],
        formulas: int,
        jobs: int | None,
        writer: Writer,
    ) -> Table:
        def work(simulation: Simulation, cancelled: threading.Event | None) -> tuple[Part, list[dict[str, Any]]]:
            with simulation._start(cancelled) as run:
                part = Part(simulation.swept, *make(run))
            return part, run.messages

        parts, messages = zip(*spread(work, runs, jobs), strict=True)
        self._tell([message for own in messages for message in own])
        table = joined(parts, len(parts[0].columns) - formulas)
        table._table_names = writer.table_names_used
        if failures := [part.failure + in_run(part.swept) for part in parts if part.failure]:
            raise RunError("\n".join(failures), table)
        return table


class _ReadOnly(dict[str, float]):
    """An assignment to an item would otherwise seem to work, and change nothing."""

    def __setitem__(self, name: str, value: float) -> None:
        raise TypeError(f"a simulation never changes; sim.replace(set={{{name!r}: {value!r}}}) gives another")

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def _times(at: Formulas, writer: Writer) -> Any:
    if not is_symbolic(at) and (array := np.asarray(at)).dtype.kind in "fiu":
        if array.ndim > 1:
            raise InputError("must be a list of times, not a table of them", "at")
        return np.ascontiguousarray(array, dtype=np.float64)
    return writer.formulas(at, "at")
