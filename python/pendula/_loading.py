from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pendula import _script
from pendula._engine import Engine
from pendula._errors import InputError, warn
from pendula._formulas import Writer
from pendula._overrides import Changes, Overrides
from pendula._simulation import Simulation
from pendula._source import Scenario, Source, read_source, with_files, with_rows

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

# The keys that the core passes over, or an escape that could spell one.
_PRESENTATION = re.compile(r'"(notes|view|draw|plots|colou?r|trail)"|\\u')


def load(
    scenario: Scenario,
    *,
    tables: Mapping[Any, tuple[ArrayLike, ArrayLike]] | None = None,
    folder: str | os.PathLike[str] | None = None,
    **changes: Unpack[Changes],
) -> Simulation:
    """Reads a scenario: a path, a dict, its text, a share link or an example's name.

    In a dict, a list may be an array or a column, and a formula or a name may be sympy's.

    Args:
        tables: rows `(x, y)` by a table's name, in place of that table's own.
        folder: where the `file` of a table is. A scenario that is itself a file needs none.
        set: values or formulas, by a param's name.
        method, tolerance, step: in place of those keys of `run`.

    Raises:
        InputError: with every mistake that was found.
    """
    source = with_rows(read_source(scenario, tables), tables or {})
    source = with_files(source if folder is None else replace(source, folder=Path(folder)))
    simulation = open_source(source, source.overrides.changed(changes, Writer(source.table_names)))
    for message in simulation.warnings:
        warn(message)
    return simulation


def open_source(source: Source, overrides: Overrides) -> Simulation:
    """Checks all of a scenario, as the page does, and tells no warning."""
    engine, text = Engine(source), source.text
    is_loaded = False
    try:
        with engine.start(overrides) as run:
            is_loaded = True
            description, messages = json.loads(run.native.describe()), run.messages + run.native.take_warnings()
            if _PRESENTATION.search(text):
                messages = _script.call("review", text, run.native, messages, origin=source.origin, text=text)
    except InputError:
        if not is_loaded and _PRESENTATION.search(text):
            _raise_all_mistakes(source, overrides)
        raise
    return Simulation(engine, overrides, engine.place(messages), description=description)


def _raise_all_mistakes(source: Source, overrides: Overrides) -> None:
    try:
        _script.call("refuse", source.text, overrides.for_script(), origin=source.origin, text=source.text)
    except InputError as error:
        raise error from None
