"""What the Sphinx directive and the MkDocs plugin have in common."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pendula import _script
from pendula._errors import InputError, Message, Origin
from pendula._formulas import Writer
from pendula._loading import open_source
from pendula._markup import attributes_of, element, read_attributes, written
from pendula._simulation import Simulation
from pendula._source import Source, read_source, with_files
from pendula._still import Still

_SHOWN_RUNS = 200  # MAX_RUNS, in web/player/runs/ensemble.ts
_FALLBACK = "This figure needs JavaScript, and a browser from 2023 or later."


@dataclass(frozen=True)
class Block:
    """A figure as a page of a book has it."""

    page: Path
    line: int
    options: Mapping[str, str]
    name: str = ""
    """A file from the page's folder, an example or a link, unless the page has the text."""
    text: str = ""
    text_line: int = 0
    text_indent: int = 0


@dataclass(frozen=True)
class BookFigure:
    simulation: Simulation
    options: Mapping[str, str]
    files: tuple[Path, ...]

    def html(self) -> str:
        return element({**attributes_of(self.simulation, self.options), "scenario": self.simulation.text}, _FALLBACK)

    def png(self) -> bytes:
        return Still(self.simulation, self.options).png()

    @property
    def alt(self) -> str:
        return self.options.get("alt") or self.simulation.title or "Simulation"


def load_figure(block: Block) -> BookFigure:
    """Checks all that a reader would meet. Each message of its InputError has a file and a line."""
    try:
        source = with_files(_source_of(block))
        given = read_attributes(written(block.options))["overrides"]
        simulation = open_source(source, source.overrides.changed(given, Writer()))
        for run in simulation.sweep()[:_SHOWN_RUNS]:
            run._describe()
        if plot := block.options.get("plot"):
            _script.call("checkPlot", simulation.text, simulation._overrides.for_script(), plot)
    except InputError as error:
        raise InputError([placed(block, message) for message in error.messages]) from None
    return BookFigure(simulation, block.options, source.files)


def placed(block: Block, message: Message) -> Message:
    """A message without a line of its own gets that of the block."""
    return message if message.line else replace(message, file=str(block.page), line=block.line, column=1)


def _source_of(block: Block) -> Source:
    if block.name and block.text.strip():
        raise InputError(f'a figure has a file or its own text, and this has both; take out "{block.name}" or the text')
    if block.name:
        return read_source(block.name, base=block.page.parent)
    if not block.text.strip():
        raise InputError("there is no scenario here: give a file, an example's name, or the text")
    return Source(block.text, Origin(str(block.page), block.text_line - 1, block.text_indent), block.page.parent)
