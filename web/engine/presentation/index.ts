export { checkPresentation } from "./check.ts";
export type { Drawing, TrailDrawing } from "./drawings.ts";
export type { Plot, Series } from "./plots.ts";
export { readPresentation, type BodyColor, type Presentation } from "./read.ts";
export { CURVE_POINTS, HUES, type Color, type Formula, type Point } from "./values.ts";
export type { Layers, View } from "./view.ts";
