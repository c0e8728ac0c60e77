import { drawings } from "../presentation/drawings.ts";
import { plots } from "../presentation/plots.ts";
import { choice, either, list, may, must, number, object, text, type Schema } from "../presentation/readers.ts";
import { formula } from "../presentation/values.ts";
import { notes, view } from "../presentation/view.ts";
import { beam } from "./beams.ts";
import { body } from "./bodies.ts";
import { contact, force, joint } from "./interactions.ts";
import { group, named, onBeam, point, shortOrLong, truth, vector } from "./parts.ts";
import { measure, study } from "./studies.ts";
import { table } from "./tables.ts";

const param = shortOrLong({
  value: must(formula, "A number, or a formula of other params."),
  min: may(formula, "The low end of its slider."),
  max: may(formula, "The high end of its slider."),
  step: may(formula, "The step of its slider."),
  unit: may(text, "Shown after the value. It converts nothing."),
  label: may(text, "Shown instead of the name."),
});

const definition = shortOrLong({ value: must(formula, "The formula.") });

const namedPoint = either(
  point,
  object({ body: must(text, "A body's name."), at: may(vector, "[x, y] in the body's frame."), ...group }),
  object({ ...onBeam, ...group }),
  object({ value: must(point, "The point."), ...group }),
);

const coordinate = shortOrLong({
  value: may(formula, "Its value at the start."),
  rate: may(formula, "Its rate at the start."),
  force: may(formula, "A generalised force on it."),
  acceleration: may(formula, "Makes it a unit mass under this force, with no need of a Lagrangian."),
});

const variable = shortOrLong({
  value: may(formula, "Its value at the start."),
  derivative: may(formula, "Its rate of change. 0 unless given."),
});

const event = object({
  when: must(formula, "It fires when this formula crosses 0."),
  direction: may(choice(["up", "down", "both"]), "Which crossings count. Both unless given."),
  if: may(truth, "It fires only while this is true."),
  set: may(named(formula), "What it writes: coordinates, rates, variables, positions and velocities."),
  stop: may(truth, "It ends the run."),
  ...group,
});

const METHODS = ["auto", "taylor", "dop853", "dopri5", "bs32", "radau", "verlet", "rk4", "euler", "moreau"];

const run = object({
  duration: may(formula, "In seconds. Without it the page plays on without end."),
  method: may(
    choice(METHODS),
    "Adaptive: taylor, dop853, dopri5, bs32. Stiff: radau. Fixed step: verlet, rk4, euler. Piles: moreau.",
  ),
  tolerance: may(
    formula,
    "For adaptive methods, relative to the largest size that a quantity has had. 1e-12 unless given.",
  ),
  step: may(formula, "For fixed-step methods. 0.001 unless given."),
  seed: may(formula, "For random() and normal()."),
});

const sweptValues = either(
  list(formula, 1),
  object({
    from: must(formula, "The first value."),
    to: must(formula, "The last value."),
    count: must(formula, "How many values."),
  }),
);

const scenario = object({
  $schema: may(text, "The address of this schema, for editors."),
  format: may(number(1, 1, "integer"), "The version of the format."),
  title: may(text, "The scenario's name."),
  notes: may(notes, "What to notice: Markdown, with TeX between $ signs."),
  params: may(named(param), "Named constants. One with min and max is a slider."),
  let: may(named(definition), "Named formulas of the state, for use anywhere."),
  tables: may(named(table), "Functions of one argument, from rows of numbers: road(x)."),
  gravity: may(vector, "[gx, gy] in m/s². None unless given.", [0, 0]),
  bodies: may(named(body), "Particles and rigid bodies."),
  beams: may(named(beam), "Slender beams that bend through any angle."),
  points: may(named(namedPoint), "Named points, in the world, on bodies or on beams."),
  joints: may(named(joint), "Pins, links, ropes, guides, welds, gears, wheels, tracks, skates and cables."),
  forces: may(named(force), "Springs, drives, drag, gravitation and potentials."),
  contacts: may(named(contact), "What may touch, and by which law. Nothing touches unless it is listed."),
  coordinates: may(named(coordinate), "Generalised coordinates, for typed equations."),
  lagrangian: may(formula, "A formula of coordinates, rates and t. It adds to that of the bodies."),
  constraints: may(named(definition), "Formulas that are held at 0."),
  variables: may(named(variable), "States without mass: a controller's integral, a latch."),
  events: may(named(event), "What happens when a formula crosses 0."),
  measures: may(named(measure), "Maxima, means, integrals and periods of formulas, read by their names."),
  studies: may(named(study), "Questions about the system: its rest, modes, response and orbits, a fit to data."),
  run: may(run, "The duration, the method and its accuracy."),
  sweep: may(named(sweptValues), "Runs every combination of these params, or methods, in one picture."),
  view: may(view, "What the view keeps in sight, its speed and its layers."),
  draw: may(drawings, "Dots, lines, shapes, arrows and text, placed by formulas."),
  plots: may(plots, "What is plotted."),
});

/** The JSON Schema of a scenario, which the build publishes as pendula.schema.json. */
export const scenarioSchema: Schema & Record<string, unknown> = {
  $schema: "http://json-schema.org/draft-07/schema#",
  title: "Pendula scenario",
  // For VS Code, which otherwise flags both in a .json file.
  allowComments: true,
  allowTrailingCommas: true,
  ...scenario.schema,
};
