import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import ellipk

import pendula
from scenarios import BLOW_UP, CASES, OSCILLATOR, command

SWEPT = {**OSCILLATOR, "sweep": {"w": [1, 2, 3], "A": [0.5, 2]}}


def test_columns_are_arrays_that_pandas_takes():
    out = pendula.load(OSCILLATOR, set={"w": 2}).run(["x", "x'"], every=0.1)
    assert out["t"].tolist() == [k / 10 for k in range(21)]
    assert_allclose(out["x"], np.cos(2 * out["t"]), atol=1e-11)
    assert_allclose(out["x'"], -2 * np.sin(2 * out["t"]), atol=1e-11)
    assert list(pd.DataFrame(out).columns) == ["t", "x", "x'"]
    with pytest.raises(KeyError, match="there are t, x, x'"):
        out["y"]


def test_rows_at_times_in_any_order_and_form():
    sim = pendula.load(OSCILLATOR)
    for at in ([3, 0, 1], np.array([3.0, 9, 0, 9, 1])[::2], pd.Series([3, 0, 1]), ["3*w", 0, "A"]):
        assert_allclose(sim.run("x", at=at)["x"], np.cos([3, 0, 1]), atol=1e-11)
    assert sim.run("x", at="pi")["t"].tolist() == [np.pi]
    assert sim.run("x", at=[])["x"].shape == (0,)
    assert len(sim.run("x", every=1e-5, until=0.5)["x"]) == 50_001


def test_rows_on_an_event():
    out = pendula.load(OSCILLATOR).run("x'", on="zero", until=10)
    assert_allclose(out["t"], np.pi * np.array([0.5, 1.5, 2.5]), atol=1e-11)
    assert_allclose(out["x'"], [-1, 1, -1], atol=1e-11)


def test_a_change_serves_one_call_and_replace_keeps_it():
    sim = pendula.load(OSCILLATOR, set={"A": 2})
    assert sim.read("x", at=1, set={"w": np.float32(3)}) == pytest.approx(2 * np.cos(3), abs=1e-11)
    assert sim.read("x", at=1) == pytest.approx(2 * np.cos(1), abs=1e-11)
    assert sim.replace(set={"w": "2*A"}).params == {"A": 2, "w": 4}
    assert sim.read("x", at=1, method="euler", step=0.5) == 2 * (1 - 0.5**2)
    with pytest.raises(TypeError, match="replace"):
        sim.params["w"] = 2


def test_a_param_that_changes_the_structure():
    sim = pendula.load(
        {"params": {"n": 2}, "coordinates": {"q": {"for": "i in 1..n", "value": "i", "acceleration": 0}}}
    )
    assert list(sim.run(set={"n": 3})) == ["t", "q[1]", "q[2]", "q[3]", "energy.total"]
    assert list(sim.run()) == ["t", "q[1]", "q[2]", "energy.total"]


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_sweep_leads_with_its_params(jobs):
    out = pendula.load(SWEPT).run("x", at=[1, "pi/w"], jobs=jobs)
    assert list(out) == ["A", "w", "t", "x"]
    assert out["w"].tolist() == [1, 1, 2, 2, 3, 3] * 2
    assert_allclose(out["x"], out["A"] * np.cos(out["w"] * out["t"]), atol=1e-10)


def test_a_sweep_can_be_pinned_and_taken_apart():
    sim = pendula.load(SWEPT)
    assert list(sim.run("x", at=1, set={"A": 1})) == ["w", "t", "x"]
    assert [(run.swept, run.read("x''")) for run in sim.sweep()[:2]] == [
        ({"A": 0.5, "w": 1}, -0.5),
        ({"A": 0.5, "w": 2}, -2),
    ]
    with pytest.raises(pendula.InputError, match="sweeps `A` and `w`"):
        sim.read("x")
    methods = pendula.load({**OSCILLATOR, "sweep": {"method": ["euler", "rk4"]}}, step=1).run("x", at=1)
    assert methods["method"].tolist() == ["euler", "rk4"]
    assert_allclose(methods["x"], [1, 1 - 1 / 2 + 1 / 24])


def test_a_run_that_cannot_go_on_keeps_its_rows_and_those_of_the_others():
    with pytest.raises(pendula.RunError, match=r"in the run with start = 1\b") as caught:
        pendula.load({**BLOW_UP, "sweep": {"start": [1, 0.25]}}).run("x", at=[0.5, 2])
    assert_allclose(caught.value.rows["x"], [2, 1 / 3.5, 0.5], rtol=1e-10)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"get": ["x", "y"]}, "get `y`: .*`y`"),
        ({"at": [1], "every": 1}, "choose one"),
        ({"at": [-1]}, "at: a time is a finite number"),
        ({"at": [np.nan]}, "at: a time is a finite number"),
        ({"at": [3], "until": 2}, "later than"),
        ({"every": 0}, "every: must be above 0"),
        ({"every": 1e-300}, "the limit is 100,000,000"),
        ({"on": "zeor"}, "on: .*`zero`"),
        ({"until": "T"}, "until: .*`T`"),
        ({"jobs": 0}, "jobs: "),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(pendula.InputError, match=message):
        pendula.load(OSCILLATOR).run(**options)


def test_measures():
    scenario = {
        "coordinates": {"a": {"value": 2, "acceleration": "-sin(a)"}},
        "measures": {"T": {"period": "a"}, "fastest": {"max": "a'"}},
        "run": {"duration": 30},
    }
    assert pendula.load(scenario).measures() == pytest.approx(
        {"T": 4 * ellipk(np.sin(1) ** 2), "fastest": 2 * np.sin(1)}
    )


def test_verify():
    sim = pendula.load(OSCILLATOR)
    assert sim.verify().trusted_to_end
    # Euler's amplitude grows by h·t/2.
    rough = sim.verify(until=100, distance=0.01, method="euler", step=0.001)
    assert (rough.reason, rough.distance) == ("parted", 0.01)
    assert 19 < rough.time < 20 + np.pi


@pytest.mark.parametrize(
    ("name", "until"),
    [("motion-double-pendulum", 2), ("impact-billiard", 2), ("rest-rolling", 1), ("soft-hertz", 1), ("table-road", 2)],
)
def test_it_agrees_with_the_page(name, until):
    """Both builds keep a tolerance of 1e-12 in each step, so over a short run they are well within 1e-10."""
    file = str(CASES / f"{name}.json")
    page = pd.read_csv(io.StringIO(command("run", file, "--until", str(until)).stdout), float_precision="round_trip")
    ours = pd.DataFrame(pendula.load(file).run(until=until))
    assert list(ours.columns) == list(page.columns)
    assert ours["t"].tolist() == page["t"].tolist()
    assert_allclose(ours, page, rtol=1e-10, atol=1e-10)


def test_the_default_columns_have_the_measures_as_those_of_the_command_do():
    header = command("run", "pendulum").stdout.splitlines()[0].split(",")
    assert list(pendula.load("pendulum").run()) == header == ["t", "bob.x", "bob.y", "energy.total", "period"]
