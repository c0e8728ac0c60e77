import json
import pickle
import unicodedata

import numpy as np
import pandas as pd
import pytest

import pendula
from scenarios import CASES, OSCILLATOR, ROOT, command

TEXT = json.dumps(OSCILLATOR)


def test_a_dict_a_text_a_file_and_a_link_give_the_same(tmp_path):
    file = tmp_path / "oscillator.json"
    file.write_text(TEXT, "utf-16")
    link = pendula.load(TEXT).link("https://example.org/pendula/")
    for scenario in (OSCILLATOR, TEXT, f"// x\n{TEXT}", TEXT.encode(), file, str(file), link):
        assert pendula.load(scenario, set={"w": 2}).read("x", at=1) == pytest.approx(np.cos(2), abs=1e-11)


@pytest.mark.parametrize("name", pendula.examples())
def test_every_example_loads_without_a_warning(name):
    assert pendula.load(name).title == json.loads(_title_of(name))


def _title_of(name):
    lines = (ROOT / "web/examples" / f"{name}.json").read_text("utf-8").splitlines()
    return next(line for line in lines if '"title"' in line).partition(":")[2].rstrip(",")


def test_released_links_open():
    for record in json.loads((ROOT / "tests/compatibility/links.json").read_text("utf-8"))["links"]:
        assert pendula.load(record["link"]).read("x", at=record["at"]) == pytest.approx(
            record["x"], abs=record["within"]
        )


def test_the_command_opens_our_link_and_set_goes_over_it():
    link = pendula.load(OSCILLATOR, set={"A": 3, "w": 2}).link()
    assert command("run", link, "--at", "0", "--get", "x*w").stdout.split() == ["t,x*w", "0,6"]
    assert pendula.load(link, set={"w": 4}).params == {"A": 3, "w": 4}
    with pytest.raises(pendula.InputError, match="cut short"):
        pendula.load(link[:-20])


@pytest.mark.parametrize("name", ["bad-misspelt-body", "bad-implied-product", "bad-syntax", "table-bad-cell"])
def test_a_mistake_has_the_message_of_the_command(name):
    file = str(CASES / f"{name}.json")
    with pytest.raises(pendula.InputError) as caught:
        pendula.load(file)
    printed = command("run", file)
    assert printed.returncode == 2
    assert str(caught.value) == printed.stderr.rstrip("\n")


def test_mistakes_in_the_mechanics_and_in_the_plots_come_together():
    with pytest.raises(pendula.InputError) as caught:
        pendula.load('{ "title": "🌍",\n"bodies": { "bob": { "mass": -1 } },\n  "view": { "sped": 2 } }')
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert [(one.path, one.line) for one in error.messages] == [("bodies.bob.mass", 2), ("view.sped", 3)]
        assert str(error).endswith('    3 |   "view": { "sped": 2 } }\n      |             ^^^^^^')


def test_a_formula_of_a_plot_is_checked():
    with pytest.raises(pendula.InputError, match=r"plots\[0\].*`xx`"):
        pendula.load({**OSCILLATOR, "plots": ["xx"]})


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        ("pendulm", {}, 'did you mean "pendulum"'),
        ("no/such.json", {}, "no file or example"),
        ("", {}, "no file or example"),
        (ROOT, {}, "is a folder"),
        (3, {}, "not of the type int"),
        (b'{"title": "\xff"}', {}, "save the file as UTF-8"),
        ({"params": {"a": float("nan")}}, {}, "params.a: is nan"),
        ({"params": {"a": np.sin}}, {}, "params.a: .* write a formula"),
        ({"params": {"a": 1j}}, {}, "params.a: is of the type complex"),
        (OSCILLATOR, {"set": {"W": 1}}, "`W`"),
        (OSCILLATOR, {"set": {"w": None}}, "set.w: must be a number or a formula"),
        (OSCILLATOR, {"set": {"w": np.inf}}, "set.w: is inf"),
        (OSCILLATOR, {"set": "w=2"}, "set: must be a dict"),
        (OSCILLATOR, {"method": "rk5"}, "rk5"),
        (OSCILLATOR, {"tables": {"f": [1, 2, 3]}}, "pair of columns"),
        ({"tables": {"f": {"file": "f.csv"}}}, {}, "file"),
    ],
)
def test_bad_input_is_named(scenario, options, message):
    with pytest.raises(pendula.InputError, match=message):
        pendula.load(scenario, **options)


def test_a_param_is_no_keyword():
    with pytest.raises(TypeError, match=r"set=\{'w'"):
        pendula.load(OSCILLATOR, w=2)


def test_a_warning_is_told_once_at_the_callers_line():
    with pytest.warns(pendula.PendulaWarning, match="redundant") as told:
        sim = pendula.load(CASES / "motion-redundant.json")
    assert {warning.filename for warning in told} == {__file__}
    assert len(sim.warnings) == len(told)
    sim.run(at=0.1)  # any warning here is an error


def test_names_match_in_normal_form():
    sim = pendula.load({"params": {"é": 2}})
    assert sim.read(unicodedata.normalize("NFD", "é")) == 2


def test_tables_come_from_arrays_and_columns():
    frame = pd.DataFrame({"time": [0, 1, 3], "push": [0.0, 2.0, -2.0]}, index=[7, 8, 9])
    scenario = {"tables": {"f": {"x": frame["time"], "y": frame["push"].to_numpy(np.float32)}}}
    assert pendula.load(scenario).run("f(t)", at=[0.5, 2.5])["f(t)"].tolist() == [1, -1]
    frame.loc[8, "push"] = np.nan
    with pytest.raises(pendula.InputError, match=r"tables.f.y\[1\]: is nan"):
        pendula.load({"tables": {"f": {"x": frame["time"], "y": frame["push"]}}})
    with pytest.raises(pendula.InputError, match="give seconds"):
        pendula.load({"tables": {"f": {"x": pd.to_timedelta(frame["time"], "s"), "y": [1, 2, 3]}}})


def test_rows_from_python_replace_a_file_and_keep_the_other_keys():
    text = '{ // made up\n"tables": { "f": { "file": "no.csv", "interpolation": "step", "columns": [1, 3] }, }, }'
    sim = pendula.load(text, tables={"f": (np.arange(3), [5, 6, 7]), "g": ([0, 1], [0, 2])})
    assert [sim.read("f(1.5)"), sim.read("g(0.25)")] == [6, 0.5]


def test_a_table_file_is_read_from_beside_its_scenario(tmp_path):
    (tmp_path / "lab.csv").write_text("Zeit (s);Weg\r\n0;1.200,5\r\n0,5;-3\r\n", "utf-16")
    scenario = {"tables": {"f": {"file": "lab.csv", "columns": ["zeit", "weg"]}}}
    (tmp_path / "a.json").write_text(json.dumps(scenario))
    for sim in (pendula.load(tmp_path / "a.json"), pendula.load(scenario, folder=tmp_path)):
        assert [sim.read("f(0)"), sim.read("f(0.5)")] == [1200.5, -3]
        assert "lab.csv" not in sim.text
    (tmp_path / "lab.csv").unlink()
    with pytest.raises(pendula.InputError, match=r"lab\.csv: there is no such file"):
        pendula.load(tmp_path / "a.json")
