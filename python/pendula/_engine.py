"""Starts runs of the native core, and works on them in slices."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pendula import _core
from pendula._errors import InputError, Message, blaming
from pendula._overrides import Overrides
from pendula._source import Source

WORK_SLICE = 10_000_000
"""The counted work between two looks at `Run.cancelled`: some tens of milliseconds."""


@dataclass
class Run:
    """A native simulation, for one thread."""

    native: _core.Simulation
    messages: list[dict[str, Any]]
    """The warnings of loading."""
    cancelled: threading.Event | None = None

    def check(self) -> None:
        """Ctrl+C reaches only the main thread, which tells the others in this way."""
        if self.cancelled is not None and self.cancelled.is_set():
            raise CancelledError

    def finish(self, resume: Callable[[int], bool]) -> None:
        while not resume(WORK_SLICE):
            self.check()


class Engine:
    """A scenario's text with its compiled models.

    A model serves any values of the params, but only one thread at a time. So a run borrows one that is idle, and the
    text is compiled again only if none is.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self._idle: list[_core.Model] = []

    def __reduce__(self) -> tuple[type[Engine], tuple[Source]]:
        return Engine, (self.source,)

    @contextmanager
    def start(self, overrides: Overrides, cancelled: threading.Event | None = None) -> Iterator[Run]:
        """A run at time 0. Nothing native that was made from it may be used after the block."""
        try:
            scenario: str | _core.Model = self._idle.pop()
        except IndexError:
            scenario = self.source.text
        run = Run(*self.load(scenario, overrides), cancelled)
        with blaming():
            yield run
        # Not after an exception: its traceback keeps the run, and an interrupt may have left the model half-changed.
        model = run.native.model()
        del run.native
        self._idle.append(model)

    def load(
        self, scenario: str | _core.Model, overrides: Overrides, reference: bool = False
    ) -> tuple[_core.Simulation, list[dict[str, Any]]]:
        loader = _core.Loader(scenario, overrides.for_core(reference))
        while not loader.resume(WORK_SLICE):
            pass
        native = loader.take()
        if native is None:
            raise InputError(self.place(loader.messages()))
        return native, loader.messages()

    def place(self, messages: list[dict[str, Any]]) -> list[Message]:
        return self.source.origin.place(messages, self.source.text)
