"""Sphinx and MkDocs. books.test.js sees their figures play."""

import json
import re
import subprocess
import sys
import zipfile
from html import unescape

import pytest

from scenarios import ORBIT

WITH_TABLE = '{ "tables": { "f": { "file": "lab.csv" } }, "plots": ["f(t)"] }'
LAB = "t;x\n0;1,5\n1;2,5\n"
CONF = 'project = copyright = version = "Book"\nextensions = ["myst_parser", "pendula.sphinx"]\n'
MKDOCS = "site_name: Book\nplugins: [pendula]\nmarkdown_extensions: [admonition]\n"


def build(folder, files, *command):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    done = subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


def sphinx(folder, files, *options, builder="html"):
    return build(folder, {"conf.py": CONF, **files}, "sphinx", "-q", "--no-color", "-b", builder, *options, ".", "_out")


def figures(page):
    tags = re.findall("<pendula-sim([^>]*)>", page.read_text("utf-8"))
    return [{name: unescape(value) for name, value in re.findall(r'([\w-]+)="([^"]*)"', tag)} for tag in tags]


def test_sphinx_takes_files_text_and_examples_in_both_languages(tmp_path):
    files = {
        "index.rst": "Book\n====\n\n.. toctree::\n\n   part/myst\n   plain\n\n"
        ".. pendula:: part/table.json\n   :autoplay:\n   :caption: A *table*\n   :name: table\n\n"
        '.. pendula::\n   :set: a=3\n\n   { "params": { "a": 1 } }\n\n'
        '.. pendula::\n   { "params":\n     { "b": 1 } }\n',
        "part/myst.md": f"# MyST\n\n```{{pendula}} pendulum\n:plots: false\n```\n\n```{{pendula}}\n{WITH_TABLE}\n```\n",
        "plain.rst": "Plain\n=====\n\nSee :ref:`table`.\n",
        "part/table.json": WITH_TABLE,
        "part/lab.csv": LAB,
    }
    assert sphinx(tmp_path, files, "-W", "-j2") == (0, "")
    table, inline, tight = figures(tmp_path / "_out/index.html")
    example, myst = figures(tmp_path / "_out/part/myst.html")
    for one in (table, myst):
        assert json.loads(one["scenario"])["tables"]["f"] == {"x": [0, 1], "y": [1.5, 2.5]}
    assert (table["autoplay"], inline["set"], example["plots"]) == ("", "a=3", "false")
    assert json.loads(tight["scenario"]) == {"params": {"b": 1}}
    assert "../_static/pendula/pendula.js" in (tmp_path / "_out/part/myst.html").read_text("utf-8")
    assert "pendula.js" not in (tmp_path / "_out/plain.html").read_text("utf-8")

    (tmp_path / "part/lab.csv").write_text(LAB.replace("2,5", "7"))
    assert build(tmp_path, {}, "sphinx", "-q", ".", "_out") == (0, "")
    assert "[1.5,7]" in figures(tmp_path / "_out/index.html")[0]["scenario"]


def test_a_mistake_fails_sphinx_with_its_file_and_line_until_it_is_mended(tmp_path):
    files = {
        "index.rst": "Book\n====\n\n.. toctree::\n\n   myst\n\n.. pendula:: bad.json\n\n.. pendula:: none.json\n\n"
        '.. pendula::\n   :loop:\n\n   {\n     "plots": ["y"]\n   }\n\n.. pendula:: pendulum\n   :set: l=2\n',
        "myst.md": '# MyST\n\n```{pendula}\n:loop:\n\n{\n  "gravity": [0, "-g"]\n}\n```\n',
        "bad.json": '{\n  "bodies": {\n    "bob": { "mas": 1 } } }',
    }
    for given in (files, None):
        status, output = sphinx(tmp_path, given) if given else build(tmp_path, {}, "sphinx", "-q", ".", "_out")
        places = re.findall(r"(\w+\.\w+:\d+): ERROR", output)
        assert (status, places) == (1, ["bad.json:3", "index.rst:10", "index.rst:16", "index.rst:19", "myst.md:7"])


