import { InputError, unplaced } from "../engine/errors.ts";
import { readAssignment, type Overrides } from "../engine/options.ts";
import { readViewState, type ViewState } from "../engine/view-state.ts";
import { DEFAULT_PATIENCE } from "../player/playback.ts";
import type { PlayerSettings } from "../player/player.ts";

/** A change of one of these loads the scenario anew. */
export const LOADING_ATTRIBUTES = [
  "src",
  "scenario",
  "set",
  "method",
  "tolerance",
  "step",
  "start",
  "patience",
  "plot",
];
export const SHOWING_ATTRIBUTES = [
  "controls",
  "sliders",
  "plots",
  "loop",
  "theme",
  "trust",
  "height",
  "alt",
  "workbench",
];

function refuse(name: string, text: string): never {
  throw new InputError([unplaced(text, { path: `the attribute ${name}` })]);
}

/** A boolean attribute: true if present, unless its value is such as "false". Undefined if absent. */
export function flag(element: Element, name: string): boolean | undefined {
  const value = element.getAttribute(name)?.trim().toLowerCase();
  return value === undefined ? undefined : !["false", "no", "off", "none", "0"].includes(value);
}

export function playerSettings(element: Element, pageIsDark: boolean): PlayerSettings {
  const theme = element.getAttribute("theme")?.trim().toLowerCase();
  return {
    controls: flag(element, "controls") ?? true,
    sliders: flag(element, "sliders") ?? true,
    plots: flag(element, "plots") ?? true,
    plot: element.getAttribute("plot")?.trim() || undefined,
    loop: flag(element, "loop"),
    trust: flag(element, "trust") ?? false,
    theme: theme === "light" || theme === "dark" ? theme : pageIsDark ? "dark" : "light",
  };
}

export function overrides(element: Element): Overrides {
  const text = (name: string) => element.getAttribute(name)?.trim() || undefined;
  // A comma also separates assignments, where a name and a single = follow it.
  const items = (text("set") ?? "").split(/[;&\n]|,(?=\s*[\p{L}\p{N}_]+\s*=(?!=))/u).filter((item) => item.trim());
  const set = items.map((item) => readAssignment(item) ?? refuse("set", 'write it as set="L=2; start=-30deg"'));
  return { set: Object.fromEntries(set), method: text("method"), tolerance: text("tolerance"), step: text("step") };
}

export function viewState(element: Element): ViewState | undefined {
  return readViewState((key) => element.getAttribute(key) ?? undefined, refuse);
}

export function startTime(element: Element): number | undefined {
  const text = element.getAttribute("start");
  if (text === null) return undefined;
  const time = Number(text);
  return Number.isFinite(time) && time >= 0 ? time : refuse("start", `must be a time from 0 on, not "${text}"`);
}

/** The attribute is in seconds, and the result in milliseconds. */
export function patience(element: Element): number {
  const text = element.getAttribute("patience");
  if (text === null) return DEFAULT_PATIENCE;
  if (text.trim().toLowerCase() === "none") return Infinity;
  return Number(text) > 0
    ? 1000 * Number(text)
    : refuse("patience", `must be seconds above 0, or "none", not "${text}"`);
}

/** A CSS length; a bare number is in pixels. */
export function height(element: Element): string {
  return (element.getAttribute("height") ?? "").trim().replace(/^[\d.]+$/, "$&px");
}
