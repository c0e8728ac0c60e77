import { may, must, object } from "../presentation/readers.ts";
import { formula } from "../presentation/values.ts";
import { group, vector } from "./parts.ts";

export const beam = object({
  from: must(vector, "[x, y] of its first end, unloaded."),
  to: must(vector, "[x, y] of its other end, unloaded."),
  mass: may(formula, "Of the whole beam, in kg. 1 unless given.", 1),
  bending: must(formula, "The bending stiffness EI, in N·m²."),
  axial: must(formula, "The axial stiffness EA, in N."),
  damping: may(formula, "β, in s: the stress is E·(strain + β·strain').", 0),
  elements: may(formula, "How many finite elements. 16 unless given.", 16),
  velocity: may(vector, "[vx, vy] of its first end at the start."),
  spin: may(formula, "Its angular velocity at the start, in rad/s."),
  ...group,
});
