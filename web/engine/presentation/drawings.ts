import { either, flag, list, may, must, number, object, oneOrMany, pair, refine, tagged, text } from "./readers.ts";
import type { Read } from "./readers.ts";
import { COLOR_HELP, color, condition, formula, formulaOf, indexes, point, positive } from "./values.ts";
import { plainColor, strokeKeys, trailKeys, trailStyle } from "./values.ts";

/** Text with `{formula}` in it: `words` has one more item than `formulas`, and they alternate. */
const template = refine(text, (value, json) => {
  const words = [""];
  const formulas: string[] = [];
  for (const [piece, inner] of value.matchAll(/\{\{|\}\}|\{([^{}]*)\}|[^{}]+|[{}]/g)) {
    if (piece === "{" || piece === "}") return json.fail(`A lone \`${piece}\`. Write it twice to show it.`);
    if (inner === undefined) {
      words[formulas.length] += piece === "{{" || piece === "}}" ? piece.charAt(0) : piece;
    } else {
      formulas.push(json.defer("formula", inner));
      words.push("");
    }
  }
  return { words, formulas };
});

const once = may(flag, "In a sweep, drawn for the first run alone.");
const group = may(indexes, 'One for each member, such as "i in 0..n-1".');
const common = {
  for: group,
  if: may(condition, "Drawn only while this is true."),
  color: may(color, `${COLOR_HELP} Or a scale: {"value", "range"}.`),
  ...strokeKeys,
  once,
};
const at = must(point, "A point: [x, y], a name, or {body, at}.");
const between = must(pair(point), "Two points.");
const placed = {
  at: may(point, "Where its origin is."),
  angle: may(formula, "How far it is turned, in radians."),
  ...common,
};
const closed = { ...placed, hollow: may(flag, "An outline alone.") };
const size = (what: string) => must(formula, `${what}, in metres.`);
const corners = (least: number) => must(list(point, least, 1000), "Its corners.");

const drawing = tagged(
  {
    dot: { at, size: may(number(0.1, 200), "Its radius, in pixels."), ...common },
    segment: { between, ...common },
    spring: { between, ...common },
    arrow: {
      at,
      value: must(pair(formula), "The vector, [x, y]."),
      scale: may(formula, "Metres of arrow for one unit of the vector."),
      label: may(text, "Text at its tip."),
      ...common,
    },
    circle: { radius: size("Its radius"), ...closed },
    ellipse: { a: size("The half-axis along x"), b: size("The half-axis along y"), ...closed },
    box: { width: size("Its width"), height: size("Its height"), ...closed },
    rod: { length: size("Its length"), ...placed },
    polygon: { points: corners(3), ...closed },
    polyline: { points: corners(2), ...placed },
    curve: {
      x: must(formulaOf("s"), "A formula of s."),
      y: must(formulaOf("s"), "A formula of s."),
      range: may(pair(formula), "[from, to] of s, for an open curve. Without it, s runs from 0 to 2π."),
      ...closed,
    },
    path: { at, ...common, for: must(indexes, "The members to join, in order.") },
    text: {
      text: must(template, "The text. {formula} in it shows the value."),
      at: may(point, "Where it stands. Without this it is a caption in the corner."),
      size: may(number(4, 200), "Its height, in pixels."),
      digits: may(number(1, 17, "integer"), "Significant digits of its values."),
      ...common,
    },
    trail: { at, ...trailKeys, for: group, once },
    front: {
      at,
      every: may(positive, "The simulated time between the fronts that stay."),
      color: may(plainColor, COLOR_HELP),
      ...strokeKeys,
    },
  },
  {
    dot: "A dot, sized in pixels.",
    segment: "A straight line between two points.",
    spring: "A coil between two points.",
    arrow: "A vector from a point.",
    circle: "A circle.",
    ellipse: "An ellipse.",
    box: "A rectangle.",
    rod: "A rod, along its x axis and centred.",
    polygon: "A closed polygon.",
    polyline: "An open chain of segments.",
    curve: "A curve, by formulas of s.",
    path: "One line through the members of a group.",
    text: "Text, with live values.",
    trail: "Where a point has been.",
    front: "A line through one point in all the runs of a sweep.",
  },
);

export const drawings = list(drawing, 0, 500);
export type Drawing = Read<typeof drawing>;
export type TrailDrawing = Extract<Drawing, { type: "trail" }>;

const trailOnBody = object({ at: may(pair(formula), "[x, y] in the body's frame."), ...trailKeys });
type TrailOnBody = Read<typeof trailOnBody>;

export const bodyTrails = either(
  refine(flag, (on): TrailOnBody[] => (on ? [{}] : [])),
  refine(trailStyle, (style): TrailOnBody[] => [{ style }]),
  oneOrMany(trailOnBody, 20),
);
