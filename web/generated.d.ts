// Modules that scripts/generate.js writes.

declare module "pendula:core" {
  /** Emscripten's loader of the core. */
  export default function instantiate(options: object): Promise<unknown>;
}

declare module "pendula:binary" {
  /** The core's WebAssembly, packed by xz, in base64. */
  const binary: string;
  export default binary;
  /** Its bytes, once unpacked. */
  export const LENGTH: number;
}

/** What the core says of itself in wasm/language.cpp. */
declare module "pendula:constants" {
  export type ShapeKind = "point" | "circle" | "ellipse" | "polygon" | "polyline" | "curve" | "line" | "graph";
  /** The core's enum `Layer` says what each one holds. */
  export type Layer =
    | "poses"
    | "centres"
    | "netForces"
    | "springs"
    | "joints"
    | "applied"
    | "contacts"
    | "nearest"
    | "coordinates"
    | "beams"
    | "cables"
    | "gears"
    | "torsions";

  /** The names of the functions that formulas may call. */
  export const FUNCTIONS: readonly string[];
  /** By the core's number for each. */
  export const SHAPE_KINDS: readonly ShapeKind[];
  /** The values that an item has in each layer of the scene, in the order of the core's numbers for the layers. */
  export const LAYER_WIDTHS: Readonly<Record<Layer, number>>;
  /** First and last code points of what may stand in a name, and of what counts as a space. */
  export const LETTER_RANGES: number[][];
  export const BLANK_RANGES: number[][];
  /** The most that a scenario's text may take, in UTF-8. */
  export const MAX_TEXT_BYTES: number;
}

declare module "pendula:examples" {
  /** The text of each file in web/examples, by its name without `.json`. */
  const examples: Readonly<Record<string, string>>;
  export default examples;
}

declare module "*.css" {
  /** Only with `with { type: "text" }`; a plain import adds the file to the app's style sheet. */
  const text: string;
  export default text;
}
