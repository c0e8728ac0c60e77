"""Makes the manual's figures with Pendula's MkDocs plugin, and gives one to each scenario that a page prints.

The plugin's own check of a figure needs the natively compiled core. It is left out here, so that the manual is built
without a second compiler; tests/web/docs.test.js runs every example.
"""

from __future__ import annotations

import html
import importlib.util
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parents[2]

if TYPE_CHECKING:
    from pendula import _fences
else:  # by its path, since importing the package would import the core
    _spec = importlib.util.spec_from_file_location("pendula_fences", ROOT / "python/pendula/_fences.py")
    _fences = sys.modules[_spec.name] = importlib.util.module_from_spec(_spec)
    _spec.loader.exec_module(_fences)

# A fragment starts with a key, or has "…" for what it omits.
_WHOLE_SCENARIO = re.compile(r"^```jsonc?\n(\{\n[^`…]*)```$", re.MULTILINE)


class ManualPlugin(_fences.FencePlugin):
    def assets(self) -> Iterable[Path]:
        return ROOT / "dist/pendula.js", ROOT / "python/pendula.css", ROOT / "web/app/public/icon.svg"

    def figure(self, fence: _fences.Fence, page: Path, line: int) -> str:
        source = "scenario" if fence.text.startswith("{") else "src"
        attributes = {**fence.options(), source: fence.text, "workbench": "../index.html"}
        markup = "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())
        return f"<pendula-sim{markup}></pendula-sim>"


_plugin = ManualPlugin()
on_config, on_files, on_page_content = _plugin.on_config, _plugin.on_files, _plugin.on_page_content


@event_priority(100)
def on_page_markdown(markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
    with_figures = _WHOLE_SCENARIO.sub(r"\g<0>\n\n```pendula autoplay\n\1```", markdown)
    return _plugin.on_page_markdown(with_figures, page=page, config=config, files=files)
