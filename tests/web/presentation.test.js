import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../web/engine/index.ts";
import { readPresentation } from "../../web/engine/presentation/index.ts";
import { assertNear } from "../support/assertions.js";
import { oscillator } from "../support/scenarios.js";

const mistakesOf = (scenario) =>
  load(scenario).then(
    () => assert.fail("it was accepted"),
    ({ messages }) => messages,
  );

const MISTAKES = [
  [{ view: { folow: [0, 0] } }, "view.folow", /Did you mean `follow`/],
  [{ view: { x: [1, -1] } }, "view.x", /lower value to a higher/],
  [{ view: { x: ["nothing", 1] } }, "view.x[0]", /nothing/],
  [{ view: { speed: "A - 1" } }, "view.speed", /positive/],
  [{ view: { show: { axes: "no" } } }, "view.show.axes", /true or false/],
  [{ draw: [{ type: "dott", at: [0, 0] }] }, "draw[0].type", /Did you mean `dot`/],
  [{ draw: [{ type: "dot" }] }, "draw[0]", /`at` is missing/],
  [{ draw: [{ type: "dot", at: ["x", "2 x"] }] }, "draw[0].at[1]", /2\s?\*\s?x/],
  [{ draw: [{ type: "dot", at: ["i", "i"], for: "i in 0..m" }] }, "draw[0].for", /`m`/],
  [{ draw: [{ type: "dot", at: [0, 0], color: "url(x)" }] }, "draw[0].color", /Known here: blue/],
  [{ draw: [{ type: "text", text: "x is {y}" }] }, "draw[0].text", /`y`/],
  [{ draw: [{ type: "trail", at: ["i", 0], for: "i in 0..2000" }] }, "draw[0].for", /limit of 2000/],
  [{ draw: [{ type: "curve", x: "s", y: 0, for: "i in 1..500" }] }, "draw[0].x", /limit of 100000/],
  [{ plots: [{ type: "scatter", y: "x", on: "zeros" }] }, "plots[0].on", /zeros/],
  [{ plots: [{ type: "scatter", y: "x" }] }, "plots[0]", /`on` or `every`/],
  [{ plots: [{ y: "x", lines: [{ x: 1, y: 1 }] }] }, "plots[0].lines[0]", /either/],
  [{ bodies: { b: { color: "red", colour: "red" } } }, "bodies.b.colour", /twice/],
  [{ bodies: { b: { trail: "dotted" } } }, "bodies.b.trail", /fading/],
  [{ notes: 3 }, "notes", /text/],
];

for (const [part, path, pattern] of MISTAKES) {
  test(`one message, at ${path}, for ${JSON.stringify(part)}`, async () => {
    const messages = await mistakesOf({ ...oscillator, ...part });
    assert.deepEqual(
      messages.map((message) => message.path),
      [path],
    );
    assert.match(messages[0].text, pattern);
  });
}

test("its mistakes are told with the core's, each at its line and column", async () => {
  const messages = await mistakesOf('{\n  "bodies": { "b": { "mas": 1 } },\r\n  /* θ */ "view": { "lop": true },\n}');
  assert.deepEqual(
    messages.map(({ line, column, path }) => [line, column, path]),
    [
      [2, 22, "bodies.b.mas"],
      [3, 21, "view.lop"],
    ],
  );
});

test("a body's trail follows a point of its frame, in each member", async () => {
  const rod = { for: "i in 0..1", shape: { type: "rod", length: 1 }, position: ["i", 0], angle: "90deg" };
  const text = JSON.stringify({ bodies: { rod: { ...rod, trail: { at: [0.5, 0.25] } } } });
  const [trail] = readPresentation(text).presentation.draw;
  const simulation = await load(text);
  assertNear(simulation.probe(trail.at, trail.for).read(), [-0.25, 0.5, 0.75, 0.5]);
  simulation.dispose();
});
