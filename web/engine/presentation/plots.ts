import { choice, either, flag, list, may, must, number, object, oneOrMany, refine, tagged, text } from "./readers.ts";
import type { Fields, Read, Reader } from "./readers.ts";
import {
  COLOR_HELP,
  constant,
  formula,
  formulaOf,
  indexes,
  nameIn,
  plainColor,
  positive,
  range,
  trigger,
} from "./values.ts";

const SERIES_MEMBER_LIMIT = 200;

const seriesKeys = {
  value: must(formula, "The formula to plot."),
  label: may(text, "Its name in the legend."),
  color: may(plainColor, COLOR_HELP),
  dashed: may(flag, "Whether its line is dashed."),
  once: may(flag, "In a sweep, plotted for the first run alone: an exact solution."),
};
const groupSeries = object({ ...seriesKeys, for: may(indexes, "One series for each member.") }, SERIES_MEMBER_LIMIT);
export type Series = Read<typeof groupSeries>;

const bare = refine(formula, (value): Series => ({ value }));
const loneSeries: Reader<Series> = either(object(seriesKeys), bare);
const anySeries: Reader<Series> = either(groupSeries, bare);
const SERIES_HELP = "A formula, {value, label, color, dashed}, or a list of them.";

const referenceLine = refine(
  object({
    x: may(constant, "A vertical line at this value."),
    y: may(constant, "A horizontal line at this value."),
    label: may(text, "Text beside it."),
  }),
  (line, json) => ("x" in line === "y" in line ? json.fail("A line takes either `x` or `y`.") : line),
);

const horizontalLine = refine(constant, (y): Read<typeof referenceLine> => ({ y }));

const common = {
  title: may(text, "The heading."),
  xLabel: may(text, "The label of the x axis."),
  yLabel: may(text, "The label of the y axis."),
  xRange: may(range, "[from, to] of the x axis."),
  yRange: may(range, "[from, to] of the y axis."),
  log: may(choice(["x", "y", "both"]), "Which axes are logarithmic. They show absolute values."),
  equal: may(flag, "The same scale on both axes."),
  lines: may(
    oneOrMany(either(referenceLine, horizontalLine), 100),
    "Reference lines: heights, or {y, label} and {x, label}.",
  ),
  marks: may(either(flag, oneOrMany(trigger, 100)), "Marks at impacts and events: true, or their names."),
  points: may(oneOrMany(nameIn("tables"), 32), "Tables whose rows are drawn as dots, such as measured data."),
} satisfies Fields;
const overTime = { y: must(oneOrMany(anySeries, 32), SERIES_HELP), x: may(formula, "The x axis; t unless given.") };
const overGroup = {
  for: must(indexes, 'The group, such as "i in 0..n-1".'),
  x: may(formula, "The x axis; the first index unless given."),
};
const sampled = {
  on: may(trigger, "A sample at each firing of this event or contact."),
  every: may(positive, "A sample at each multiple of this time."),
};

const fullPlot = tagged(
  {
    line: { ...overTime, ...common },
    scatter: { ...overTime, ...sampled, ...common },
    profile: { ...overGroup, y: must(oneOrMany(loneSeries, 32), SERIES_HELP), ...common },
    waterfall: {
      ...overGroup,
      y: must(
        refine(loneSeries, (one) => [one]),
        "The formula whose profiles are stacked.",
      ),
      every: may(positive, "The time between profiles."),
      ...common,
    },
    histogram: {
      value: must(formula, "What is counted."),
      for: may(indexes, "The group whose values are counted."),
      bins: may(number(1, 1000, "integer"), "The number of bars."),
      density: may(formulaOf("x"), "The expected probability density, a formula of x."),
      ...sampled,
      ...common,
    },
    sweep: {
      x: must(nameIn("params"), "The param that is varied."),
      y: must(oneOrMany(loneSeries, 32), "What is read at the end of each run, such as a measure."),
      from: may(constant, "The param's first value. That of its sweep, or its min, unless given."),
      to: may(constant, "The param's last value. That of its sweep, or its max, unless given."),
      count: may(number(2, 10_000, "integer"), "How many runs. Those of the param's sweep, or 40, unless given."),
      ...common,
    },
    study: {
      study: must(nameIn("studies"), "The study's name."),
      show: may(
        choice(["table", "branches", "gain", "phase", "data", "residuals"]),
        "Which part of its answer. The first that it has unless given.",
      ),
      y: may(oneOrMany(loneSeries, 32), "What is read in each row: the height of a branch, or the lines of a table."),
      ...common,
    },
  },
  {
    line: "Formulas against time, or against another formula.",
    scatter: "A dot at each firing of an event or contact, or at intervals.",
    profile: "A group against its index, as it is now.",
    waterfall: "A group against its index, stacked in time.",
    histogram: "How values are distributed.",
    sweep: "The outcome of a run against a param, as a joined curve.",
    study: "The answer of a study.",
  },
  "line",
);
export type Plot = Read<typeof fullPlot>;

const checkedPlot = refine(fullPlot, (plot, json) => {
  const isSampled = "on" in plot || "every" in plot;
  if (plot.type === "scatter" && !isSampled) return json.fail("A scatter plot needs `on` or `every`.");
  if (plot.type === "histogram" && !isSampled && !plot.for) {
    return json.fail("A histogram needs `for`, `on` or `every`.");
  }
  return plot;
});

export const plots = list(
  either(
    checkedPlot,
    refine(bare, (series): Plot => ({ type: "line", y: [series] })),
  ),
  0,
  32,
);
