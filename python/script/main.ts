// What only web/ knows, for Python: links, table files, the rules of the presentation, and how a scene is drawn.
import "./globals.ts";

import { applyEdits, findNodeAtLocation, modify } from "jsonc-parser";
import * as attributes from "../../web/element/attributes.ts";
import { Core } from "../../web/engine/core.ts";
import { InputError, RunError, type Message } from "../../web/engine/errors.ts";
import { Handle } from "../../web/engine/handle.ts";
import { decodeLink, encodeLink, isLink } from "../../web/engine/link.ts";
import { load } from "../../web/engine/load.ts";
import type { Overrides } from "../../web/engine/options.ts";
import { checkPresentation } from "../../web/engine/presentation/index.ts";
import { Simulation } from "../../web/engine/simulation.ts";
import { runSynchronously } from "../../web/engine/slices.ts";
import { parseScenario } from "../../web/engine/syntax.ts";
import { inlineTables } from "../../web/engine/tables/inline.ts";
import { decodeText } from "../../web/engine/text.ts";
import { writeViewState } from "../../web/engine/view-state.ts";
import { SvgPainter } from "../../web/player/paint/svg.ts";
import { choosePlots } from "../../web/player/plots/choosing.ts";
import { Ensemble, type PresentationFilter } from "../../web/player/runs/ensemble.ts";
import { callMethod, type Reference } from "./host.ts";
import { simulationOf } from "./instance.ts";
import { MarkPainter } from "./marks.ts";
import { paintStill, type PictureOptions } from "./still.ts";

const FUNCTIONS = {
  decodeText,
  encodeLink,

  /** Undefined for an address that is not meant as a link. The rest of a link comes as attributes of the element. */
  decodeLink(address: string) {
    if (!isLink(address)) return undefined;
    const { text, time, paused, view, ...overrides } = decodeLink(address);
    const opening = { ...Object.fromEntries(writeViewState(view)), ...(time && { start: time }) };
    return { text, overrides, opening };
  },

  /** `read` gives a file's bytes, or the reason why it cannot. */
  inlineTables: (text: string, read: Reference) =>
    inlineTables(text, (path) => {
      const content = callMethod<Uint8Array | string>(read, "__call__", path);
      if (typeof content === "string") throw new InputError(content);
      return content;
    }),

  tableNames(text: string): unknown[] {
    const root = parseScenario(text);
    const tables = root && findNodeAtLocation(root, ["tables"]);
    return tables?.type === "object" ? (tables.children ?? []).map(({ children }): unknown => children?.[0].value) : [];
  },

  /** The text with this `x` and `y` in a table, in place of its own or of its file. */
  withRows(text: string, table: string, x: unknown, y: unknown): string {
    const changes = { x, y, file: undefined, columns: undefined, decimal: undefined };
    for (const [key, value] of Object.entries(changes))
      text = applyEdits(text, modify(text, ["tables", table, key], value, {}));
    return text;
  },

  /** Throws all that is wrong with a scenario that the core has refused. */
  refuse: async (text: string, overrides: Overrides) => (await load(text, overrides)).dispose(),

  /** Throws the mistakes in how a loaded scenario is shown, or gives all its warnings. */
  async review(text: string, run: Reference, warnings: Message[]) {
    const simulation = new Simulation(new Handle(await Core.get(), simulationOf(run)), text, {}, warnings);
    try {
      const mistakes = checkPresentation(text, simulation);
      if (mistakes.length > 0) throw new InputError([...warnings, ...mistakes].sort((a, b) => a.offset - b.offset));
      return simulation.warnings;
    } finally {
      simulation.dispose();
    }
  },

  /** Reads them as the element does, and throws what it would. */
  readAttributes(given: Record<string, string>) {
    const element = { getAttribute: (name: string) => given[name] ?? null } as Element;
    attributes.patience(element);
    const [time, view] = [attributes.startTime(element), attributes.viewState(element)];
    return { overrides: attributes.overrides(element), time, view };
  },

  /** Throws if the element's attribute `plot` would name nothing. */
  async checkPlot(text: string, overrides: Overrides, plot: string) {
    const filter: PresentationFilter = (shown) => ({ ...shown, plots: choosePlots(shown.plots, plot) });
    (await Ensemble.load(text, overrides, { filter })).dispose();
  },

  async svg(text: string, width: number, height: number, options: PictureOptions) {
    const painter = new SvgPainter(width, height);
    return painter.document(await paintStill(painter, text, options));
  },

  async marks(text: string, width: number, height: number, options: PictureOptions) {
    const painter = new MarkPainter(width, height);
    await paintStill(painter, text, options);
    return painter.json();
  },
};

/** Gives `value`, or the `messages` of bad input, or the `failure` of a run. */
async function call(name: keyof typeof FUNCTIONS, ...values: unknown[]) {
  await Core.get();
  try {
    return { value: await (FUNCTIONS[name] as (...values: unknown[]) => unknown)(...values) };
  } catch (error) {
    if (error instanceof InputError) return { messages: error.messages };
    if (error instanceof RunError && !error.cause) return { failure: error.message };
    const fault = ((error as Error).cause ?? error) as Error;
    throw new Error(`${String(fault)}\n${fault.stack}`, { cause: error });
  }
}

runSynchronously(Infinity);
Object.assign(globalThis, { call });
