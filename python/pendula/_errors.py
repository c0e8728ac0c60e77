"""Exceptions and warnings, with their places in the scenario's text."""

from __future__ import annotations

import inspect
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pendula import _core

if TYPE_CHECKING:
    from pendula._results import Table

_CONTEXT = 48  # characters on each side of a marked place


@dataclass(frozen=True)
class Message:
    """An error or a warning. `line` and `column` start at 1, and are 0 where the text has no such place."""

    text: str
    path: str = ""
    """Such as `forces.coil.between[1]`."""
    severity: str = "error"
    file: str = ""
    line: int = 0
    column: int = 0
    excerpt: str = ""
    """The line, and under it the marks of the place."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        subject = f"{self.severity} in {self.path}" if self.path else self.severity * bool(place)
        heading = ": ".join(part for part in (place, subject, self.text) if part)
        return f"{heading}\n{self.excerpt}" if self.excerpt else heading


@dataclass(frozen=True)
class Origin:
    """Where a text stands: its file, and the lines and columns before it there."""

    name: str
    lines_above: int = 0
    indent: int = 0

    def place(self, found: Iterable[Mapping[str, Any]], text: str = "") -> list[Message]:
        """Makes messages of those that the engine has found in `text`."""
        return [self._place(one, text) for one in found]

    def _place(self, found: Mapping[str, Any], text: str) -> Message:
        message = Message(found["text"], found["path"], found["severity"], self.name)
        if found["line"] == 0:
            return message
        line = found["line"] + self.lines_above
        excerpt = _excerpt(text, line, found["offset"], found["length"]) if text else ""
        return replace(message, line=line, column=found["column"] + self.indent, excerpt=excerpt)


def _excerpt(text: str, line: int, offset: int, length: int) -> str:
    units = text.encode("utf-16-le")  # which the engine counts in

    def part(first: int, last: int) -> str:
        return units[2 * max(first, 0) : 2 * last].decode("utf-16-le", "ignore").replace("\t", " ")

    left = re.split("[\r\n]", part(offset - _CONTEXT - 1, offset))[-1]
    right = re.split("[\r\n]", part(offset, offset + _CONTEXT + 1))[0]
    left = f"…{left[2:]}" if len(left) > _CONTEXT else left
    right = f"{right[:-2]}…" if len(right) > _CONTEXT else right
    marks = "^" * max(1, len(right[:length]))
    return f"{line:5} | {left}{right}\n{'':5} | {' ' * len(left)}{marks}"


class PendulaError(Exception):
    """What InputError and RunError have in common."""


class InputError(PendulaError, ValueError):
    """Bad input: a scenario, a formula, an option or a link."""

    def __init__(self, messages: str | Sequence[Message], path: str = "") -> None:
        self.messages = [Message(messages, path)] if isinstance(messages, str) else list(messages)
        """Every error, and the warnings found with them, in the order of the text."""
        super().__init__(self.messages)

    def __str__(self) -> str:
        return "\n".join(str(message) for message in self.messages if message.severity == "error")


class RunError(PendulaError, RuntimeError):
    """A run cannot go on, or a study has found no answer."""

    def __init__(self, text: str, rows: Table | None = None) -> None:
        super().__init__(text)
        self.rows = rows
        """What `run` or `study` had found before that."""


class PendulaWarning(UserWarning):
    """Something in a scenario or its run is doubtful, such as a start that had to be moved onto the joints."""


def warn(message: Message | str) -> None:
    """Warns at the line that has called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == "pendula":
        frame, level = frame.f_back, level + 1
    warnings.warn(str(message), PendulaWarning, level)


@contextmanager
def blaming(path: str = "") -> Iterator[None]:
    """Turns a fault of the core into an exception of ours. `path` names the option that bad input is in."""
    try:
        yield
    except _core.Fault as fault:
        kind, text, *_ = fault.args
        raise (InputError(text, path) if kind == "input" else RunError(text)) from None
