import { bodyTrails } from "../presentation/drawings.ts";
import { list, may, must, object, tagged } from "../presentation/readers.ts";
import { color, COLOR_HELP, formula } from "../presentation/values.ts";
import { group, truth, vector } from "./parts.ts";

const hollow = may(truth, "Makes the outline a thin wall, with the mass spread along it.");

const shape = tagged(
  {
    circle: { radius: must(formula, "In metres."), hollow },
    ellipse: { a: must(formula, "The half-axis along x."), b: must(formula, "The half-axis along y."), hollow },
    box: { width: must(formula, "Along the body's x."), height: must(formula, "Along the body's y."), hollow },
    rod: { length: must(formula, "Along the body's x, and centred.") },
    polygon: { points: must(list(vector, 3, 1e6), "Its corners, in either winding."), hollow },
    polyline: { points: must(list(vector, 2, 1e6), "Its corners, in order.") },
    curve: {
      x: must(formula, "A formula of s."),
      y: must(formula, "A formula of s."),
      range: may(vector, "[from, to] of s, for an open wall. Without it the curve closes over 0 to 2π."),
      hollow,
    },
    line: {},
    graph: { y: must(formula, "A formula of x.") },
  },
  {
    circle: "A disc.",
    ellipse: "An ellipse.",
    box: "A rectangle.",
    rod: "A rod without thickness.",
    polygon: "A polygon, which may be concave.",
    polyline: "An open thin wall.",
    curve: "An exact curve, by formulas of s.",
    line: "The body's x axis, solid below. It is always fixed.",
    graph: "The graph of a function, solid below. It is always fixed.",
  },
);

const pointMass = object({ mass: must(formula, "In kg."), at: may(vector, "[x, y] in the body's frame.") });

export const body = object({
  shape: may(shape, "Without a shape, the body is a particle, which does not turn."),
  mass: may(formula, "The mass of the shape, in kg. 1 unless given.", 1),
  position: may(vector, "[x, y] of the body's frame at the start. For a fixed body it may depend on t.", [0, 0]),
  angle: may(formula, 'In radians, counter-clockwise; or such as "30deg".', 0),
  velocity: may(vector, "[vx, vy] of the frame's origin at the start.", [0, 0]),
  spin: may(formula, "The angular velocity at the start, in rad/s.", 0),
  fixed: may(truth, "Forces do not move it."),
  inertia: may(formula, "About the shape's centroid. That of the uniform shape unless given."),
  masses: may(list(pointMass), "Extra point masses."),
  color: may(color, `${COLOR_HELP} Or a scale: {"value", "range"}.`),
  trail: may(bodyTrails, 'Draws where it has been: true, "fading", "strobe", or {style, at, seconds, every}.'),
  ...group,
});
