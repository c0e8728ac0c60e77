import { either, list, may, must, object, oneOrMany, tagged, text } from "../presentation/readers.ts";
import { formula } from "../presentation/values.ts";
import { group, named } from "./parts.ts";

export const measure = object({
  max: may(formula, "The largest value of this formula."),
  min: may(formula, "The smallest value of this formula."),
  mean: may(formula, "The mean of this formula over time."),
  rms: may(formula, "The root mean square of this formula."),
  integral: may(formula, "The integral of this formula over time."),
  period: may(formula, "The mean time between this formula's maxima."),
  from: may(formula, "When it starts. 0 unless given."),
  to: may(formula, "When it ends. Without it, it runs until now."),
  ...group,
});

const along = may(
  object({
    param: must(text, "The param's name."),
    from: must(formula, "Where it starts."),
    to: must(formula, "The other end of its range."),
  }),
  "Follows the answer as a param changes, and finds its folds and bifurcations.",
);
const settle = may(formula, "How many seconds to run first. 0 unless given.");
const vary = must(oneOrMany(text), "The params to find. They start at their values, and keep to their min and max.");

const frequencies = either(
  list(formula, 1),
  object({
    from: must(formula, "The first frequency."),
    to: must(formula, "The last frequency."),
    count: must(formula, "How many, spaced by ratio."),
  }),
  formula,
);

export const study = tagged(
  {
    equilibrium: { along },
    modes: { count: may(formula, "How many of the lowest modes. 20 unless given.") },
    response: {
      input: must(text, "The param that is shaken."),
      output: must(formula, "The formula that answers."),
      omega: must(frequencies, "The angular frequencies, in rad/s."),
    },
    orbit: {
      period: may(formula, "The period of a driven system."),
      section: may(text, "In place of a period: the event or contact that marks each turn."),
      settle,
      free: may(oneOrMany(text), "Coordinates that need not come back, such as a wheel's angle."),
      along,
    },
    lyapunov: { settle },
    solve: {
      vary,
      zero: may(oneOrMany(formula), "Formulas that shall be 0 at the run's end, as many as there are params."),
      minimize: may(formula, "A formula that shall be least at the run's end."),
      maximize: may(formula, "A formula that shall be greatest at the run's end."),
    },
    fit: { vary, match: must(named(text), 'Formulas and the tables of their measured values, as in {"x": "lab"}.') },
  },
  {
    equilibrium: "Where it rests, and whether that is stable.",
    modes: "Its natural frequencies, with their damping and shapes.",
    response: "Gain and phase against frequency: where the resonances are.",
    orbit: "A periodic motion, and whether it is stable.",
    lyapunov: "The largest Lyapunov exponent: above 0 is chaos.",
    solve: "The params that hit a target, or do best.",
    fit: "The params that fit measured data, with their standard errors.",
  },
);
