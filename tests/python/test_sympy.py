import numpy as np
import pytest
import sympy as sp
import sympy.physics.mechanics as me
from numpy.testing import assert_allclose
from scipy.integrate import solve_ivp

import pendula

a, b = sp.symbols("a b")
t = me.dynamicsymbols._t
VALUES = {a: 0.7, b: -1.3}


@pytest.mark.parametrize(
    "expression",
    [
        -(a**2) + (-a) ** 3 + b ** sp.Integer(-2) + a ** (b**2) + (a**b) ** a,
        sp.Rational(-2, 3) * a / (b + 1) / (a * b) - (a - b) + 1 / sp.sqrt(a) + a ** sp.Rational(1, 3),
        sp.Float(0.1) * a + sp.Float(-1e-20) ** 2 + a ** sp.Float(-2.5) + sp.pi * sp.E + sp.GoldenRatio,
        sp.Pow(sp.Float(-1.5), 2, evaluate=False) + sp.Mul(2, a + b, evaluate=False) / sp.UnevaluatedExpr(a * b),
        sp.exp(-a) * sp.log(a, 2) / sp.cot(b) ** 2 + 1 / sp.sec(a) - sp.csc(b) + sp.atan2(a, b) + sp.acot(b),
        sp.asinh(b) ** 2 + sp.acosh(1 + a) * sp.atanh(a) + sp.coth(a) / sp.sech(b),
        sp.Abs(b) * sp.sign(b) + sp.Max(a, b, 0) - sp.Min(a, b) + 2 * sp.Mod(b, a) ** 2,
        sp.floor(b) + 3 * sp.ceiling(b) ** 3 + sp.Heaviside(a) - sp.Heaviside(b),
        2 * sp.Piecewise((a, (a > 1) | (b > 0)), (a - b, sp.Ne(a, b) & ~(b >= 0)), (0, True)) ** 2,
        sp.Sum(a ** sp.Symbol("k"), (sp.Symbol("k"), 0, 3)) / sp.Derivative(a**2 + a * b, a),
    ],
    ids=str,
)
def test_an_expression_keeps_its_value(expression):
    expected = float(expression.doit().subs(VALUES))
    assert pendula.load({"params": VALUES}).read(expression) == pytest.approx(expected, rel=1e-14)


def test_a_lagrangian_of_sympys_mechanics_runs_as_it_is():
    q1, q2 = q = me.dynamicsymbols(r"\theta_{1} \theta_{2}")
    m, length, g = sp.symbols(r"m \ell g", positive=True)
    frame, pivot = me.ReferenceFrame("N"), me.Point("O")
    pivot.set_vel(frame, 0)
    particles, point = [], pivot
    for angle in q:
        point = point.locatenew("P", length * (sp.sin(angle) * frame.x - sp.cos(angle) * frame.y))
        particles.append(me.Particle("bob", point, m))
        particles[-1].potential_energy = m * g * point.pos_from(pivot).dot(frame.y)
    lagrangian, params = me.Lagrangian(frame, *particles), {m: 2, length: 0.5, g: 9.81}

    coordinates = {q1: {"value": sp.pi / 3}, q2: {"rate": 1}}
    sim = pendula.load({"params": params, "coordinates": coordinates, "lagrangian": lagrangian})
    state = [*q, q1.diff(t), q2.diff(t)]
    out = sim.run(sp.Matrix(state), at=1)

    method = me.LagrangesMethod(lagrangian.subs(params), q)
    method.form_lagranges_equations()
    parts = sp.lambdify([state], (method.mass_matrix_full, method.forcing_full))
    rates = lambda _, y: np.linalg.solve(*parts(y)).ravel()  # noqa: E731
    expected = solve_ivp(rates, (0, 1), [np.pi / 3, 0, 0, 1], "DOP853", rtol=1e-12, atol=1e-12).y[:, -1]
    assert_allclose([out[one][0] for one in state], expected, atol=1e-9)
    assert list(out) == ["t", "theta_1", "theta_2", "theta_1'", "theta_2'"]
    assert sim.replace(set={length: 2 * m}).params["ell"] == 4


def test_an_equation_is_a_constraint_and_a_matrix_a_vector():
    x, y = me.dynamicsymbols("x y")
    scenario = {
        "coordinates": {x: {"value": 1}, y: {"rate": 2}},
        "lagrangian": (x.diff(t) ** 2 + y.diff(t) ** 2) / 2,
        "constraints": {"ring": sp.Eq(x**2 + y**2, 1)},
        "bodies": {"stone": {"velocity": sp.Matrix([sp.sqrt(2), 3])}},
    }
    out = pendula.load(scenario).run([x, x.diff(t, 2), "stone.x"], at=1)
    assert_allclose([out[x], out["x''"], out["stone.x"]], [[np.cos(2)], [-4 * np.cos(2)], [np.sqrt(2)]], atol=1e-10)


def test_a_table_of_time_is_no_coordinate():
    x, push = me.dynamicsymbols("x"), sp.Function("push")
    sim = pendula.load({"tables": {push: {"x": [0, 2], "y": [0, 12]}}, "coordinates": {x: {"acceleration": push(t)}}})
    out = sim.run([x, push(t), push(x / 2)], at=1)
    assert_allclose([out[x], out[push(t)], out[push(x / 2)]], [[1], [6], [3]], atol=1e-11)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        (sp.I * a, "sympy's I has no formula"),
        (sp.oo, "sympy's oo has no formula"),
        (sp.besselj(0, a), "besselj"),
        (sp.Piecewise((1, a > 0)), "needs a last case"),
        (sp.Symbol("x") * me.dynamicsymbols("x"), "would both be `x`"),
        (sp.Symbol(r"\alpha") + sp.Symbol("alpha"), "would both be `alpha`"),
    ],
    ids=str,
)
def test_what_has_no_formula_is_refused_with_its_place(expression, message):
    with pytest.raises(pendula.InputError, match=f"let.bad: .*{message}"):
        pendula.load({"params": {"I": 1, "oo": 1, "a": 1}, "let": {"bad": expression}})
