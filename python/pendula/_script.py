"""Calls the TypeScript of python/script, so that links, table files and pictures are those of the page.

It runs in an interpreter that is compiled into the package, and reaches the native core through `_answer`.
"""

from __future__ import annotations

import base64
import functools
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pendula import _core
from pendula._errors import InputError, Origin, RunError

FILES = Path(_core.__file__).parent
"""Where the build has put the scripts and the examples."""

_threads = threading.local()


def call(name: str, *arguments: object, origin: Origin | None = None, text: str = "") -> Any:
    """Calls a function of python/script/main.ts. Messages are placed in `text`, which is from `origin`."""
    # It is put back only if the call returns, since an interrupted one leaves it half-changed.
    interpreter = vars(_threads).pop("interpreter", None)
    if interpreter is None:
        interpreter = _core.Interpreter((FILES / "script.js").read_text("utf-8"), _answer)
    result = interpreter.call("call", name, *arguments)
    _threads.interpreter = interpreter
    if "messages" in result:
        raise InputError((origin or Origin("")).place(result["messages"], text))
    if "failure" in result:
        raise RunError(result["failure"])
    return result["value"]


def _decode(data: bytes, encoding: str, is_strict: bool) -> str | None:
    try:
        return data.decode(encoding, "strict" if is_strict else "replace")
    except UnicodeDecodeError:
        return None


def _atob(text: str) -> str:
    # A lone last character holds no byte. Whatever reads the bytes notices that they are cut short.
    whole = text[:-1] if len(text) % 4 == 1 else text
    return base64.b64decode(whole + "==").decode("latin-1")


def _make_study(run: _core.Simulation, name: str, formulas: list[str], by_largest: bool) -> _core.Study:
    study = _core.Study(run, name, formulas)
    if by_largest:
        study.scale_shapes_by_largest()
    return study


_FUNCTIONS: dict[str, Callable[..., object]] = {
    "atob": _atob,
    "btoa": lambda text: base64.b64encode(text.encode("latin-1")).decode(),
    "encode": str.encode,
    "decode": _decode,
    "parseTree": lambda text: _core.parse_tree(text.decode()),
    "makeLoader": lambda text, options: _core.Loader(text.decode(), options),
    "makeRestarter": lambda run, options: _core.Loader(run.model(), options),
    "takeSimulation": lambda loader: loader.take(),
    "makeStudy": _make_study,
}


@functools.cache
def _snake_case(name: str) -> str:
    return re.sub("[A-Z]", r"_\g<0>", name).lower()


def _answer(target: object, name: str, *arguments: object) -> object:
    try:
        return (_FUNCTIONS[name] if target is None else getattr(target, _snake_case(name)))(*arguments)
    except _core.Fault as fault:
        return dict(zip(("fault", "text", "offset", "length"), fault.args, strict=True))
