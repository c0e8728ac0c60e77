export { checkPresentation } from "./check.ts";
export type { Drawing, TrailDrawing } from "./drawings.ts";
export type { Plot, Series } from "./plots.ts";
export { parseScenario, readPresentation, type BodyColor, type Presentation } from "./read.ts";
export { replaceName, substitute } from "./rewrite.ts";
export { CURVE_POINTS, HUES, indexNames, type Color, type Formula, type Point } from "./values.ts";
export type { Layers, View } from "./view.ts";
