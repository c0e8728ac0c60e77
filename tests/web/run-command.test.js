import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { assertNear } from "../support/assertions.js";
import { cli, execute, pendula, scratch } from "../support/command.js";
import { blowUp, oscillator } from "../support/scenarios.js";

const run = (input, args) => pendula(["run", "-", ...(Array.isArray(args) ? args : args.split(" "))], { input });
const times = ({ rows }) => rows.map(([time]) => time);

describe("pendula run", { concurrency: 2 }, () => {
  test("--at takes formulas, in any order and past the duration", async () => {
    const { header, rows } = await run(oscillator, [
      "--at",
      "3,max(1, 2)/w",
      "--at=0",
      "--get",
      "-x",
      "--get",
      "hypot(x, x')",
    ]);
    assert.equal(header, `t,'-x,"hypot(x, x')"`);
    assertNear(
      rows,
      [3, 2, 0].map((time) => [time, -Math.cos(time), 1]),
    );
  });

  test("--every starts at 0, keeps its decimals and reaches the end", async () => {
    assert.deepEqual(times(await run(oscillator, "--every 0.1 --until 0.7")), [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
    assert.deepEqual(times(await run(oscillator, "--every 0.75")), [0, 0.75, 1.5]);
    assert.equal(times(await run(oscillator, "--every pi/11 --until pi")).length, 12);
    assert.equal(times(await run({}, "--every 5")).at(-1), 10);
  });

  test("--on gives a row at each firing", async () => {
    const { rows } = await run(oscillator, "--on zero --until 5 --get x' --get zero.count");
    assertNear(rows, [
      [Math.PI / 2, -1, 1],
      [(3 * Math.PI) / 2, 1, 2],
    ]);
  });

  test("without options it prints the positions and the energy", async () => {
    const bodies = { wall: { fixed: true }, dot: { for: "i in 0..1" }, bar: { shape: { type: "rod", length: 1 } } };
    const { header, rows } = await run({ bodies }, []);
    assert.deepEqual(
      header.split(",").sort(),
      "t bar.angle bar.x bar.y dot[0].x dot[0].y dot[1].x dot[1].y energy.total".split(" ").sort(),
    );
    assert.equal(rows.length, 101);
  });

  test("a sweep adds leading columns, and --set pins one", async () => {
    const swept = { ...oscillator, sweep: { w: [1, 2], A: { from: 3, to: 4, count: 2 } } };
    const all = await run(swept, "--at 1 --get x");
    assert.equal(all.header, "A,w,t,x");
    assertNear(
      all.rows,
      [3, 4].flatMap((A) => [1, 2].map((w) => [A, w, 1, A * Math.cos(w)])),
    );
    assertNear((await run(swept, "--at pi/w --get x --set A=5")).rows, [
      [1, Math.PI, -5],
      [2, Math.PI / 2, -5],
    ]);
    const methods = { ...oscillator, sweep: { method: ["euler", "rk4"] } };
    assert.equal((await run(methods, "--at 0 --get x")).stdout, "method,t,x\r\neuler,0,1\r\nrk4,0,1\r\n");
    assert.equal((await run(methods, "--at 0 --get x --set method=rk4")).header, "t,x");
  });

  test("a sweep prints the same on several threads as on one", async () => {
    const swept = { ...oscillator, run: { method: "rk4", step: 1e-4 }, sweep: { w: { from: 1, to: 2, count: 12 } } };
    const [one, three] = await Promise.all([1, 3].map((jobs) => run(swept, `--every 0.01 --until 10 --jobs ${jobs}`)));
    assert.equal(one.rows.length, 12 * 1001);
    assert.ok(one.stdout === three.stdout);
  });

  test("a run of a sweep that stops is named, and the others finish", async () => {
    const { status, stderr, rows } = await run({ ...blowUp, sweep: { start: [1, 0.25] } }, "--at 0.5,2 --get x");
    assert.equal(status, 3);
    assert.match(stderr, /start = 1\)/);
    assertNear(rows, [
      [1, 0.5, 2],
      [0.25, 0.5, 1 / 3.5],
      [0.25, 2, 0.5],
    ]);
  });

  test("--stats goes to standard error, and changes no digit", async () => {
    const args = "--at 0.995 --method rk4 --step 0.01";
    const [plain, measured] = [await run(oscillator, args), await run(oscillator, `${args} --stats`)];
    assert.equal(measured.stdout, plain.stdout);
    assert.match(measured.stderr, /^steps: +99$/m); // the hundredth is under way
    for (const part of ["rejected steps", "evaluations", "events", "contact search", "forces", "solving", "stepping"]) {
      assert.match(measured.stderr, new RegExp(`${part}: +\\d`));
    }
  });

  test("a mistake is shown at its place in a UTF-16 file with CRLF", async () => {
    const text = '\uFEFF{\r\n\t"params": {"θ": 1},\r\n\t"bodies": {"bob": {"mass": -2}}\r\n}';
    const cwd = scratch({ "bad.json": Buffer.from(text, "utf16le") });
    const { status, stdout, stderr } = await pendula(["run", "bad.json"], { cwd });
    const [heading, line, marks] = stderr.split("\n");
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(heading, /^bad\.json:3:29: error in bodies\.bob\.mass: /);
    assert.equal(line.slice(marks.indexOf("^"), marks.length), "-2");
  });

  test("a scenario's text cannot steer the terminal", async () => {
    const { status, stderr } = await run('{"\\u001b[2J": 1, "\u009b": 2}', []);
    assert.equal(status, 2);
    assert.doesNotMatch(stderr.replaceAll("\n", ""), /\p{Cc}/u);
  });

  for (const [args, message] of [
    ["--evrey 1", /did you mean --every/],
    ["--get --stats", /--get needs a value/],
    ["--get x --get y", /--get y/],
    ["--at 1 --every 1", /cannot be used together/],
    ["--at 1,,2", /missing/],
    ["--at -1", /from 0 on/],
    ["--at 1 2", /"2" is one argument too many/],
    ["--at 3 --until 2", /later than --until/],
    ["--every 0", /above 0/],
    ["--every 1e-30", /limit is 100,000,000/],
    ["--until 1/0", /finite/],
    ["--on zeor", /zero/],
    ["--set w", /PARAM=FORMULA/],
    ["--set ww=1", /ww/],
    ["--method rk5", /rk4/],
    ["--step 0 --method rk4", /step/],
    ["--jobs 0", /whole number/],
  ]) {
    test(`${args} is refused before anything is printed`, async () => {
      const { status, stdout, stderr } = await run(oscillator, args);
      assert.deepEqual([status, stdout], [2, ""]);
      assert.match(stderr, message);
    });
  }

  test("rows stream, and end quietly when the reader has had enough", async () => {
    const file = join(scratch({ "a.json": JSON.stringify(oscillator) }), "a.json");
    const script = 'set -o pipefail; "$0" "$1" run "$2" --every 1 --until 9e7 --get x | head -n 2';
    const result = await execute("bash", ["-c", script, process.execPath, cli, file]);
    assert.deepEqual(result, { status: 0, stdout: "t,x\r\n0,1\r\n", stderr: "" });
  });
});
