"""From what `load` is given to a scenario's text."""

from __future__ import annotations

import difflib
import json
import os
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from pendula import _script
from pendula._errors import InputError, Origin
from pendula._formulas import Writer
from pendula._overrides import Overrides

Scenario: TypeAlias = "str | bytes | os.PathLike[str] | Mapping[Any, Any]"

_MAX_FILE_BYTES = 1 << 26  # well past the engine's own limit, which has the message; a device may never end
_TEXT = re.compile(r"[\s\ufeff]*(\{|\[|/\*|//.*[\r\n])")
_REASONS: dict[type, str] = {
    FileNotFoundError: "there is no such file",
    IsADirectoryError: "this is a folder, not a file",
    PermissionError: "there is no permission to read this file",
}


@dataclass(frozen=True)
class Source:
    text: str
    origin: Origin
    folder: Path | None = None
    """Where its tables' files are, if it may have any."""
    overrides: Overrides = field(default_factory=Overrides)
    """Those of a link."""
    opening: Mapping[str, Any] = field(default_factory=dict)
    """How a link opens, as attributes of the element."""
    files: tuple[Path, ...] = ()
    """All that were read for it."""

    def table_names(self) -> list[str]:
        return list(_script.call("tableNames", self.text)) if '"tables"' in self.text else []


def examples() -> list[str]:
    """The names of the examples that `load` takes."""
    return sorted(file.stem for file in (_script.FILES / "examples").glob("*.json"))


def is_text(given: str) -> bool:
    """Whether a string is a scenario itself, and not the name of one."""
    return _TEXT.match(given) is not None


def read_source(scenario: Scenario, more_tables: Mapping[Any, Any] | None = None, base: Path = Path()) -> Source:
    """A relative path is from `base`."""
    if isinstance(scenario, Mapping):
        tables = scenario.get("tables")
        names = [*(tables if isinstance(tables, Mapping) else ()), *(more_tables or ())]
        return Source(Writer(lambda: Writer().formulas(names, "tables")).text(scenario), Origin("<dict>"))
    if isinstance(scenario, bytes):
        return Source(_decode(scenario, Origin("<text>")), Origin("<text>"))
    if isinstance(scenario, os.PathLike):
        return _from_file(base / scenario)
    if not isinstance(scenario, str):
        kinds = "a path, a dict, a text, a link or an example's name"
        raise InputError(f"a scenario is {kinds}, not of the type {type(scenario).__name__}")
    if is_text(scenario) and not os.path.isfile(base / scenario):
        return Source(scenario, Origin("<text>"))
    return _from_name(scenario, base)


def _from_name(name: str, base: Path) -> Source:
    path = base / name
    if os.path.isfile(path):
        return _from_file(path)
    if name in examples():
        return Source((_script.FILES / "examples" / f"{name}.json").read_text("utf-8"), Origin(name))
    if name and os.path.exists(path):
        return _from_file(path)
    if link := _script.call("decodeLink", name):
        return Source(link["text"], Origin("link"), None, Overrides(**link["overrides"]), link["opening"])
    if re.match("https?:", name):
        raise InputError("this address holds no scenario: a share link has it after the #")
    near = [f"{name}.json"] if os.path.isfile(f"{path}.json") else difflib.get_close_matches(name[:200], examples(), 1)
    hint = f'did you mean "{near[0]}"?' if near else "pendula.examples() lists the examples"
    raise InputError(f'there is no file or example "{name[:200]}"; {hint}')


def _from_file(path: Path) -> Source:
    content, origin = _read(path), Origin(str(path))
    if isinstance(content, str):
        raise InputError(f"{path}: {content}")
    return Source(_decode(content, origin), origin, path.parent, files=(path,))


def _read(path: Path) -> bytes | str:
    """A file's bytes, or why they cannot be had."""
    try:
        with path.open("rb") as file:
            return file.read(_MAX_FILE_BYTES)
    except (OSError, ValueError) as error:
        return _REASONS.get(type(error), f"cannot be read ({error})")


def _decode(content: bytes, origin: Origin) -> str:
    return str(_script.call("decodeText", content, origin=origin))


def with_rows(source: Source, tables: Mapping[Any, Any]) -> Source:
    """With these `(x, y)` as the rows of its tables."""
    text, writer = source.text, Writer()
    for key, rows in tables.items():
        name = writer.formula(key, "tables")
        if not (isinstance(rows, (tuple, list)) and len(rows) == 2):
            raise InputError("must be a pair of columns, (x, y)", f"tables.{name}")
        # The numbers go in afterwards, which is far quicker than handing them to the script.
        marks = [uuid.uuid4().hex for _ in rows]
        text = _script.call("withRows", text, name, *marks, origin=source.origin, text=text)
        for mark, axis, column in zip(marks, "xy", rows, strict=True):
            text = text.replace(json.dumps(mark), writer.text(column, f"tables.{name}.{axis}"))
    return replace(source, text=text)


def with_files(source: Source) -> Source:
    """With the numbers of its tables' files in its text."""
    text, folder, files = source.text, source.folder, list(source.files)
    if folder is None or '"file"' not in text:
        return source

    def read(path: str) -> bytes | str:
        files.append(folder / path)
        return _read(folder / path)

    inlined = _script.call("inlineTables", text, read, origin=source.origin, text=text)
    return replace(source, text=inlined, files=tuple(files))
