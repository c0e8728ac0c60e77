// How a study is reached: the library's calls and the command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, RunError, StudyError } from "../../../dist/lib/index.js";
import { assertNear } from "../../support/assertions.js";
import { caseText, pendula } from "../../support/command.js";
import { oscillator } from "../../support/scenarios.js";
import { loaded } from "../../support/studies.js";

test("the slices do not change a bit of the answer, and the command prints the same", async (t) => {
  const asked = {
    "study-hoop": "spin",
    "study-bouncer": "once",
    "study-aim": "far",
    "study-response": "bode",
    "beam-modes": "modes",
  };
  for (const [name, study] of Object.entries(asked)) {
    const sim = await loaded(t, caseText(name));
    const sliced = sim.startStudy(study);
    while (!sliced.advance(0));
    const { table } = sliced.result();
    sliced.dispose();
    assert.deepEqual((await sim.study(study)).table, table);
    const { stdout } = await pendula(["study", "-", study], { input: caseText(name) });
    assert.deepEqual(stdout.split("\r\n").slice(1, -1), table.map(String));
  }
});

test("a study reports its progress, can be cancelled, and leaves the run where it is", async (t) => {
  const sim = await loaded(t, caseText("study-lyapunov"));
  sim.advanceTo(1);
  const before = sim.read("x");
  const controller = new AbortController();
  const shares = [];
  const onProgress = (share) => shares.push(share) >= 3 && controller.abort();
  await assert.rejects(sim.study("lyapunov", { signal: controller.signal, onProgress }), { name: "AbortError" });
  assert.ok(shares.every((share, i) => share > (shares[i - 1] ?? 0) && share < 1));
  assert.deepEqual([sim.time, sim.read("x")], [1, before]);
});

test("a row gives a simulation that stays at its rest, or on its orbit", async (t) => {
  for (const [name, study, formula] of [
    ["study-hoop", "spin", "θ"],
    ["study-bouncer", "harder", "ball.y"],
    ["study-limit-cycle", "cycle", "x"],
  ]) {
    const running = (await loaded(t, caseText(name))).startStudy(study, { get: [formula] });
    while (!running.advance(100));
    const { rows } = running.result();
    const sim = await running.simulationAt(rows.length - 1);
    running.dispose();
    const start = sim.read(formula);
    if (study !== "cycle") assertNear(start, rows.at(-1).values[0]);
    sim.advanceTo(rows.at(-1).period ?? 1);
    assertNear(sim.read(formula), start, 1e-8);
    sim.dispose();
  }
});

test("bad input and a missing answer are different errors", async (t) => {
  const sim = await loaded(t, caseText("study-no-rest"));
  await assert.rejects(
    sim.study("mode"),
    (error) => error instanceof InputError && /Did you mean `modes`/.test(error.message),
  );
  await assert.rejects(sim.study("modes", { get: ["stone.z"] }), InputError);
  await assert.rejects(sim.study("modes", { get: "stone.x" }), InputError);
  await assert.rejects(sim.linearSystem({ inputs: ["F"] }), InputError);
  await assert.rejects(
    sim.study("modes"),
    (error) => error instanceof StudyError && error instanceof RunError && error.partial.rows.length === 0,
  );
});

test("a sweep gives the same table on any number of threads, and goes on past a run without an answer", async () => {
  const input = {
    params: { k: 1 },
    coordinates: { x: { acceleration: "1 - k*x" } },
    sweep: { k: { from: 0, to: 399, count: 400 } },
  };
  const [one, two] = await Promise.all(
    ["1", "2"].map((jobs) => pendula(["study", "-", "modes", "--jobs", jobs], { input })),
  );
  assert.deepEqual([two.status, two.stdout, two.stderr], [3, one.stdout, one.stderr]);
  assert.equal(one.header, "k,omega,frequency,damping");
  assertNear(
    one.rows.map(([k, omega]) => omega ** 2 - k),
    Array(399).fill(0),
  );
  assert.match(one.stderr, /`modes` has no answer.*k = 0/);
});

test("the command refuses a bad name or formula before it prints", async () => {
  for (const [args, message] of [
    [["orbit"], /needs keys/],
    [["modes", "--get", "y"], /--get y/],
    [[], /SCENARIO NAME/],
  ]) {
    const { status, stdout, stderr } = await pendula(["study", "-", ...args], { input: oscillator });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});
