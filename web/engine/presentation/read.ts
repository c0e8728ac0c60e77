import type { Message } from "../errors.ts";
import { bodyTrails, drawings } from "./drawings.ts";
import type { Drawing } from "./drawings.ts";
import { plots } from "./plots.ts";
import type { Plot } from "./plots.ts";
import type { Reader } from "./readers.ts";
import { indexNames } from "../names.ts";
import { MESSAGE_LIMIT, report, JsonNode } from "./json-node.ts";
import type { DeferredCheck, Diagnostics } from "./json-node.ts";
import { parseScenario, punctuationErrors } from "../syntax.ts";
import { color, pointOnBody } from "./values.ts";
import type { Color } from "./values.ts";
import { notes, view } from "./view.ts";
import type { View } from "./view.ts";

export interface BodyColor {
  body: string;
  /** The body's `for`, or "". */
  range: string;
  color: Color;
}

/** How a scenario is shown. Points are turned into formulas, and the bodies' trails stand first in `draw`. */
export interface Presentation {
  notes: string;
  view: View;
  draw: (Drawing & { body?: string })[];
  plots: Plot[];
  bodyColors: BodyColor[];
}

export interface PresentationReading {
  /** Without the parts that have errors. */
  presentation: Presentation;
  messages: Message[];
  deferred: DeferredCheck[];
}

/** The texts that loaded with mistakes in their presentation, which is therefore left out. */
export const textsWithoutPresentation = new Set<string>();

const TRAIL_LIMIT = 2000;
/** A refusal has to be quick, so a longer text is not parsed again and again for more mistakes. */
const MAX_REPARSED_LENGTH = 200_000;

function readBody(body: string, entry: JsonNode, into: Presentation): void {
  const written = entry.property("for")?.value;
  const range = typeof written === "string" ? written : "";
  const colors = entry
    .under(range)
    .properties()
    .filter(({ name }) => name === "color" || name === "colour");
  colors[1]?.key.fail("The key `color` is given twice.");
  const value = colors[0] && color.read(colors[0].value);
  if (value) into.bodyColors.push({ body, range, color: value });

  const json = entry.under(range, TRAIL_LIMIT).property("trail");
  const member = range ? `${body}[${indexNames(range).join(",")}]` : body;
  for (const trail of (json && bodyTrails.read(json)) ?? []) {
    json?.defer("formula", "0");
    into.draw.push({ ...trail, type: "trail", at: pointOnBody(member, trail.at), body, ...(range && { for: range }) });
  }
}

/** Reads the sections that the core ignores. The core reports the first syntax error, and this reports later ones. */
export function readPresentation(text: string): PresentationReading {
  const diagnostics: Diagnostics = { text, messages: [], deferred: [] };
  const presentation: Presentation = { notes: "", view: {}, draw: [], plots: [], bodyColors: [] };
  const tree = parseScenario(text);
  if (!tree && text.length < MAX_REPARSED_LENGTH) {
    for (const error of punctuationErrors(text, MESSAGE_LIMIT).slice(1)) report(diagnostics, "", error, error.text);
  }
  if (tree && !textsWithoutPresentation.has(text)) {
    const root = new JsonNode(tree, "", diagnostics);
    const section = <T>(name: string, reader: Reader<T>) => {
      const json = root.property(name);
      return json && reader.read(json);
    };
    for (const { name, value } of root.property("bodies")?.properties() ?? []) readBody(name, value, presentation);
    presentation.notes = section("notes", notes) ?? "";
    presentation.view = section("view", view) ?? {};
    presentation.draw.push(...(section("draw", drawings) ?? []));
    presentation.plots = section("plots", plots) ?? [];
    for (const item of root.property("draw")?.items() ?? []) limitTrail(item, diagnostics.deferred);
  }
  return { presentation, messages: diagnostics.messages, deferred: diagnostics.deferred };
}

function limitTrail(item: JsonNode, deferred: DeferredCheck[]): void {
  if (item.property("type")?.value !== "trail") return;
  for (const check of deferred) if (check.at.path === `${item.path}.for`) check.limit = TRAIL_LIMIT;
}
