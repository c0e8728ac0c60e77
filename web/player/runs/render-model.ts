import { getNodeValue } from "jsonc-parser";
import type { Entry } from "../../engine/description.ts";
import { parseScenario } from "../../engine/syntax.ts";
import type { Outline } from "../../engine/scene.ts";
import type { Simulation } from "../../engine/simulation.ts";

type Written = Record<string, Record<string, { between?: unknown[]; path?: unknown[] } | undefined> | undefined>;

/** A joint or a spring, and which of its two ends are fixed in the world. */
export interface Connector extends Entry {
  anchored: boolean[];
}

const POINT: Outline = { kind: "point", hollow: false, open: false, a: 0, b: 0, points: [], reach: 0 };

/** What there is to draw in a run. It stays the same while the run goes on. */
export class RenderModel {
  readonly bodies: Entry[];
  readonly joints: Connector[];
  readonly springs: Connector[];
  readonly contacts: Entry[];
  readonly count: number;
  readonly springCount: number;
  /** By body. */
  readonly outlineIndex: Int32Array;
  readonly fixed: Uint8Array;
  /** The index of each movable entry's default colour, by the entry's name. */
  readonly hues: Map<string, number>;
  /** The soft margins that the bodies of an entry have, by its name. */
  readonly margins = new Map<string, Set<number>>();
  readonly #outlines: Outline[];

  constructor({ description: { entries }, scene }: Simulation, written: Written) {
    const { shapes } = scene;
    const connectors = (section: string, type?: string) =>
      entries
        .filter((entry) => entry.section === section && (!type || entry.type === type))
        .map((entry) => {
          const { between = [], path } = written[section]?.[entry.name] ?? {};
          const ends = path ? [path[0], path.at(-1)] : between;
          return { ...entry, anchored: ends.map((end) => isInWorld(end, written)) };
        });
    // In the order of the text, so that adding a body leaves the others their colours.
    const order = new Map(Object.keys(written.bodies ?? {}).map((name, index) => [name, index]));
    const rank = ({ name }: Entry) => order.get(name) ?? 0;
    this.bodies = entries.filter(({ section }) => section === "bodies").sort((a, b) => rank(a) - rank(b));
    this.contacts = entries.filter(({ section }) => section === "contacts");
    this.joints = connectors("joints");
    this.springs = connectors("forces", "spring");
    this.springCount = this.springs.reduce((total, { count }) => total + count, 0);
    ({ outlines: this.#outlines, ofBody: this.outlineIndex } = scene.outlines());
    this.count = this.outlineIndex.length;
    this.fixed = new Uint8Array(this.count);
    let body = 0;
    for (const [mobility, count] of shapes.bodyMobility)
      this.fixed.fill(Number(mobility === "static" || mobility === "driven"), body, (body += count));
    const movable = this.bodies.filter(({ first, count }) => count > 1 || !this.fixed[first]);
    this.hues = new Map(movable.map(({ name }, index) => [name, index]));
    for (const { name, first } of this.contacts) {
      const contact = written.contacts?.[name];
      const margin = shapes.contactRules[first]?.margin;
      if (!(margin > 0) || !contact || "gap" in contact) continue;
      const named = contact.between?.flat().map((body) => String(body).replace(/\s*\[.*/s, ""));
      for (const body of named ?? this.bodies.map((entry) => entry.name)) {
        this.margins.set(body, (this.margins.get(body) ?? new Set<number>()).add(margin));
      }
    }
  }

  outline(body: number): Outline {
    return this.#outlines[this.outlineIndex[body]] ?? POINT;
  }

  entryOf(body: number): Entry | undefined {
    return this.bodies.find(({ first, count }) => body >= first && body < first + count);
  }
}

/** The scenario as plain data, for the few things that drawing needs and the engine's description lacks. */
export function readWritten(text: string): Written {
  const tree = parseScenario(text);
  return tree ? (getNodeValue(tree) as Written) : {};
}

function isInWorld(point: unknown, written: Written): boolean {
  const meant = (typeof point === "string" && written.points?.[point]) || point;
  return Array.isArray(meant) || meant === "world" || (meant as { body?: string } | null)?.body === "world";
}
