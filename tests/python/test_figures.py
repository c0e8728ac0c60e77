import base64
import io
import re
from html.parser import HTMLParser

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image

import pendula
from pendula._still import Still
from scenarios import ENDLESS, ORBIT, OSCILLATOR, ROOT, command


def red_spot(png):
    """Where the red pixels are, in the metres of ORBIT's view: 4 of them high, give or take the margins."""
    red, green, _ = np.moveaxis(np.asarray(Image.open(io.BytesIO(png)), int), 2, 0)
    rows, columns = np.nonzero(red - green > 30)
    height, width = red.shape
    return np.array([columns.mean() - width / 2, height / 2 - rows.mean()]) * 4 / height


def test_the_svg_is_that_of_the_command():
    assert (
        pendula.load("pendulum", set={"L": 2}).svg(0) == command("svg", "pendulum", "--at", "0", "--set", "L=2").stdout
    )


def test_the_png_shows_the_body_where_it_is():
    sim = pendula.load(ORBIT, set={"r": 1.5})
    for time in (0, 2):
        assert red_spot(sim.png(time)) == pytest.approx([1.5 * np.cos(time), 1.5 * np.sin(time)], abs=0.15)
    assert Image.open(io.BytesIO(sim.png(width=100, height=60, theme="dark"))).size == (200, 120)
    with pytest.raises(pendula.InputError, match="theme"):
        sim.png(theme="night")


def test_a_figure_may_show_one_plot_alone():
    sim = pendula.load("pendulum")
    bundle, _ = sim.figure(plot="Phase plane")._repr_mimebundle_()
    assert 'plot="Phase plane"' in bundle["text/html"]
    assert bundle["image/png"] != sim.figure()._repr_mimebundle_()[0]["image/png"]
    with pytest.raises(pendula.InputError, match="Phase plane"):
        sim.figure(plot="Phase")._repr_mimebundle_()


def words(svg):
    return re.findall("<text[^>]*>([^<]*)<", svg)


SWEEP = {"type": "sweep", "title": "At the end", "x": "w", "y": "x"}


@pytest.mark.parametrize(
    ("scenario", "plot"),
    [
        ("tuned-absorber", "resonance"),
        ("buckling-column", "path"),
        ("fit-to-data", "best"),
        ({**OSCILLATOR, "studies": {"swings": {"type": "modes"}}}, "swings"),
        ({**ORBIT, "run": {"duration": 2}, "plots": [{**SWEEP, "x": "r", "y": "bob.x"}]}, "At the end"),
    ],
)
def test_the_still_of_a_study_or_a_sweep_is_the_plot_of_the_command(scenario, plot, tmp_path):
    sim, file = pendula.load(scenario), tmp_path / "scenario.json"
    file.write_text(sim.text, "utf-8")
    still = Still(sim, {"plot": plot}, 640, 500).svg()
    printed = command("svg", file, "--plot", plot, "--width", "640", "--height", "500").stdout
    assert words(still) == words(printed)
    assert still.count("<path") == printed.count("<path")


def test_a_study_without_an_answer_has_no_still_and_says_why():
    falling = {"coordinates": {"x": {"acceleration": "-1"}}, "studies": {"rest": {"type": "equilibrium"}}}
    with pytest.warns(pendula.PendulaWarning, match="no still picture.*equilibrium"):
        bundle, _ = pendula.load(falling).figure(plot="rest")._repr_mimebundle_()
    assert "image/png" not in bundle


def test_a_cell_does_not_wait_for_an_endless_sweep():
    sim = pendula.load({**ENDLESS, "plots": [SWEEP]})
    assert "image/png" in sim.figure(plot="At the end")._repr_mimebundle_()[0]
    assert "At the end" in words(Still(sim, {}, patience=0.1).svg())


def test_a_scenario_with_nothing_to_draw_shows_its_plot():
    assert "t (s)" in pendula.load(OSCILLATOR).svg()


def test_a_cell_shows_the_element_with_a_still_and_text_stays_text():
    bait = '</script><!--"><img src="bait" onerror="alert(1)">\nθ'
    sim = pendula.load({**ORBIT, "title": bait}, set={"r": 2})
    bundle, _ = sim._repr_mimebundle_()
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(bundle["text/html"])
    assert [tag for tag, _ in tags] == ["div", "pendula-sim", "img", "script"]
    assert (tags[1][1]["scenario"], tags[1][1]["set"], tags[2][1]["alt"]) == (sim.text, "r=2", bait)
    assert red_spot(base64.b64decode(bundle["image/png"])) == pytest.approx([2, 0], abs=0.2)


def test_a_cell_does_not_wait_for_an_endless_run():
    bundle, _ = pendula.load(ENDLESS)._repr_mimebundle_()
    assert "image/png" in bundle


def test_a_figure_has_params_to_read_and_set():
    figure = pendula.load(ORBIT).figure(height=300)
    seen = []
    figure.observe(lambda change: seen.append(change.new), "values")
    figure.params["r"] = 1.5
    figure.set_state({"_set": {"r": 2}})  # as the page tells of a slider
    assert seen == [{"r": 1.5, "d": 3}, {"r": 2, "d": 4}]
    with pytest.raises(pendula.InputError, match="`R`"):
        figure.params["R"] = 1
    assert (figure.params["d"], figure.simulation.read("bob.x")) == (4, 2)
    with pytest.raises(pendula.InputError, match="Did you mean `autoplay`"):
        figure.simulation.figure(autopaly=True)
    with pytest.raises(pendula.InputError, match="layers"):
        figure.simulation.figure(layers="velocity, nothing")


@pytest.mark.parametrize("file", sorted((ROOT / "python/examples").glob("*.ipynb")), ids=lambda file: file.stem)
def test_an_example_notebook_runs(file, tmp_path):
    """Each asserts its own results."""
    notebook = nbformat.read(file, 4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<pendula-sim" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert not any("Warning" in output.get("text", "") for output in outputs)
