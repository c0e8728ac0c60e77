// Plots and studies as `pendula svg` draws them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support/assertions.js";
import { pendula } from "../support/command.js";
import { hanging, manyRuns, periodOf, pitchfork, shaken } from "../support/study-scenarios.js";

const draw = (input, plot) => pendula(["svg", "-", "--plot", plot], { input });
const textsOf = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) => text);
const bluePaths = (svg) => svg.split("\n").filter((line) => line.startsWith("<path") && line.includes("#2c6bd9"));
const pointsOf = (path) => [...path.matchAll(/[ML]([-\d.]+) ([-\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);

test("a measure against a param is one joined curve, of the right shape", async () => {
  const plots = [{ type: "sweep", x: "a", y: "T", from: 0.3, to: 1.5, count: 5 }];
  const { stdout } = await draw({ ...hanging, measures: { T: { period: "bob.x" } }, plots }, "1");
  const heights = pointsOf(bluePaths(stdout).at(-1)).map(([, y]) => y);
  const shares = (all) => all.map((value) => (value - all[0]) / (all[4] - all[0]));
  assertNear(shares(heights), shares([0.3, 0.6, 0.9, 1.2, 1.5].map((angle) => periodOf(angle))), 1e-3);
});

test("dots across a sweep are those of all its runs", async () => {
  const { stdout } = await draw(manyRuns, "All");
  const dots = pointsOf(bluePaths(stdout).at(-1));
  assert.deepEqual([dots.length, new Set(dots.map(([x]) => x)).size], [3 * 271, 271]);
});

test("branches are solid where stable and dashed where not, and their crossing is named", async () => {
  const studies = { path: { type: "equilibrium", along: { param: "r", from: -1, to: 1 } } };
  const { stdout } = await draw({ ...pitchfork, studies }, "path");
  const [, trunk, ...others] = bluePaths(stdout);
  const dashed = others.filter((path) => path.includes("dasharray"));
  assert.ok(!trunk.includes("dasharray") && textsOf(stdout).includes("branch point"));
  assert.equal(dashed.length, 1);
  assertNear(pointsOf(dashed[0])[0], pointsOf(trunk).at(-1), 0.5);
  assertNear(pointsOf(dashed[0]).at(-1)[1], pointsOf(trunk)[0][1], 0.01);
});

test("a study without a curve is a table", async () => {
  const { stdout } = await draw({ ...shaken, studies: { rest: { type: "equilibrium" } } }, "rest");
  assert.deepEqual(textsOf(stdout).filter(Boolean), ["rest", "stable", "yes", "x", "0.5"]);
});

test("a wrong name is bad input, and a study without an answer draws nothing", async () => {
  const studies = { none: { type: "solve", vary: "c", zero: "1 + c^2" } };
  const [unknown, unanswered] = [await draw(shaken, "y"), await draw({ ...shaken, studies }, "none")];
  assert.deepEqual([unknown.status, unanswered.status, unanswered.stdout], [2, 3, ""]);
  assert.match(unknown.stderr, /the plots are 1 "x"/);
  const misnamed = await draw({ ...shaken, studies, plots: [{ type: "study", study: "nine" }] }, "1");
  assert.match(misnamed.stderr, /plots\[0\]\.study: There is no `nine` in `studies`\. Did you mean `none`\?/);
});

test("a low plot has more than the tick at 0, so that its scale can be read", async () => {
  const input = { plots: [{ y: "0.03*sin(t)", title: "Residuals" }], run: { duration: 10 } };
  const { stdout } = await pendula(["svg", "-", "--plot", "1", "--height", "130"], { input });
  assert.deepEqual(
    textsOf(stdout).filter((text) => /^−?0\.0\d$/.test(text)),
    ["−0.02", "0.02"],
  );
});
