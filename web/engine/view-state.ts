// How a viewer has set up the picture, as the fields of a link and as the element's attributes.
import { LAYER_NAMES } from "./presentation/view.ts";

export interface ViewState {
  /** Layers that are turned on or off, over the scenario's `view.show`. */
  layers?: Readonly<Record<string, boolean>>;
  /** A multiple of the scenario's own speed. */
  rate?: number;
  /** The middle and the size of what is in sight, in metres, measured from what is followed. */
  camera?: readonly [x: number, y: number, width: number, height: number];
  /** The name of a body that the view moves with. */
  follow?: string;
}

/** @internal */
export const VIEW_KEYS = ["layers", "rate", "camera", "follow"] as const;

/** @internal Leaves out what is as the scenario has it. */
export function writeViewState({ layers = {}, rate, camera, follow }: ViewState = {}): [string, string][] {
  const switches = Object.entries(layers).map(([name, on]) => (on ? name : `-${name}`));
  const fields = { layers: switches.join(), rate: rate === 1 ? "" : rate, camera: camera?.join(), follow };
  return Object.entries(fields).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
}

/** @internal Undefined if no key is given. `refuse` throws the error for a bad value. */
export function readViewState(
  valueOf: (key: string) => string | undefined,
  refuse: (key: string, problem: string) => never,
): ViewState | undefined {
  const [layers, rate, camera, follow] = VIEW_KEYS.map((key) => valueOf(key)?.trim());
  const view: ViewState = {};
  if (layers) {
    const switches = layers.split(/[\s,]+/).map((word) => [word.replace(/^-/, ""), !word.startsWith("-")] as const);
    const unknown = switches.find(([name]) => !LAYER_NAMES.includes(name));
    if (unknown) refuse("layers", `has no layer "${unknown[0]}"; the layers are ${LAYER_NAMES.join(", ")}`);
    view.layers = Object.fromEntries(switches);
  }
  if (rate) {
    view.rate = Number(rate);
    if (!(view.rate > 0 && view.rate < Infinity)) refuse("rate", `must be a number above 0, not "${rate}"`);
  }
  if (camera) {
    const numbers = camera.split(/[\s,]+/).map(Number);
    const [x, y, width, height] = numbers;
    if (!(numbers.length === 4 && numbers.every(Number.isFinite) && width > 0 && height > 0))
      refuse("camera", `must be x, y, and a width and a height above 0, not "${camera}"`);
    view.camera = [x, y, width, height];
  }
  if (follow) view.follow = follow;
  return Object.keys(view).length > 0 ? view : undefined;
}
