import control
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import signal

import pendula

# m·x'' + c·x' + k·x = F.
DAMPED = {
    "params": {"m": 2, "c": 0.4, "k": 8, "F": 0},
    "coordinates": {"x": {"value": 0.1, "force": "F - c*x'"}},
    "lagrangian": "m*x'^2/2 - k*x^2/2",
}


def test_the_modes_of_two_hanging_rods():
    omega = pendula.load("double-pendulum", set={"a": -1.5}).study("modes")["omega"]
    assert_allclose(omega**2, 9.81 * (3 + np.array([-6, 6]) / np.sqrt(7)), rtol=1e-9)


def test_a_study_of_a_sweep_and_a_formula_with_the_name_of_a_column():
    scenario = {
        "params": {"omega": 1},
        "coordinates": {"x": {"acceleration": "-4*omega^2*x"}},
        "sweep": {"omega": [1, 3]},
    }
    out = pendula.load(scenario).study("modes")
    assert list(out) == ["(omega)", "omega", "frequency", "damping"]
    assert_allclose([out["(omega)"], out["omega"]], [[1, 3], [2, 6]])


def test_special_points_have_names():
    scenario = {
        "params": {"P": 1},
        "variables": {"x": {"value": 1, "derivative": "P - x^2"}},
        "studies": {"path": {"type": "equilibrium", "along": {"param": "P", "from": 1, "to": -1}}},
    }
    out = pendula.load(scenario).study("path", "x")
    assert_allclose(out["x"] ** 2, out["P"], atol=1e-9)
    assert_allclose(out["P"][out["point"] == "fold"], [0], atol=1e-9)


def test_a_fit_to_arrays():
    times = np.linspace(0, 5, 40)
    scenario = {**DAMPED, "studies": {"fit": {"type": "fit", "vary": ["k"], "match": {"x": "lab"}}}}
    sim = pendula.load(scenario, set={"c": 0}, tables={"lab": (times, 0.1 * np.cos(2.1 * times))})
    assert sim.study("fit")["k"] == pytest.approx([2 * 2.1**2])


def test_no_answer_and_no_such_study():
    sim = pendula.load({"variables": {"x": {"derivative": "1 + x^2"}}})
    with pytest.raises(pendula.RunError, match="`equilibrium` has no answer") as caught:
        sim.study("equilibrium")
    assert len(caught.value.rows["stable"]) == 0
    with pytest.raises(pendula.InputError, match="`modes`"):
        sim.study("mode")


def test_scipy_and_control_take_the_linear_system():
    system = pendula.load(DAMPED).linear_system("F", "x")
    assert system.states == ["x", "x'"]
    assert_allclose(system.A, [[0, 1], [-4, -0.2]], atol=1e-12)
    expected = 1 / (8 - 2 * 3**2 + 0.4 * 3j)
    assert control.ss(*system)(3j) == pytest.approx(expected)
    numerator, denominator = signal.ss2tf(*system)
    assert np.polyval(numerator[0], 3j) / np.polyval(denominator, 3j) == pytest.approx(expected)
    assert [matrix.shape for matrix in pendula.load(DAMPED).linear_system()] == [(2, 2), (2, 0), (0, 2), (0, 0)]


def test_what_four_matrices_leave_out_is_told():
    scenario = {
        "params": {"u": 0},
        "bodies": {"bob": {"position": [1, 0]}, "wall": {"fixed": True, "position": ["u", 0]}},
        "forces": {"coil": {"type": "spring", "between": ["wall", "bob"], "stiffness": 1, "length": 1}},
    }
    with pytest.warns(pendula.PendulaWarning, match="D1 and D2"):
        assert_allclose(pendula.load(scenario).linear_system("u", "wall.vx").D1, [[1]])
