// The kinds of value that the sections share: formulas, points, colours and trails.
import { choice, either, flag, hint, may, must, number, object, pair, refine, text } from "./readers.ts";
import type { Read, Reader } from "./readers.ts";
import { JsonNode, type DeferredCheck } from "./json-node.ts";

/** How many values of its variable a curve is drawn through. */
export const CURVE_POINTS = 241;

export type Formula = string;
/** The formulas of a point's x and y in the world. */
export type Point = [Formula, Formula];

const written: Reader<string> = {
  schema: { type: ["number", "string"] },
  read: (json) =>
    json.type === "number" || json.type === "string"
      ? String(json.value)
      : json.fail("Expected a number, or a formula in quotes."),
};

const deferredAs = (reader: Reader<string>, kind: DeferredCheck["kind"]) =>
  refine(reader, (value, json) => json.defer(kind, value));

export const formula = deferredAs(written, "formula");
export const constant = deferredAs(written, "constant");
export const positive = deferredAs(written, "positive");
/** The name of an event or a contact. */
export const trigger = deferredAs(text, "trigger");
/** The name of an entry in a section of the scenario. */
export function nameIn(section: string): Reader<string> {
  return refine(text, (name, json) => {
    let root = json.node;
    while (root.parent) root = root.parent;
    const entries = new JsonNode(root, "", json.diagnostics).property(section)?.properties() ?? [];
    const names = entries.map((entry) => entry.name);
    if (names.includes(name)) return name;
    return json.fail(`There is no \`${name}\` in \`${section}\`.${names.length > 0 ? ` ${hint(name, names)}` : ""}`);
  });
}

export const condition = either(
  refine(flag, (value) => (value ? "1" : "0")),
  formula,
);

export const range = refine(pair(constant), (ends, json) => {
  json.defer("span", `(${ends[1]}) - (${ends[0]})`);
  return ends;
});

/** The text of a `for`. Checking the formula `0` under it reports a bad range at the range's own place. */
export const indexes = refine(text, (value, json) => {
  json.defer("formula", "0");
  return value;
});

/** A formula in which one more name is known, such as the `s` of a curve. */
export function formulaOf(variable: string): Reader<Formula> {
  return refine(written, (value, json) => json.under(`${variable} in 1..1`).defer("formula", value, CURVE_POINTS));
}

export function pointOnBody(body: string, at?: Point): Point {
  if (!at) return [`${body}.x`, `${body}.y`];
  const [cos, sin] = [`cos(${body}.angle)`, `sin(${body}.angle)`];
  return [`${body}.x + ${cos}*(${at[0]}) - ${sin}*(${at[1]})`, `${body}.y + ${sin}*(${at[0]}) + ${cos}*(${at[1]})`];
}

const nameWith = (reading: string) =>
  refine(text, (name, json) => {
    if (name !== "world") json.defer("formula", `${name}.${reading}`);
    return name;
  });

const placed = (body: string, at?: Point): Point => (body === "world" ? (at ?? ["0", "0"]) : pointOnBody(body, at));

export const point: Reader<Point> = either(
  refine(nameWith("x"), (name) => placed(name)),
  refine(
    object({ body: must(nameWith("angle"), "A body's name."), at: may(pair(formula), "[x, y] in the body's frame.") }),
    ({ body, at }) => placed(body, at),
  ),
  pair(formula),
);

export const HUES = ["blue", "orange", "green", "red", "purple", "teal", "gold", "pink"] as const;
const colorName = choice([...HUES, "gray", "grey", "ink"]);
const HEX = /^#([0-9a-fA-F]{3}){1,2}$/;

export const plainColor: Reader<string> = {
  schema: { anyOf: [colorName.schema, { type: "string", pattern: HEX.source }] },
  read(json: JsonNode) {
    const value = json.type === "string" ? String(json.value) : "";
    if (!value.startsWith("#")) return colorName.read(json)?.replace("grey", "gray");
    return HEX.test(value) ? value : json.fail("Expected `#rgb` or `#rrggbb`.");
  },
};

export const color = either(
  object({
    value: must(formula, "What the colour shows."),
    range: must(range, "The values that are drawn blue and orange."),
  }),
  plainColor,
);
export type Color = Read<typeof color>;

export const COLOR_HELP = `${HUES.join(", ")}, gray, ink, or "#rrggbb".`;

export const strokeKeys = {
  thickness: may(number(0.1, 100), "The width of lines, in pixels."),
  dashed: may(flag, "Whether lines are dashed."),
  opacity: may(number(0, 1), "From 0, unseen, to 1."),
};

export const trailStyle = choice(["full", "fading", "strobe"]);

export const trailKeys = {
  style: may(trailStyle, "The whole path, its latest part, or a dot at intervals."),
  seconds: may(positive, "The simulated time that a fading trail covers."),
  every: may(positive, "The simulated time between a strobe's dots."),
  on: may(trigger, "A strobe's dot at each firing of this event or contact."),
  color: may(plainColor, COLOR_HELP),
  ...strokeKeys,
};
