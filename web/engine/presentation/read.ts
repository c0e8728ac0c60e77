import type { Message } from "../errors.ts";
import { bodyTrails, drawings } from "./drawings.ts";
import type { Drawing } from "./drawings.ts";
import { plots } from "./plots.ts";
import type { Plot } from "./plots.ts";
import type { Reader } from "./readers.ts";
import { indexNames } from "./rewrite.ts";
import { report, Source } from "./source.ts";
import type { Claim, Findings } from "./source.ts";
import { readSyntax } from "./syntax.ts";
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
  claims: Claim[];
  isLoose: boolean;
}

/** The texts that load in spite of mistakes in how they are shown, and so have no presentation. */
export const passedOver = new Set<string>();

const TRAIL_LIMIT = 2000;

function readBody(body: string, entry: Source, into: Presentation): void {
  const written = entry.property("for")?.value;
  const range = typeof written === "string" ? written : "";
  const colors = entry
    .under(range)
    .properties()
    .filter(({ name }) => name === "color" || name === "colour");
  colors[1]?.key.fail("The key `color` is given twice.");
  const value = colors[0] && color.read(colors[0].value);
  if (value) into.bodyColors.push({ body, range, color: value });

  const source = entry.under(range, TRAIL_LIMIT).property("trail");
  const member = range ? `${body}[${indexNames(range).join(",")}]` : body;
  for (const trail of (source && bodyTrails.read(source)) ?? []) {
    source?.claim("formula", "0");
    into.draw.push({ ...trail, type: "trail", at: pointOnBody(member, trail.at), body, ...(range && { for: range }) });
  }
}

/** Reads the sections that the core passes over. The first mistake of syntax is the core's to report. */
export function readPresentation(text: string, loosely = true): PresentationReading {
  const findings: Findings = { text, messages: [], claims: [] };
  const presentation: Presentation = { notes: "", view: {}, draw: [], plots: [], bodyColors: [] };
  const { tree, isLoose, slips } = readSyntax(text, loosely);
  for (const slip of slips.sort((a, b) => a.offset - b.offset).slice(1)) report(findings, "", slip, slip.text);
  if (tree && !(isLoose && passedOver.has(text))) {
    const root = new Source(tree, "", findings);
    const section = <T>(name: string, reader: Reader<T>) => {
      const source = root.property(name);
      return source && reader.read(source);
    };
    for (const { name, value } of root.property("bodies")?.properties() ?? []) readBody(name, value, presentation);
    presentation.notes = section("notes", notes) ?? "";
    presentation.view = section("view", view) ?? {};
    presentation.draw.push(...(section("draw", drawings) ?? []));
    presentation.plots = section("plots", plots) ?? [];
    for (const item of root.property("draw")?.items() ?? []) limitTrail(item, findings.claims);
  }
  return { presentation, messages: findings.messages, claims: findings.claims, isLoose };
}

function limitTrail(item: Source, claims: Claim[]): void {
  if (item.property("type")?.value !== "trail") return;
  for (const claim of claims) if (claim.at.path === `${item.path}.for`) claim.limit = TRAIL_LIMIT;
}
