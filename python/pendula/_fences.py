"""The part of the MkDocs plugin that needs no engine: it finds the blocks, and puts figures in their places.

It imports nothing of this package, so that Pendula's own manual can be built with it where the core is not compiled.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

_FOLDER = "assets/pendula"
_OPENING = re.compile(r"(?P<margin>[ \t>]*)(?P<fence>`{3,}(?!.*`.*`.*`)|~{3,})\s*(?P<language>\S*)(?P<options>.*)")
# It keeps a figure's place while Markdown is at work, which could act on the scenario's text.
_MARKER = '<pendula-sim data-block="{}"></pendula-sim>'


@dataclass(frozen=True)
class Fence:
    """A fenced block, by the lines of its two fences, from 0. One that is not closed has the last line -1."""

    first: int
    last: int
    margin: str
    words: str
    text: str

    def options(self) -> dict[str, str]:
        """Raises ValueError if the block cannot be read."""
        if self.last < 0:
            raise ValueError("it is not closed")
        return {name: value for name, _, value in (word.partition("=") for word in shlex.split(self.words))}


class PendulaConfig(Config):  # type: ignore[no-untyped-call]
    workbench = config_options.Optional(config_options.Type(str))


class FencePlugin(BasePlugin[PendulaConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._figures: dict[str, list[str]] = {}

    def assets(self) -> Iterable[Path]:
        """pendula.js, pendula.css, and whatever is shipped with them."""
        raise NotImplementedError

    def figure(self, fence: Fence, page: Path, line: int) -> str:
        """The markup for the block that opens at this line. Raises PluginError for a mistake in it."""
        raise NotImplementedError

    def on_config(self, config: MkDocsConfig) -> None:
        # On every page, since instant navigation loads no other scripts.
        script = config_options.ExtraScriptValue(f"{_FOLDER}/pendula.js")
        script.defer = True
        config.extra_javascript.append(script)
        config.extra_css.append(f"{_FOLDER}/pendula.css")

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for asset in self.assets():
            files.append(File.generated(config, f"{_FOLDER}/{asset.name}", abs_src_path=str(asset)))

    @event_priority(100)  # before other plugins move the lines
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        path = Path(page.file.abs_src_path or Path(config.docs_dir, page.file.src_uri))
        lines = markdown.split("\n")
        above = max(0, page.file.content_string.count("\n") + 1 - len(lines))  # the front matter
        fences, errors = list(_fences(lines)), []
        figures = self._figures[page.file.src_uri] = []
        for fence in fences:
            try:
                figures.append(self.figure(fence, path, above + fence.first + 1))
            except PluginError as error:
                errors.append(error.message)
        if errors:
            raise PluginError("\n".join(errors))
        for number, fence in reversed(list(enumerate(fences))):
            gap = fence.margin.rstrip()
            lines[fence.first : fence.last + 1] = [gap, fence.margin + _MARKER.format(number), gap]
        return "\n".join(lines)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        for number, figure in enumerate(self._figures.pop(page.file.src_uri, [])):
            html = html.replace(_MARKER.format(number), figure)
        return html


def _fences(lines: list[str]) -> Iterator[Fence]:
    """The blocks `pendula`, but not those that another block shows as code."""
    at = 0
    while at < len(lines):
        if opening := _OPENING.fullmatch(lines[at].rstrip()):
            fence, margin = opening["fence"], opening["margin"]
            closing = re.compile(rf"[ \t>]*{fence}{fence[0]}*\s*")
            last = next((k for k in range(at + 1, len(lines)) if closing.fullmatch(lines[k])), -1)
            if opening["language"] == "pendula":
                body = [one.removeprefix(margin) for one in lines[at + 1 : last]]
                text = "\n".join("" if one.strip() == margin.strip() else one for one in body)
                yield Fence(at, last, margin, opening["options"], text)
            at = max(at, last)
        at += 1
