"""The answers of one run's studies."""

from __future__ import annotations

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pendula import _core
from pendula._engine import Run
from pendula._errors import RunError
from pendula._results import LinearSystem
from pendula._sampling import add_probe

_SPECIAL_POINTS = np.array(["", "fold", "branch", "hopf", "doubling", "torus"])  # in core/studies/study_context.hpp


def answer(run: Run, name: str, formulas: list[str]) -> tuple[list[tuple[str, NDArray[Any]]], str]:
    """The study's own columns, then those of the formulas, and why they are not complete, if so."""
    add_probe(run.native, formulas)
    study = _finished(run, _core.Study(run.native, name, formulas))
    own = study.columns()
    columns: list[NDArray[Any]] = list(study.cells().reshape(-1, len(own) + len(formulas)).T.copy())
    if own[-2:] == ["branch", "point"]:
        columns[len(own) - 2] = columns[len(own) - 2].astype(int)
        columns[len(own) - 1] = _SPECIAL_POINTS[columns[len(own) - 1].astype(int)]
    return list(zip(own + formulas, columns, strict=True)), study.failure()


def linear_system(run: Run, inputs: list[str], outputs: list[str]) -> LinearSystem:
    study = _finished(run, _core.Study(run.native, inputs, outputs))
    if study.failure():
        raise RunError(study.failure())
    found = json.loads(study.linear_system())
    n, m, p = len(found["states"]), len(inputs), len(outputs)
    shapes = {"A": (n, n), "B": (n, m), "C": (p, n), "D": (p, m), "D1": (p, m), "D2": (p, m)}
    matrices = {key: np.array(found[key], dtype=np.float64).reshape(shape) for key, shape in shapes.items()}
    return LinearSystem(**matrices, states=found["states"], inputs=inputs, outputs=outputs)


def _finished(run: Run, study: _core.Study) -> _core.Study:
    run.finish(study.resume)
    unplaced = {"severity": "warning", "path": "", "line": 0}
    run.messages += [{**unplaced, "text": text} for text in study.warnings()]
    return study
