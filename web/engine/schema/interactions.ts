// Joints, forces and contacts.
import { choice, either, list, may, must, object, pair, tagged, text } from "../presentation/readers.ts";
import { formula } from "../presentation/values.ts";
import { group, names, point, truth, twoPoints, vector } from "./parts.ts";

const between = must(twoPoints, "Two points: [x, y] in the world, a body's name, or {body, at}.");
const restitution = may(formula, "How it bounces at its limit, from 0 (the default) to 1.");
const friction = may(formula, "Coulomb's coefficient, on the normal reaction. 0 unless given.", 0);
const pulley = object({
  around: must(text, "The body that the cable goes round, about its origin."),
  turn: must(choice(["cw", "ccw"]), "The sense in which the path goes round it, read from first to last."),
  radius: may(formula, "That of the body's circle unless given."),
});
const guided = {
  between,
  axis: must(vector, "The direction of the line, in the first body's frame."),
  travel: may(formula, "Drives the distance along the axis, by a formula of t."),
  limits: may(vector, "[low, high] of the distance along the axis."),
  restitution,
  friction,
  ...group,
};

export const joint = tagged(
  {
    pin: {
      between,
      angle: may(formula, "Drives the relative angle, by a formula of t."),
      limits: may(vector, "[low, high] of the relative angle."),
      restitution,
      friction: may(formula, "Coulomb's coefficient: a torque of at most friction × radius × force."),
      radius: may(formula, "Of the pin, for its friction."),
      ...group,
    },
    link: { between, length: may(formula, "The distance. As at the start unless given."), ...group },
    rope: { between, length: may(formula, "The greatest distance."), restitution, ...group },
    slot: guided,
    slider: guided,
    weld: { between, ...group },
    gear: {
      between: must(pair(either(vector, text)), "Two bodies. Each gear's centre is its body's origin."),
      radii: must(vector, "[r1, r2] of the pitch circles."),
      internal: may(truth, "The second is a ring around the first."),
      ...group,
    },
    roll: { between: must(pair(text), "The body that is rolled on, and the circle that rolls."), ...group },
    track: {
      between: must(twoPoints, "The body whose outline is the track, and the point that stays on it."),
      friction,
      ...group,
    },
    skate: {
      on: must(point, "The point that cannot move sideways."),
      axis: must(vector, "The direction in which it can move, in its body's frame."),
      ...group,
    },
    cable: {
      path: must(list(either(point, pulley), 2), "The stops in order: points, which are ends or eyelets, and pulleys."),
      closed: may(truth, "The last stop leads back to the first, as in a belt."),
      restitution: may(formula, "How it bounces when it snaps taut, from 0 (the default) to 1."),
      ...group,
    },
  },
  {
    pin: "Holds two points together.",
    link: "Holds two points at a distance.",
    rope: "Keeps two points within a distance.",
    slot: "Holds the second point on a line through the first.",
    slider: "A slot that also holds the relative angle.",
    weld: "Holds two points together, and the relative angle.",
    gear: "Two pitch circles roll on each other.",
    roll: "A circle rolls on an outline, and neither slips nor leaves.",
    track: "Holds a point on a body's outline.",
    skate: "Lets a point move only along an axis.",
    cable: "A rope through eyelets and round pulleys and drums, or a belt.",
  },
);

const on = may(names, "A body, a group, or a list of them. All bodies unless given.");

export const force = tagged(
  {
    spring: {
      between,
      stiffness: must(formula, "In N/m."),
      length: must(formula, "The length at rest. 0 is valid."),
      damping: may(formula, "In N·s/m.", 0),
      ...group,
    },
    torsion: {
      between: must(twoPoints, "Two bodies, or points of beams."),
      stiffness: must(formula, "In N·m/rad."),
      angle: must(formula, "The relative angle at rest."),
      damping: may(formula, "In N·m·s/rad."),
      ...group,
    },
    force: { on: must(point, "The point that it acts on."), value: must(vector, "[fx, fy] in world axes."), ...group },
    torque: {
      on: must(point, "The body, or the point of a beam, that it acts on."),
      value: must(formula, "In N·m."),
      ...group,
    },
    drag: {
      on,
      linear: may(formula, "The force is −(linear + quadratic·|v|)·v."),
      quadratic: may(formula, "The force is −(linear + quadratic·|v|)·v."),
      ...group,
    },
    central: {
      on,
      center: may(point, "The point that attracts."),
      strength: must(formula, "The acceleration is strength/r²."),
      ...group,
    },
    gravitation: { on, G: must(formula, "The constant of gravitation."), ...group },
    pair: {
      on,
      energy: must(formula, "The energy of a pair, a formula of r."),
      cutoff: may(formula, "No force acts beyond this distance."),
      ...group,
    },
    potential: { energy: must(formula, "A formula of positions."), ...group },
  },
  {
    spring: "A linear spring between two points.",
    torsion: "A linear spring on the relative angle of two bodies.",
    force: "Any force, by formulas of time and state.",
    torque: "Any torque, by a formula of time and state.",
    drag: "Resistance to motion.",
    central: "An inverse-square pull toward a point.",
    gravitation: "Every pair of bodies attracts.",
    pair: "A potential between every pair of bodies.",
    potential: "Any potential energy.",
  },
);

export const contact = object({
  between: may(pair(names), "Two sides, each a body, a group or a list. Without it: all other pairs."),
  restitution: may(formula, "Chooses the rigid law: the share of the closing speed that an impact gives back."),
  friction: may(formula, "Coulomb's coefficient. 0 unless given.", 0),
  stiffness: may(formula, "Chooses the soft law: N = stiffness·depth^exponent·(1 + dissipation·depth')."),
  exponent: may(formula, "Of the soft law: 1 unless given, 1.5 for Hertz."),
  dissipation: may(formula, "Of the soft law: Hunt and Crossley's damping, in s/m."),
  margin: may(formula, "Of the soft law: the distance at which the force begins."),
  viscous: may(formula, "Of the soft law: a friction of −viscous·N·v."),
  smoothing: may(formula, "Of the soft law: the sliding speed over which Coulomb friction builds up."),
  gap: may(formula, "Instead of bodies: a formula of positions that is kept at or above 0."),
  slip: may(formula, "With a gap, for friction: the sliding speed, linear in the rates."),
  ...group,
});
