"""The directive `pendula`, for reStructuredText and MyST. Put "pendula.sphinx" among the `extensions` of conf.py."""

from __future__ import annotations

import hashlib
import importlib.metadata
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from pendula._documents import Block, BookFigure, load_figure, placed
from pendula._errors import InputError, Message, RunError
from pendula._markup import ASSETS, ATTRIBUTES
from pendula._source import is_text

_logger = logging.getLogger(__name__)


class FigureNode(nodes.General, nodes.Element):  # type: ignore[misc]
    """Holds a `figure`, or the `errors` in its place, until it is known what is being built."""


class PendulaDirective(SphinxDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[dict[str, Any]] = {
        **dict.fromkeys((*ATTRIBUTES, "caption", "name"), directives.unchanged),
        "class": directives.class_option,
    }

    def run(self) -> list[nodes.Node]:
        block, node = self._block(), FigureNode()
        self.set_source_info(node)
        try:
            figure = node["figure"] = load_figure(block)
        except InputError as error:
            node["errors"] = [message for message in error.messages if message.severity == "error"]
            self.env.note_reread()  # or the next build would pass
        else:
            for file in figure.files:
                self.env.note_dependency(str(file))
            for message in figure.simulation.warnings:
                _logger.warning("%s", _worded(message), location=_location(placed(block, message)), type="pendula")
        return [self._framed(node)]

    def _block(self) -> Block:
        source, line = self.get_source_info()
        page = Path(source) if Path(source).is_file() else Path(self.env.doc2path(self.env.docname))
        options = {name: value for name, value in self.options.items() if name in ATTRIBUTES}
        if self.config.pendula_workbench:
            options.setdefault("workbench", self.config.pendula_workbench)
        name, text = "".join(self.arguments), "\n".join(self.content)
        if is_text(name):  # no empty line parts it from the directive
            name, text = "", f"{name}\n\n{text}"
        elif name.startswith("/") and "#" not in name:
            name = self.env.relfn2path(name)[1]
        return Block(page, line, options, name, text, *_place_of(text, page, line))

    def _framed(self, node: FigureNode) -> nodes.Element:
        frame: nodes.Element = nodes.container("", node, classes=["pendula", *self.options.get("class", [])])
        if caption := self.options.get("caption"):
            words, problems = self.state.inline_text(caption, self.lineno)
            frame = nodes.figure("", node, nodes.caption(caption, "", *words), *problems, classes=frame["classes"])
        self.add_name(frame)
        return frame


def _place_of(text: str, page: Path, directive_line: int) -> tuple[int, int]:
    """The line and the indent at which a directive's text starts. The two parsers count them differently."""
    first = text.partition("\n")[0].rstrip()
    for number, line in enumerate(page.read_text("utf-8", "replace").split("\n"), 1):
        if first and number >= directive_line and line.rstrip().endswith(first):
            return number, len(line.rstrip()) - len(first)
    return directive_line, 0


def _location(message: Message) -> str:
    return f"{message.file}:{message.line}"


def _worded(message: Message) -> str:
    return "\n".join(
        filter(None, (f"{message.path}: {message.text}" if message.path else message.text, message.excerpt))
    )


def _is_live(app: Sphinx) -> bool:
    return app.builder.format == "html" and not app.builder.name.startswith("epub")


def _ship_script(app: Sphinx) -> None:
    if _is_live(app):
        app.config.html_static_path = [*app.config.html_static_path, str(ASSETS.parent)]


def _resolve(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in list(doctree.findall(FigureNode)):
        errors, shown = node.get("errors", []), []
        try:
            shown = [] if errors else [_shown(app, node["figure"], docname)]
        except RunError as error:
            errors = [replace(Message(str(error)), file=node.source or docname, line=node.line or 0)]
        for message in errors:
            _logger.error("%s", _worded(message), location=_location(message))
            app.statuscode = 1
        node.replace_self(shown)


def _shown(app: Sphinx, figure: BookFigure, docname: str) -> nodes.Element:
    if _is_live(app):
        return nodes.raw("", figure.html(), format="html", pendula=True)
    if not app.builder.supported_image_types:
        return nodes.paragraph("", f"[{figure.alt}]")
    png = figure.png()
    file = Path(app.doctreedir, "pendula", f"pendula-{hashlib.sha256(png).hexdigest()[:16]}.png")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(png)
    app.env.images.add_file(docname, str(file))
    return nodes.image("", uri=str(file), candidates={"*": str(file)}, alt=figure.alt, width="100%")


def _link_script(app: Sphinx, page: str, template: str, context: object, doctree: nodes.document | None) -> None:
    if doctree is not None and any(node.get("pendula") for node in doctree.findall(nodes.raw)):
        app.add_js_file("pendula/pendula.js", loading_method="defer")
        app.add_css_file("pendula/pendula.css")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("pendula_workbench", "", "env")
    app.add_node(FigureNode)
    app.add_directive("pendula", PendulaDirective)
    app.connect("builder-inited", _ship_script)
    app.connect("doctree-resolved", _resolve)
    app.connect("html-page-context", _link_script)
    version = importlib.metadata.version("pendula")
    return {"version": version, "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