@pytest.mark.parametrize("builder", ["latex", "epub"])
def test_latex_and_epub_get_a_still(tmp_path, builder):
    files = {
        "index.rst": "Book\n====\n\n.. pendula:: orbit.json\n   :caption: Round\n",
        "orbit.json": json.dumps(ORBIT),
    }
    assert sphinx(tmp_path, files, builder=builder)[0] == 0
    if builder == "latex":
        name = re.search(r"sphinxincludegraphics.*\{\{(.+)\}\.png", (tmp_path / "_out/book.tex").read_text("utf-8"))[1]
        png = (tmp_path / "_out" / f"{name}.png").read_bytes()
    else:
        with zipfile.ZipFile(tmp_path / "_out/Book.epub") as book:
            png = book.read(re.search(r'<img alt="Orbit"[^>]* src="([^"]+)"', book.read("index.xhtml").decode())[1])
            assert not any(name.endswith("pendula.js") for name in book.namelist())
    assert png.startswith(b"\x89PNG")


@pytest.mark.parametrize("builder", ["html", "latex"])
def test_a_plot_that_is_not_there_fails_the_build_at_its_line(tmp_path, builder):
    page = "Book\n====\n\n.. pendula:: truss\n   :plot: statics\n\n.. pendula:: truss\n   :plot: static\n"
    status, output = sphinx(tmp_path, {"index.rst": page}, builder=builder)
    assert (status, re.findall(r"(\w+\.\w+:\d+): ERROR", output)) == (1, ["index.rst:7"])
    assert 'there is no plot or study "static"' in output


def test_mkdocs_takes_files_text_and_examples(tmp_path):
    text = '{\n  // *not* _Markdown_ <b>θ</b>\n\n  "params": { "a": 1 }\n}'
    page = [
        '```pendula autoplay set="L=2; g=3"\npendulum\n```',
        "~~~ pendula src=table.json\n~~~",
        "!!! note\n\n" + "\n".join(f"    {line}".rstrip() for line in ["```pendula", *text.split("\n"), "```"]),
        f"Before\n```pendula\n{WITH_TABLE}\n```\nafter",
        "````markdown\n```pendula\nonly shown\n```\n````",
    ]
    files = {"docs/a/page.md": "\n\n".join(page), "docs/a/table.json": WITH_TABLE, "docs/a/lab.csv": LAB}
    status, output = build(tmp_path, {"mkdocs.yml": MKDOCS, **files}, "mkdocs", "build", "--strict")
    assert status == 0, output
    example, table, noted, inline = figures(tmp_path / "site/a/page/index.html")
    assert (example["set"], example["autoplay"], noted["scenario"]) == ("L=2; g=3", "", text)
    assert table == inline
    assert json.loads(table["scenario"])["tables"]["f"]["y"] == [1.5, 2.5]
    html = (tmp_path / "site/a/page/index.html").read_text("utf-8")
    assert "only shown" in html
    assert re.search(r'admonition-title">Note</p>\s*<p><pendula-sim', html)
    assert (tmp_path / "site/assets/pendula/pendula.js").stat().st_size > 100_000


def test_a_mistake_fails_mkdocs_with_its_file_and_line(tmp_path):
    page = (
        '---\ntitle: A\n---\n\n# A\n\n> ```pendula\n> {\n>   "plots": ["y"] }\n> ```\n\n'
        "```pendula autopaly\npendulum\n```\n\n```pendula\nbad.json\n```\n\n```pendula\n{}\n"
    )
    files = {"mkdocs.yml": MKDOCS, "docs/index.md": page, "docs/bad.json": '{\n"gravity": 1 }'}
    status, output = build(tmp_path, files, "mkdocs", "build")
    places = re.findall(r"(\w+\.\w+:\d+:\d+): error", output)
    assert (status, places) == (1, ["index.md:9:15", "index.md:12:1", "bad.json:2:12", "index.md:20:1"])
