"""The fenced block `pendula`. Put `pendula` among the `plugins` of mkdocs.yml."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from mkdocs.exceptions import PluginError
from mkdocs.plugins import get_plugin_logger

from pendula._documents import Block, load_figure, placed
from pendula._errors import InputError, Message
from pendula._fences import Fence, FencePlugin
from pendula._markup import ASSETS
from pendula._source import is_text

_log = get_plugin_logger(__name__)


class PendulaPlugin(FencePlugin):  # type: ignore[no-untyped-call]
    """Checks each figure with the engine while the site is built."""

    def assets(self) -> Iterable[Path]:
        return sorted(ASSETS.iterdir())

    def figure(self, fence: Fence, page: Path, line: int) -> str:
        try:
            block = _block(fence, page, line, self.config.workbench)
            figure = load_figure(block)
            for message in figure.simulation.warnings:
                _log.warning("%s", placed(block, message))
            return figure.html()
        except InputError as error:
            raise PluginError(str(error)) from None


def _block(fence: Fence, page: Path, line: int, workbench: str | None) -> Block:
    try:
        options = fence.options()
    except ValueError as error:
        raise InputError([Message(f"this block cannot be read: {error}", "", "error", str(page), line, 1)]) from None
    if workbench:
        options.setdefault("workbench", workbench)
    name, text = options.pop("src", ""), fence.text
    if not name and not is_text(text) and "\n" not in text.strip():
        name, text = text.strip(), ""
    return Block(page, line, options, name, text, line + 1, len(fence.margin))
